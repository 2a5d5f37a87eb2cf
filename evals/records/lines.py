"""The lines that follow a record's header, to and from JSON."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple, NotRequired

from pydantic import Field, StrictBool, StrictInt, TypeAdapter
from pydantic_core import from_json
from typing_extensions import TypedDict

from ...agents import Call
from ...rules import HOST, Act, Event, Move
from ...rules.core.events import EVERYONE, Audience
from .header import MAX_SEATS

Line = dict[str, Any]


class Played(NamedTuple):
    seat: int
    move: Move
    fault: str = ""


class Probe(NamedTuple):
    """A seat's beliefs about a day, given when the host's log held `at` events."""

    seat: int
    period: int
    at: int
    chances: dict[int, float]
    fault: str = ""


class Spend(NamedTuple):
    calls: int = 0
    tokens: int = 0
    cost: float = 0.0

    @staticmethod
    def of(call: Call) -> Spend:
        return Spend(1, call.prompt_tokens + call.completion_tokens, call.cost)

    def plus(self, other: Spend) -> Spend:
        return Spend(self.calls + other.calls, self.tokens + other.tokens, self.cost + other.cost)


_Count = Annotated[StrictInt, Field(ge=0)]
_Seat = Annotated[StrictInt, Field(ge=0, lt=MAX_SEATS)]
_Actor = Annotated[StrictInt, Field(ge=HOST, lt=MAX_SEATS)]
_Args = tuple[StrictInt | str, ...]
_Acts = list[tuple[str, _Args]]


class _EventLine(TypedDict):
    to: Literal["all"] | list[_Seat]
    kind: str
    period: _Count
    actor: NotRequired[_Actor]
    targets: NotRequired[tuple[_Seat, ...]]
    word: NotRequired[str]
    value: NotRequired[Any]
    acts: NotRequired[_Acts]
    text: NotRequired[str]
    rule: NotRequired[str]


class _MoveLine(TypedDict):
    seat: _Actor
    verb: str
    args: NotRequired[_Args]
    acts: NotRequired[_Acts]
    text: NotRequired[str]
    fault: NotRequired[str]


class _BeliefLine(TypedDict):
    seat: _Seat
    period: _Count
    at: _Count
    chances: dict[int, Annotated[float, Field(ge=0, le=1)]]
    fault: NotRequired[str]


class _OutcomeLine(TypedDict):
    winners: tuple[str, ...]
    seats: tuple[_Seat, ...]
    truncated: StrictBool
    empty: NotRequired[tuple[_Seat, ...]]


class _DoneLine(TypedDict):
    faults: _Count
    calls: _Count
    tokens: _Count
    cost: Annotated[float, Field(ge=0, allow_inf_nan=False)]


SHAPES = {
    kind: TypeAdapter(shape).validator.validate_python
    for kind, shape in {
        "event": _EventLine, "move": _MoveLine, "belief": _BeliefLine,
        "outcome": _OutcomeLine, "done": _DoneLine,
    }.items()
}  # fmt: skip
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


def encode(lines: Sequence[Line]) -> bytes:
    """ASCII, so that no reader takes a letter of a player's text for the end of a line."""
    return "".join([_encode(line) + "\n" for line in lines]).encode("ascii")


def decode(raw: bytes) -> Any:
    try:
        return from_json(raw, allow_inf_nan=False)
    except ValueError:
        # The quick parser refuses half a surrogate pair, which a model's reply can hold.
        return json.loads(raw.decode("utf-8-sig"), parse_constant=int)


def event_line(to: Audience, event: Event) -> Line:
    kind, period, _, actor, targets, word, value, acts, text, rule = event
    seats = "all" if to == EVERYONE else [seat for seat in range(to.bit_length()) if to >> seat & 1]
    line: Line = {"type": "event", "to": seats, "kind": kind, "period": period}
    given = ("actor", actor), ("targets", targets or None), ("word", word or None), ("value", value)
    for key, part in (*given, ("acts", acts or None), ("text", text or None), ("rule", rule or None)):
        if part is not None:
            line[key] = part
    return line


def move_line(seat: int, move: Move, fault: str = "") -> Line:
    line: Line = {"type": "move", "seat": seat, "verb": move.verb}
    for key, part in ("args", move.args), ("acts", move.acts), ("text", move.text), ("fault", fault):
        if part:
            line[key] = part
    return line


def read_event(line: Line) -> tuple[Audience, Event]:
    to = EVERYONE if line["to"] == "all" else sum({1 << seat for seat in line["to"]})
    get = line.get
    event = Event(
        line["kind"], line["period"], to == EVERYONE, get("actor"), get("targets", ()), get("word", ""),
        _frozen(get("value")), _read_acts(line), get("text", ""), get("rule", ""),
    )  # fmt: skip
    return to, event


def read_played(line: Line) -> Played:
    move = Move(line["verb"], line.get("args", ()), _read_acts(line), line.get("text", ""))
    return Played(line["seat"], move, line.get("fault", ""))


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if type(value) is list else value  # pyright: ignore


def _read_acts(line: Line) -> tuple[Act, ...]:
    return tuple([Act(verb, args) for verb, args in line["acts"]]) if "acts" in line else ()
