"""Roles that change hands: taking over another player's role, and holding further roles beside one's own."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ..core import Knowledge, Mark, Role, Table


class Holdings(NamedTuple):
    """All that travels with a player's role."""

    role: str
    side: str
    marks: list[tuple[Mark[Any], Any, int | None]]
    """Each of the role's marks, with its value and how long it still lasts."""


def holdings(table: Table, seat: int) -> Holdings:
    """A player's role and side, with the uses that are left."""
    role = table.rules.role[table.roles[seat]]
    marks: list[Mark[Any]] = [*role.starts, *(part for part in role.declarations if isinstance(part, Mark))]
    ends = {mark: table.expiry.get((mark.id, seat)) for mark in marks}
    held = [(mark, table.get(seat, mark), end and end - table.period) for mark, end in ends.items()]
    return Holdings(role.id, table.sides[seat], held)


def take_over(table: Table, seat: int, taken: Holdings) -> None:
    """A player gives up their role with its uses, and gets another."""
    for mark, _, _ in holdings(table, seat).marks:
        table.unmark(seat, mark)
    table.assign(seat, taken.role, taken.side)
    for mark, value, lasts in taken.marks:
        table.mark(seat, mark, value, lasts=lasts)


def grant(table: Table, seat: int, slot: Mark[str], role: Role, marks: Iterable[Mark[Any]]) -> None:
    """Give a player a further role in the mark `slot`. These marks are set to what the role starts with."""
    table.mark(seat, slot, role.id)
    for mark in marks:
        table.mark(seat, mark, role.starts.get(mark, mark.empty))


class ExtraRoles:
    """The roles that players hold beside their own, in marks that hold one id or a tuple of ids."""

    def __init__(self, *marks: Mark[Any]) -> None:
        self.marks = marks

    def known(self, known: Knowledge) -> tuple[str, ...]:
        """For `Rules.extra_roles`."""
        return self._ids(known.get, known.seat)

    def held(self, table: Table, seat: int) -> list[Role]:
        """A seat's own role, then the further ones."""
        return [table.rules.role[role] for role in (table.roles[seat], *self._ids(table.get, seat))]

    def has(self, table: Table, seat: int, trait: str) -> bool:
        """Whether any role that a seat holds has a trait."""
        return any(trait in role.traits for role in self.held(table, seat))

    def _ids(self, get: Callable[[int, Mark[Any]], Any], seat: int) -> tuple[str, ...]:
        ids: tuple[str, ...] = ()
        for mark in self.marks:
            if value := get(seat, mark):
                ids += (value,) if mark.holds == "word" else value
        return ids
