"""The two sides, and the win at parity."""

from collections.abc import Sequence

from ..core import Side, Table
from ..mechanics import parity

TOWN = Side("town", "Wins as soon as no Mafia member lives.", uninformed=True)
MAFIA = Side("mafia", "Wins as soon as its living members are as many as all the others.", hidden=True)
SIDES = (TOWN, MAFIA)


def judge(table: Table) -> Sequence[str] | None:
    return parity.judge(table, len(table.members(MAFIA.id)), TOWN.id, MAFIA.id)
