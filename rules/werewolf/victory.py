"""The sides, and who has won (WW-12)."""

from ..core import Side, Table
from ..mechanics import parity

TOWN = Side("town", "Wins when no Werewolf lives.", uninformed=True)
WOLVES = Side("wolves", "Wins when the living Werewolves are as many as all the others.", hidden=True)


def judge(table: Table) -> list[str] | None:
    werewolves = sum(table.roles[seat] == "werewolf" for seat in table.living)
    return parity.judge(table, werewolves, TOWN.id, WOLVES.id)
