"""The lobby: what can be set up, and a host's request for a table."""

import logging
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, Literal, cast

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ...rules import Game, MafiazooError, Rules, SetupError, View, find_ruleset, ruleset_ids
from ...rules.core.errors import unknown
from ...rules.core.events import ABSENT
from ...rules.core.options import MAX_SEATS
from ...rules.mechanics.floor import TalkOptions
from .ahead import suits_days
from .config import HUMAN, Config
from .timetable import Timetable

SPEECHES = 200
"""A person's messages in a day of open talk."""
Json = dict[str, Any]
Word = Annotated[str, Field(max_length=200)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


_FIELDS = {
    "turn": "the time for a turn",
    "talk": "the time for open talk",
    "minutes": "an extension in minutes",
    "text": "the text",
    "secret": "the time for a secret call",
    "bot": "a bot's pause",
    "name": "a name",
    "seats": "the list of seats",
    "chances": "a chance",
    "zone": "the time zone",
    "day_ends": "the end of the day",
    "night_ends": "the end of the night",
    "day_length": "the length of a day",
    "reply_minutes": "the time for a reply",
    "timetable": "the timetable",
}
_FAULTS = {
    "extra_forbidden": "is not a known field",
    "missing": "is missing",
    "greater_than": "must be more than {gt:g}",
    "greater_than_equal": "must be at least {ge:g}",
    "less_than_equal": "must be at most {le:,g}",
    "string_too_long": "is limited to {max_length} characters",
}


def explain(error: ValidationError) -> str:
    """The first fault of a request, in the words of the pages."""
    problem = error.errors()[0]
    keys = [key[:40] for key in problem["loc"] if isinstance(key, str) and not key.isdigit()]
    key = keys[-1] if keys else ""
    what = _FIELDS[key] if key in _FIELDS and "move" not in keys else repr(key) if key else "the message"
    if fault := _FAULTS.get(problem["type"]):
        return f"{what} {fault.format(**problem.get('ctx', {}))}"
    told = problem["msg"][:200].removeprefix("Value error, ").replace("Input should", "it should")
    return f"{what} is wrong: {told}"


class Pace(Request):
    """In seconds."""

    turn: float = Field(default=60, gt=0, le=86_400)
    """The limit on an open decision."""
    talk: float = Field(default=300, gt=0, le=86_400)
    """The limit on a day's open talk."""
    secret: float = Field(default=20, gt=0, le=86_400)
    """The length of every secret call, whoever is awake."""
    bot: float = Field(default=2, ge=0, le=60)
    """A bot's pause before it speaks, so that people can read."""


class RulesChoice(Request):
    """A ruleset with its options."""

    ruleset: Word
    options: dict[Word, Any] = {}

    def rules(self) -> Rules:
        # An import path would run code on the server.
        if self.ruleset not in ruleset_ids():
            raise SetupError(unknown("ruleset", self.ruleset, ruleset_ids()))
        if any(":" in text for text in _texts(list(self.options.values()))):
            raise SetupError("an option cannot hold a colon: the web table takes no import paths")
        return find_ruleset(self.ruleset).rules(self.options)


def _texts(values: list[Any]) -> Iterator[str]:
    while values:
        value = values.pop()
        if isinstance(value, dict):
            values += [*value, *cast(Json, value).values()]
        elif isinstance(value, list):
            values += cast(list[Any], value)
        else:
            yield str(value)


class SeatRequest(Request):
    agent: Word = HUMAN
    name: Word = ""


class Setup(RulesChoice):
    seats: list[SeatRequest] = Field(min_length=1, max_length=MAX_SEATS)
    """One for each seat."""
    host_seat: int | None = None
    """The entry of `seats` that the host plays."""
    host_sees_all: bool = False
    hidden: bool = False
    """Who is human is a secret: seats are shuffled, and have the default names."""
    beliefs: bool = True
    when_late: Literal["stand_in", "forfeit"] = "stand_in"
    pace: Pace = Pace()
    short_nights: bool = False
    """A secret call ends once every person has confirmed, with a move or without one."""
    timetable: Timetable | None = None
    """With one, the game is played over days."""

    def rules(self) -> Rules:
        """People write many short messages, so open talk gets a large budget unless the host gives one."""
        rules = super().rules()
        if not isinstance(rules.options, TalkOptions):
            return rules
        if self.timetable and not rules.options.open_talk:
            if "talk" in self.options:
                raise SetupError("a game over days has open talk, so it cannot have talk=turns")
            return self.model_copy(update={"options": self.options | {"talk": "open"}}).rules()
        if rules.options.open_talk and rules.options.budget and not rules.options.speeches:
            return rules.ruleset.rules(self.options | {"speeches": SPEECHES})
        return rules

    def check(self, rules: Rules, config: Config) -> None:
        if len(self.seats) != len(rules.seats):
            raise SetupError(f"{len(self.seats)} seats are listed, but the table has {len(rules.seats)}")
        if self.timetable and not suits_days(rules):
            raise SetupError(f"{rules.id} cannot be played over days: its votes are cast one at a time")
        if self.host_seat is not None:
            if self.host_seat not in rules.seats or self.seats[self.host_seat].agent != HUMAN:
                raise SetupError("the host's seat must be one of the seats for people")
            if self.host_sees_all:
                raise SetupError("a host who plays cannot see the secrets")
            if rules.public != rules:
                raise SetupError(f"a host who plays cannot fix a secret in {', '.join(rules.censored)}")
        for name in {seat.agent for seat in self.seats} - {HUMAN}:
            check_bot(name, rules, config)


def check_bot(name: str, rules: Rules, config: Config) -> None:
    """Refuse a bot that cannot play these rules now, and not at its first move."""
    agent = config.make(name)
    if not agent.slow:
        try:
            agent.act(first_choice(rules))
        except MafiazooError as error:
            raise SetupError(str(error).replace(config.menu[name].seat, name)) from None


def first_choice(rules: Rules) -> View:
    """The first view of a trial game that has more than one move to choose from."""
    game = Game(rules, 0)
    while game.pending:
        view = game.view(game.waiting[0])
        if not (forced := view.decision and view.decision.forced):
            return view
        game.submit(view.seat, forced)
    raise SetupError("with these options the game ends before anybody has a choice")


def describe_lobby(config: Config) -> Json:
    rulesets: list[Json] = []
    for name in ruleset_ids():
        try:
            rulesets.append(_describe_ruleset(name))
        except Exception as error:  # one broken plug-in must not close the lobby
            logging.getLogger("mafiazoo.web").warning("The ruleset %s is left out: %r", name, error)
    return {
        "rulesets": rulesets,
        "agents": [{"name": name, "kind": config.kind(name)} for name in config.menu],
        "pace": Pace().model_dump(),
        "speeches": SPEECHES,
    }


def _describe_ruleset(name: str) -> Json:
    ruleset = find_ruleset(name)
    schema = ruleset.options.model_json_schema()
    options = [
        _describe_option(key, field, schema.get("$defs", {})) for key, field in schema["properties"].items()
    ]
    rules = ruleset.rules()
    described = {"id": name, "title": ruleset.title, "seats": len(rules.seats), "options": options}
    return described | {"over_days": suits_days(rules)}


def _describe_option(key: str, field: Json, definitions: Json) -> Json:
    shape: Json = next(form for form in field.get("anyOf", [field]) if form.get("type") != "null")
    shape = definitions.get(shape.get("$ref", "").rpartition("/")[2], shape)
    return {
        "key": key,
        "help": field.get("description", ""),
        "default": field.get("default"),
        "type": shape.get("type", "string"),
        "choices": shape.get("enum"),
        "min": shape.get("minimum"),
        "max": shape.get("maximum"),
    }


def preview(choice: RulesChoice) -> Json:
    """The table that these options give. The trial deal refuses an impossible cast."""
    rules = choice.rules()
    game = Game(rules, 0)
    return {
        "names": game.names,
        "late": [seat for seat in rules.seats if game.status[seat] == ABSENT],
        "cast": sorted(Counter(rules.cast).items(), key=lambda entry: -entry[1]),
    }
