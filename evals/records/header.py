"""A record's first line."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import BaseModel, Field, field_validator

from ...rules import Game, MafiazooError, Rules, find_ruleset
from ...rules.core import plugins
from ...rules.core.options import as_id, as_list
from ...rules.text.names import RecordedNames
from .imported import IMPORTED
from .redaction import redact, redact_settings

FORMAT = 1
MAX_SEATS = 256
Track = Literal["acts", "text", "prose"]


class RecordError(MafiazooError):
    """A record that cannot be read, written or replayed."""


def check_format(found: Any, known: int, name: str) -> None:
    if type(found) is int and found > known:
        raise RecordError(f"{name} has format {found}, newer than this version's {known}; upgrade mafiazoo")


class Entry(BaseModel, frozen=True):
    """An agent as it is recorded. Credentials are dropped here, so no caller can forget to."""

    name: str
    seat: str
    settings: dict[str, Any] = {}
    version: int | str = 1
    """Of the agent's play; for a model, of the prompts."""

    _redact = field_validator("name", "seat")(redact)
    _redact_settings = field_validator("settings")(redact_settings)


class Header(BaseModel):
    """All that is needed to deal the game again, and who sat where."""

    format: int = Field(default=FORMAT, ge=1)
    ruleset: str
    ruleset_version: int = 1
    options: dict[str, Any] = {}
    seed: int
    deal: list[str] | None = None
    """Only for a game that was dealt by hand."""
    names: list[str] = Field(min_length=1, max_length=MAX_SEATS)
    manual_host: bool = False
    seats: list[str]
    """Each seat's agent, by its given name or spec."""
    host: str | None = None
    """The host's agent, if it had one."""
    agents: list[Entry] = []
    """What the names in `seats` and `host` stand for."""
    track: Track = "text"
    meta: dict[str, Any] = {}
    """In a tournament: `deal` (its number), and `candidate` and `seat` or each side's agent in `sides`."""
    reader: str | None = None
    """The model that stood in for the built-in reader, if one did."""
    voice: str | None = None

    @field_validator("seats")
    @classmethod
    def _redact(cls, seats: list[str]) -> list[str]:
        return [redact(seat) for seat in seats]

    @staticmethod
    def of(game: Game, seats: list[str], **more: Any) -> Header:
        rules = game.rules
        return Header(
            ruleset=rules.ruleset.source,
            ruleset_version=rules.ruleset.version,
            options=rules.options.given(),
            seed=game.seed,
            deal=list(game.deal) if game.exact else None,
            names=list(game.names),
            manual_host=game.manual_host,
            seats=seats,
            **more,
        )

    @property
    def imported(self) -> bool:
        """The game was played on another project's engine, so it can be read but not played again."""
        return self.meta.get("source") == "import" and self.ruleset in IMPORTED

    def load_rules(self) -> Rules:
        casts = [as_list(value) for key, value in self.options.items() if as_id(key) == "cast"]
        roles: list[Any] = [role for cast in casts if isinstance(cast, list) for role in cast]  # pyright: ignore
        plugins.require_consent([self.ruleset, *roles, *(self.deal or ())])
        ruleset = find_ruleset(IMPORTED[self.ruleset] if self.imported else self.ruleset)
        rules = ruleset.as_of(self.ruleset_version).rules(self.options)
        if len(rules.seats) != len(self.names):
            raise RecordError(f"the record names {len(self.names)} players for {len(rules.seats)} seats")
        return rules

    def new_game(self, rules: Rules | None = None) -> Game:
        if self.imported:
            raise RecordError(f"the game was imported from {self.ruleset}, so it can only be read")
        rules = rules or self.load_rules()
        if rules.ruleset.version != self.ruleset_version:
            raise RecordError(
                f"the game was played by version {self.ruleset_version} of {self.ruleset}, and this is"
                f" version {rules.ruleset.version}, so it can only be read"
            )
        names = RecordedNames(self.names)
        return Game(rules, self.seed, deal=self.deal, names=names, manual_host=self.manual_host)

    def entry(self, name: str) -> Entry:
        listed = (entry for entry in self.agents if entry.name == name)
        return next(listed, None) or Entry(name=name, seat=name)
