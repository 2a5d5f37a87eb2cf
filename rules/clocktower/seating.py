"""The options, the cast for a table of each size, and the deal (CT-10, CT-18)."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple, Self, cast

from pydantic import BeforeValidator, Field, model_validator

from ..core import Mark, Options, Role, SetupError, Table, dealing, exits, plugins
from ..core.errors import unknown
from ..core.options import as_id, as_list
from . import travellers
from .basics import DEMON, EVIL, GOOD, TRAVELLER
from .roles import RESERVED, ROLES

MAX_TRAVELLERS = 5
USUAL_TRAVELLERS = ("herald@1", "pilgrim@2")
BLUFF = Mark.word("bluff", "The good role {value} is not in play.", "holder")

_ENTRY = re.compile(r"([^+@]+)(?:\+([^@]+))?(?:@([0-9]{1,4})(?:[-_]([0-9]{1,4}))?)?")
_FORM = "ROLE[+SIDE][@ARRIVES[-LEAVES]], such as pilgrim@2-4"


class Entry(NamedTuple):
    """One seat of a cast or a deal. With no day of arrival, the player sits from the first night."""

    role: str
    side: str = ""
    arrives: int = 0
    leaves: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        found = _ENTRY.fullmatch(text)
        if not found:
            raise SetupError(f"{text!r} is not written {_FORM}")
        entry = cls(found[1], found[2] or "", int(found[3] or 0), int(found[4] or 0))
        if entry.side not in ("", GOOD.id, EVIL.id):
            raise SetupError(unknown("side", entry.side, (GOOD.id, EVIL.id)))
        if (found[3] and not entry.arrives) or (found[4] and entry.leaves <= entry.arrives):
            raise SetupError(f"a Traveller arrives on day 1 or later and leaves on a later day, not {text!r}")
        return entry

    @classmethod
    def read(cls, text: str) -> Self:
        """Parse an entry and check it against its role, which a user's own names by import path."""
        entry = cls.parse(text)
        if entry != cls(entry.role) and not entry.travels:
            raise SetupError(f"only a Traveller is given a side or a day, and {entry.role!r} is none")
        return entry

    def __str__(self) -> str:
        parts = zip("+@-", (self.side, self.arrives, self.leaves), strict=True)
        return "".join([str(self.role), *(f"{sign}{value}" for sign, value in parts if value)])

    @property
    def declared(self) -> Role:
        own = {role.id: role for role in (*ROLES, RESERVED)}
        role = own.get(self.role) or plugins.find("role", self.role, Role)
        if role is None:
            raise SetupError(unknown("role", self.role, [*own, *plugins.names("role")]))
        return role

    @property
    def travels(self) -> bool:
        return TRAVELLER in self.declared.traits


def _read_timetable(given: Any) -> Any:
    listed = as_list("" if given == "none" else given)
    if not isinstance(listed, list | tuple):
        return given
    return [_read_visit(visit) for visit in cast(Sequence[Any], listed)]


def _read_visit(visit: Any) -> str:
    if isinstance(visit, Mapping):
        fields: dict[str, Any] = {"role": "", "arrives": 1, **cast(Mapping[str, Any], visit)}
        for key in fields.keys() - Entry._fields:
            raise SetupError(unknown("key", key, Entry._fields))
        visit = Entry(**fields)
    entry = Entry.read(as_id(str(visit)))
    if not entry.travels:
        raise SetupError(f"{entry.role} is not a Traveller")
    return str(entry._replace(arrives=entry.arrives or 1))


class ClocktowerOptions(Options):
    players: int = Field(default=8, ge=5, le=15, description="The size of the table, Travellers aside.")
    travellers: Annotated[tuple[str, ...] | None, BeforeValidator(_read_timetable)] = Field(
        default=None,
        description=f"Travellers and their days, each {_FORM}. By default herald@1,pilgrim@2, or none with a"
        " custom cast.",
    )
    reserved: int = Field(
        default=0, ge=0, le=MAX_TRAVELLERS, description="Empty seats on which the host may seat Travellers."
    )
    rounds: int = Field(default=1, ge=0, le=20, description="Rounds of whispers and speeches each day.")
    madness_rate: float = Field(
        default=1.0, ge=0, le=1, description="The chance that the default host executes a confessed Mutant."
    )

    @model_validator(mode="after")
    def _cast_fits_table(self) -> Self:
        if self.cast and "players" in self.model_fields_set:
            players = sum(not Entry.read(text).travels for text in self.cast)
            if players != self.players:
                raise ValueError(f"players is {self.players}, but the cast has {players}, Travellers aside")
        if len(self.timetable) > MAX_TRAVELLERS:
            raise ValueError(f"there are at most {MAX_TRAVELLERS} Travellers")
        return self

    @property
    def timetable(self) -> list[Entry]:
        usual = () if self.cast else USUAL_TRAVELLERS
        return [Entry.read(text) for text in (usual if self.travellers is None else self.travellers)]

    @property
    def entries(self) -> list[Entry]:
        """Every seat: those that are dealt by lot, then the timetable's, then the reserved."""
        dealt = [Entry.read(text) for text in self.cast or _usual_cast(self.players)]
        return [*dealt, *self.timetable, *[Entry(RESERVED.id)] * self.reserved]


def _usual_cast(players: int) -> list[str]:
    minions = ((7, "devils_advocate"), (10, "henchman"), (13, "henchman"))
    evil = ["demon", *(role for least, role in minions if players >= least)]
    good = ["mutant", "watchman", "warden", "coroner", "duellist", "alderman", *["townsfolk"] * players]
    return (evil + good)[:players]


def without_sides(options: ClocktowerOptions) -> dict[str, list[str]]:
    """The options that give a Traveller's side, as the seats may read them."""
    listed = {name: list(map(Entry.read, getattr(options, name) or ())) for name in ("cast", "travellers")}
    return {
        name: [str(entry._replace(side="")) for entry in entries]
        for name, entries in listed.items()
        if any(entry.side for entry in entries)
    }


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
    entries: list[Entry] = table.rules.options.entries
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
    return entry._replace(side=entry.side or travellers.draw_side(table, seat)) if travels else entry


def _role(table: Table, entry: Entry) -> Role:
    return table.rules.role[table.rules.paths.get(entry.role, entry.role)]


def seat_players(table: Table, deal: Sequence[str]) -> None:
    options: ClocktowerOptions = table.rules.options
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
            exits.set_status(table, seat, travellers.VACANT)
        if arrives:
            table.mark(seat, travellers.ARRIVAL, (arrives, role, side))
            table.mark(seat, travellers.DEPARTURE, leaves)
            table.mark(seat, travellers.BOOKED, arrives)
    dealing.introduce(table, set(table.members(EVIL.id)) - set(table.with_trait(TRAVELLER)))
    _offer_bluff(table)
    for seat in table.with_trait(TRAVELLER):
        travellers.introduce(table, seat)


def _offer_bluff(table: Table) -> None:
    if spare := [
        role.id for role in table.rules.roles if role.side == GOOD.id and role.id not in table.roles
    ]:
        for demon in table.with_trait(DEMON):
            table.mark(demon, BLUFF, table.rng("bluff").choice(spare))
