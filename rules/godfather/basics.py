"""The sides, the changing hands of a role, and the end of the game (GF-5, GF-7, GF-25, GF-30)."""

from collections.abc import Sequence
from typing import Any

from ..core import Aim, Cause, Finding, Knowledge, Mark, Notice, Side, Table, exits, only

TOWN = Side("town", "Wins when no Mafia member lives, or by the handshake.", uninformed=True)
MAFIA = Side(
    "mafia", "Wins when it is as many as all the others, or by shaking hands with the town.", hidden=True
)
SHERLOCK = Side(
    "sherlock", "Wins alone by shaking hands with the Mafia. In another role, he wins with that role's side."
)
NOT_MAFIA = Finding("not_mafia", sides=(MAFIA.id,), opposite=True)

PLAIN = "plain"
"""The trait of roles that can be bought."""

SLAUGHTERED = Cause("slaughtered", "{target} was slaughtered in the night.")
SLAUGHTER_SOURCES = Mark.data("slaughter_sources")
"""The id of the notice that names each slaughter's source, until an inquiry has covered it."""
GONE_FOR_GOOD = Mark.seats("gone_for_good", "These cannot be revived: {value}.", "table")
CUFFED = Mark.seats("cuffed", seen="table")

Holdings = tuple[str, str, list[tuple[Mark[Any], Any, int | None]]]
"""A role, its side, and each of its marks with its value and how long it lasts."""


def _roles(known: Knowledge) -> list[str]:
    return list(known.rules.role)


ANY_ROLE = Aim(_roles, word="ROLE")


def times(count: int) -> str:
    return {0: "never", 1: "once", 2: "twice"}.get(count, f"{count} times")


def enter(table: Table, roll: Mark[tuple[int, ...]], *seats: int, lasts: int | None = None) -> None:
    """Add players to one of the table's lists."""
    table.mark(None, roll, tuple(sorted({*table.get(None, roll), *seats})), lasts=lasts)


def slaughter(table: Table, seat: int, by: int, rule: str, source: Notice) -> None:
    """It is settled at once, so nothing can undo it and the victim does not act."""
    table.mark(None, SLAUGHTER_SOURCES, (*table.get(None, SLAUGHTER_SOURCES), source.id))
    exits.doom(table, seat, SLAUGHTERED, rule, by=by)
    exits.settle(table)


def holdings(table: Table, seat: int) -> Holdings:
    """All that travels with a player's role."""
    role = table.rules.role[table.roles[seat]]
    marks: list[Mark[Any]] = [*role.starts, *(part for part in role.declarations if isinstance(part, Mark))]
    ends = [table.expiry.get((mark.id, seat)) for mark in marks]
    lasting = [None if end is None else end - table.period for end in ends]
    held = [(mark, table.get(seat, mark), lasts) for mark, lasts in zip(marks, lasting, strict=True)]
    return role.id, table.sides[seat], held


def take_over(table: Table, seat: int, taken: Holdings) -> None:
    """A player gives up their role with its uses, and gets another."""
    for mark, _, _ in holdings(table, seat)[2]:
        table.unmark(seat, mark)
    role, side, held = taken
    table.assign(seat, role, side)
    for mark, value, lasts in held:
        table.mark(seat, mark, value, lasts=lasts)


def convene(table: Table) -> None:
    """The living Mafia see who is awake with them, and who no longer is."""
    team = table.members(MAFIA.id)
    for member in team:
        known = table.known[member]
        for seat in table.living:
            if seat in team:
                if known.role_of(seat) != table.roles[seat]:
                    table.reveal(seat, only(member))
            elif known.side_of(seat) == MAFIA.id:
                table.emit(only(member), "forget", None, (seat,))
                table.tell_finding(only(member), NOT_MAFIA.id, seat)


def judge(table: Table) -> Sequence[str] | None:
    mafia = len(table.members(MAFIA.id))
    if mafia == 0:
        return [TOWN.id]
    return [MAFIA.id] if 2 * mafia >= len(table.living) else None
