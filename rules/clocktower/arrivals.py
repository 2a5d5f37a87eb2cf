"""Travellers arrive and leave at dawn, by the timetable or at the host's word (CT-10)."""

from ..core import ABSENT, ALIVE, DAY, EVERYONE, Intent, Knowledge, Table, dealing, exits, only
from ..core.declarations import Ability, Aim, Cause, Mark
from .players import is_traveller
from .victory import DEMON, EVIL, GOOD, TRAVELLER

BY_LOT = "by_lot"

VACANT = Cause("vacant", "{target}'s seat is empty.", ABSENT)
ARRIVED = Cause("arrived", "{target} arrives as a Traveller.", ALIVE)
DEPARTED = Cause("departed", "{target} leaves town, and is no longer in the game.", ABSENT)
ARRIVAL = Mark.data("arrival")
"""The day, the role and the side."""
DEPARTURE = Mark.count("departure")
BOOKED = Mark.count("booked", "{target}'s seat is kept for a Traveller who arrives on day {value}.", "table")


def draw_side(table: Table, seat: int) -> str:
    return table.rng("side", seat).choice((GOOD.id, EVIL.id))


def introduce(table: Table, seat: int) -> None:
    """The table learns a Traveller's role, and an evil Traveller learns the Demon."""
    table.reveal(seat, EVERYONE, side=False)
    if table.sides[seat] == EVIL.id:
        for demon in table.with_trait(DEMON):
            table.reveal(demon, only(seat))


def come_and_go(table: Table) -> None:
    """The last step of a night."""
    today = _next_day(table)
    for seat in table.marked(DEPARTURE):
        if table.get(seat, DEPARTURE) == today:
            exits.set_status(table, seat, DEPARTED)
    for seat in table.marked(ARRIVAL):
        day, role, side = table.get(seat, ARRIVAL)
        if day == today:
            exits.set_status(table, seat, ARRIVED)
            dealing.give_role(table, seat, role, side)
            introduce(table, seat)


def _next_day(table: Table) -> int:
    return table.number + (table.phase == DAY)


def _reserved_seats(known: Knowledge) -> list[int]:
    return [
        seat for seat in known.with_status(ABSENT) if not (known.role_of(seat) or known.get(seat, BOOKED))
    ]


def _traveller_roles(known: Knowledge) -> list[str]:
    return [role.id for role in known.rules.roles if TRAVELLER in role.traits]


def _sides(_known: Knowledge) -> tuple[str, ...]:
    return BY_LOT, GOOD.id, EVIL.id


def _seated_travellers(known: Knowledge) -> list[int]:
    return [seat for seat in known.rules.seats if is_traveller(known, seat) and known.status[seat] != ABSENT]


def _seat(table: Table, intent: Intent) -> None:
    seat, (_, role, side) = intent.target, intent.args
    table.mark(seat, ARRIVAL, (_next_day(table), role, draw_side(table, seat) if side == BY_LOT else side))


def _release(table: Table, intent: Intent) -> None:
    table.mark(intent.target, DEPARTURE, _next_day(table))


SEAT = Ability(
    "seat", "CT-10",
    "Seat a Traveller at the next dawn on X, an unused reserved seat. SIDE is good, evil or by_lot.",
    when=(), purpose="other", effect=_seat,
    aims=(Aim(_reserved_seats), Aim(_traveller_roles, word="ROLE"), Aim(_sides, word="SIDE")),
    phrase="{actor} chooses to seat {target} as a Traveller.",
)  # fmt: skip
RELEASE = Ability(
    "release", "CT-10", "X, a seated Traveller, living or dead, leaves the game at the next dawn.",
    when=(), purpose="other", effect=_release, aims=(Aim(_seated_travellers),),
)  # fmt: skip
