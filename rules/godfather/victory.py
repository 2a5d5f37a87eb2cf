"""The sides, and the win at parity (GF-30)."""

from collections.abc import Sequence

from ..core import Finding, Side, Table
from ..mechanics import parity

TOWN = Side("town", "Wins when no Mafia member lives, or by the handshake.", uninformed=True)
MAFIA = Side(
    "mafia",
    "Wins when it is as many as all the others, or by shaking hands with the town.",
    hidden=True,
    title="the Mafia",
)
SHERLOCK = Side(
    "sherlock",
    "Wins alone by shaking hands with the Mafia. In another role, he wins with that role's side.",
    title="Sherlock",
)
NOT_MAFIA = Finding("not_mafia", sides=(MAFIA.id,), opposite=True)


def judge(table: Table) -> Sequence[str] | None:
    return parity.judge(table, len(table.members(MAFIA.id)), TOWN.id, MAFIA.id)
