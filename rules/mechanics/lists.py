"""Marks that hold a list: changing them, and aiming a move by them."""

from collections.abc import Callable
from typing import Any, TypeVar

from ..core import Aim, Intent, Knowledge, Mark, Table

T = TypeVar("T")
Seats = Mark[tuple[int, ...]]


def append(
    table: Table, seat: int | None, mark: Mark[tuple[T, ...]], *more: T, lasts: int | None = None
) -> None:
    """Add to the end of a seat's list, or with None of the table's."""
    table.mark(seat, mark, (*table.get(seat, mark), *more), lasts=lasts)


def include(table: Table, seat: int | None, mark: Seats, *players: int, lasts: int | None = None) -> None:
    """Add players to a list that is kept in seat order, each once."""
    table.mark(seat, mark, tuple(sorted({*table.get(seat, mark), *players})), lasts=lasts)


def exclude(table: Table, seat: int | None, mark: Seats, player: int, lasts: int | None = None) -> None:
    """Take a player off a list."""
    table.mark(seat, mark, tuple(other for other in table.get(seat, mark) if other != player), lasts=lasts)


def note_target(table: Table, intent: Intent, mark: Seats) -> None:
    """Keep a night move's target on its maker through the next night, for `not_in`."""
    table.mark(intent.actor, mark, intent.targets, lasts=2)


def not_in(mark: Seats, aim: Aim) -> Aim:
    """The choices of `aim` that are not on the player's own list."""
    return Aim(lambda known: [arg for arg in aim.choices(known) if arg not in known.own(mark)], aim.at)


def own(mark: Mark[tuple[Any, ...]], **details: Any) -> Aim:
    """An entry of the player's own list."""
    return Aim(lambda known: known.own(mark), **details)


def anyone_in(mark: Seats) -> Aim:
    """A player on the table's list."""
    return Aim(lambda known: known.get(None, mark))


def another_in(mark: Seats, **details: Any) -> Aim:
    """A player on the table's list, other than oneself."""
    return Aim(lambda known: [seat for seat in known.get(None, mark) if seat != known.seat], **details)


def last_in(mark: Seats) -> Aim:
    """The latest player on the table's list."""
    return Aim(lambda known: known.get(None, mark)[-1:])


def unlisted(mark: Seats) -> Callable[[Knowledge], bool]:
    """For `Ability.ready`: the player is alive, and is not on the table's list."""
    return lambda known: known.alive and known.seat not in known.get(None, mark)


def noting(mark: Seats, lasts: int) -> Callable[[Table, Intent], None]:
    """For `Ability.effect`: keep the move's targets on its maker, where other rules read them."""
    return lambda table, intent: table.mark(intent.actor, mark, intent.targets, lasts=lasts)
