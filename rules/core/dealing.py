"""The usual way to deal roles and seat the players."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..compat import keep_old_names
from .errors import SetupError
from .events import only

if TYPE_CHECKING:
    from .table import Table

ACQUAINTED = "acquainted"
"""The trait of roles that know the others of their side who have it."""


class DealEntry(NamedTuple):
    """What one seat is dealt. A deal holds it as text: `role`, or `role+addition+addition`."""

    role: str
    additions: tuple[str, ...] = ()

    @staticmethod
    def parse(text: str) -> DealEntry:
        """The entry that `str` writes as this text."""
        role, *additions = text.split("+")
        return DealEntry(role, tuple(additions))

    @property
    def ids(self) -> tuple[str, ...]:
        """The role, then the additions."""
        return self.role, *self.additions

    def __str__(self) -> str:
        return "+".join(self.ids)


def options_from_deal(deal: Sequence[str]) -> dict[str, Any]:
    """The cast of an exact deal, sorted so that it does not tell who sits where."""
    return {"cast": sorted(DealEntry.parse(entry).role for entry in deal)}


def shuffle(table: Table) -> list[str]:
    """The cast in a random order."""
    rules = table.rules
    if len({rules.role[role].side for role in rules.cast}) < 2:
        raise SetupError("the cast is impossible: all of its roles are on one side")
    deal = sorted(rules.cast)
    table.rng("deal").shuffle(deal)
    return deal


def seat_players(table: Table, deal: Sequence[str]) -> None:
    """Give each seat its role, and introduce those who are `ACQUAINTED`."""
    for seat, entry in enumerate(deal):
        if entry not in table.rules.role:
            raise SetupError(f"{table.rules.id} has no role or addition {entry!r}")
        give_role(table, seat, entry)
    for side in table.rules.side:
        team = [seat for seat in table.members(side) if table.has_trait(seat, ACQUAINTED)]
        introduce(table, team)


def give_role(table: Table, seat: int, role: str, side: str | None = None) -> None:
    """Assign a role with the marks that it starts with."""
    table.assign(seat, role, side or table.rules.role[role].side)
    for mark, value in table.rules.role[role].starts.items():
        table.mark(seat, mark, value)


def introduce(table: Table, seats: Iterable[int]) -> None:
    """These seats learn one another's roles and sides."""
    team = sorted(seats)
    if len(team) > 1:
        for seat in team:
            table.reveal(seat, only(team) & ~only(seat))


keep_old_names(__name__)
