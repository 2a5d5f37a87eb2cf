"""The Mafia."""

from ...core import Role, dealing
from ...mechanics import team_kill

MAFIOSO = Role("mafia", "mafia", "RF-7", "Must survive the vote.", traits=frozenset({dealing.ACQUAINTED}))
"""In `mini`, whose night needs no move."""


def mafia(rule: str) -> Role:
    text = "Knows the other Mafia members. Together they kill one player each night."
    traits = frozenset({team_kill.KILLER, dealing.ACQUAINTED})
    return Role("mafia", "mafia", rule, text, (team_kill.kill(rule, "the Mafia"),), traits=traits)
