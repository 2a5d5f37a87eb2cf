"""The sides, and the end of the game (CT-2, CT-27)."""

from collections.abc import Sequence

from ..core import Side, Table

GOOD = Side(
    "good",
    "Wins when the Demon dies, even if evil would win at that moment.",
    uninformed=True,
    title="the good team",
)
EVIL = Side(
    "evil", "Wins when only two players live, Travellers not counted.", hidden=True, title="the evil team"
)

DEMON = "demon"
"""The trait of the role that good must kill."""
TRAVELLER = "traveller"
"""The trait of roles that are public, have a side by lot, and are exiled instead of executed."""


def judge(table: Table) -> Sequence[str] | None:
    demons = [seat for seat in table.rules.seats if table.has_trait(seat, DEMON)]
    if demons and not any(map(table.alive, demons)):
        return [GOOD.id]
    residents = [seat for seat in table.living if not table.has_trait(seat, TRAVELLER)]
    return [EVIL.id] if len(residents) <= 2 else None
