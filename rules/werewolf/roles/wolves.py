"""The Werewolves and the Possessed (WW-2, WW-8)."""

from ...core import Role, dealing
from ...mechanics import team_kill

WEREWOLF = Role(
    "werewolf", "wolves", "WW-2", "Knows the other Werewolves. They confer, and kill one player each night.",
    (team_kill.kill("WW-2", "the Werewolves"),), traits=frozenset({team_kill.KILLER, dealing.ACQUAINTED}),
)  # fmt: skip
POSSESSED = Role(
    "possessed", "wolves", "WW-8",
    "Wins with the wolves, but shows and counts as a human. The Werewolves and he are strangers.",
)  # fmt: skip
