"""The deal, and the table at the start (CT-10, CT-18)."""

from collections.abc import Sequence
from typing import Any

from ..core import Mark, Role, SetupError, Table, dealing, exits
from . import arrivals
from .options import MAX_TRAVELLERS, ClocktowerOptions, Entry
from .roles.travellers import RESERVED
from .victory import DEMON, EVIL, GOOD, TRAVELLER

BLUFF = Mark.word("bluff", "Nobody in this game is {title}, so that good role is safe to claim.", "holder")


def options_from_deal(deal: Sequence[str]) -> dict[str, Any]:
    """Travellers' sides are left out, since the deal holds them."""
    entries = [Entry.read(text)._replace(side="") for text in deal]
    found: dict[str, Any] = {"cast": sorted(entry.role for entry in entries if _starts(entry))}
    if timetable := [str(entry) for entry in entries if entry.arrives]:
        found["travellers"] = timetable
    if reserved := deal.count(RESERVED.id):
        found["reserved"] = reserved
    return found


def _starts(entry: Entry) -> bool:
    return not entry.arrives and entry.role != RESERVED.id


def deal(table: Table) -> list[str]:
    entries: list[Entry] = ClocktowerOptions.of(table).entries
    _check_cast([entry.declared for entry in entries])
    dealt = sorted(filter(_starts, entries))
    table.rng("deal").shuffle(dealt)
    dealt += [entry for entry in entries if not _starts(entry)]
    return [str(_with_side(table, seat, entry)) for seat, entry in enumerate(dealt)]


def _check_cast(roles: list[Role]) -> None:
    residents = [role for role in roles if TRAVELLER not in role.traits and role != RESERVED]
    problems = {
        "it needs exactly one Demon": sum(DEMON in role.traits for role in roles) != 1,
        "it needs 5 to 15 players, Travellers aside": not 5 <= len(residents) <= 15,
        "it needs a good player": all(role.side != GOOD.id for role in residents),
        "only a Traveller can be without a side": not all(role.side for role in residents),
        f"Travellers have at most {MAX_TRAVELLERS} seats, the reserved included": (
            len(roles) - len(residents) > MAX_TRAVELLERS
        ),
    }
    for problem, found in problems.items():
        if found:
            raise SetupError(f"the cast is impossible: {problem}")


def _with_side(table: Table, seat: int, entry: Entry) -> Entry:
    travels = TRAVELLER in _role(table, entry).traits
    return entry._replace(side=entry.side or arrivals.draw_side(table, seat)) if travels else entry


def _role(table: Table, entry: Entry) -> Role:
    return table.rules.role[table.rules.paths.get(entry.role, entry.role)]


def seat_players(table: Table, deal: Sequence[str]) -> None:
    options = ClocktowerOptions.of(table)
    entries = [Entry.parse(text) for text in deal]
    # An exact deal may leave the later arrivals and the reserved seats to the options.
    if not any(entry.arrives for entry in entries):
        entries += options.timetable
    entries += [Entry(RESERVED.id)] * (len(table.rules.seats) - len(entries))
    for seat, entry in enumerate(entries):
        _, side, arrives, leaves = _with_side(table, seat, entry)
        role = _role(table, entry).id
        if _starts(entry):
            dealing.give_role(table, seat, role, side)
        else:
            exits.set_status(table, seat, arrivals.VACANT)
        if arrives:
            table.mark(seat, arrivals.ARRIVAL, (arrives, role, side))
            table.mark(seat, arrivals.DEPARTURE, leaves)
            table.mark(seat, arrivals.BOOKED, arrives)
    dealing.introduce(table, set(table.members(EVIL.id)) - set(table.with_trait(TRAVELLER)))
    _offer_bluff(table)
    for seat in table.with_trait(TRAVELLER):
        arrivals.introduce(table, seat)


def _offer_bluff(table: Table) -> None:
    if spare := [
        role.id for role in table.rules.roles if role.side == GOOD.id and role.id not in table.roles
    ]:
        for demon in table.with_trait(DEMON):
            table.mark(demon, BLUFF, table.rng("bluff").choice(spare))
