"""The options, and the cast for a table of each size (CT-10, CT-18)."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple, Self, cast

from pydantic import BeforeValidator, Field, model_validator

from ..core import Role, SetupError, plugins
from ..core.errors import unknown
from ..core.options import as_id, as_list
from ..mechanics.floor import TalkOptions
from .roles import ROLES
from .roles.travellers import RESERVED
from .victory import EVIL, GOOD, TRAVELLER

MAX_TRAVELLERS = 5
USUAL_TRAVELLERS = ("herald@1", "pilgrim@2")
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


class ClocktowerOptions(TalkOptions):
    """The options of `clocktower`."""

    players: int = Field(default=8, ge=5, le=15, description="The size of the table, Travellers aside.")
    preset: Literal["usual", "balanced"] = Field(
        default="usual",
        description="From 8 players, balanced deals a Henchman in place of the last good role.",
    )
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
    whispers: bool = Field(default=True, description="Players may whisper before each round of speeches.")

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
        dealt = [Entry.read(text) for text in self.cast or _preset_cast(self.players, self.preset)]
        return [*dealt, *self.timetable, *[Entry(RESERVED.id)] * self.reserved]


def _preset_cast(players: int, preset: str) -> list[str]:
    minions = ((7, "devils_advocate"), (10, "henchman"), (13, "henchman"))
    evil = ["demon", *(role for least, role in minions if players >= least)]
    evil += ["henchman"] * (preset == "balanced" and players >= 8)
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
