"""A game's record: one append-only JSONL file. Replay, resume, scores and the viewer read only this."""

from __future__ import annotations

import json
import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from ..agents import Call
from ..rules import Act, Event, Game, MafiazooError, Move, Outcome, Rules, View, load_rules
from ..rules.core.events import EVERYONE, HOST, Audience

FORMAT = 1
Track = Literal["acts", "text"]
Line = dict[str, Any]


class RecordError(MafiazooError):
    """A record that cannot be read, written or replayed."""


class Header(BaseModel):
    """All that is needed to deal the game again, and who sat where."""

    format: int = FORMAT
    ruleset: str
    ruleset_version: int = 1
    options: dict[str, Any] = {}
    seed: int
    deal: list[str] | None = None
    """Only for a game that was dealt by hand."""
    names: list[str]
    manual_host: bool = False
    seats: list[str]
    """Each seat's agent, by its given name or spec."""
    track: Track = "text"
    meta: dict[str, Any] = {}
    """In a tournament: `deal` (its number), and in panel mode `candidate` (its name) and `seat`."""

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

    def new_game(self) -> Game:
        return Game(
            self.ruleset,
            self.seed,
            deal=self.deal,
            names=self.names,
            manual_host=self.manual_host,
            **self.options,
        )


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


@dataclass
class Record:
    header: Header
    moves: list[Played] = field(default_factory=list[Played])
    log: list[tuple[Audience, Event]] = field(default_factory=list[tuple[Audience, Event]])
    calls: list[tuple[int, Call]] = field(default_factory=list[tuple[int, Call]])
    probes: list[Probe] = field(default_factory=list[Probe])
    outcome: Outcome | None = None
    extras: list[Line] = field(default_factory=list[Line])
    """Lines of other types, such as forks."""

    @property
    def rules(self) -> Rules:
        return load_rules(self.header.ruleset, **self.header.options)

    @property
    def faults(self) -> int:
        return sum(bool(answer.fault) for answer in (*self.moves, *self.probes))

    def view(self, seat: int, at: int | None = None) -> View:
        """What a seat knew after the first `at` events, without any decision."""
        events = tuple([event for to, event in self.log[:at] if seat == HOST or to >> seat & 1])
        view = View(self.rules, seat, events)
        view.names, view.events, view.decision, view.turn = tuple(self.header.names), events, None, 0
        view.outcome = self.outcome if at is None or at >= len(self.log) else None
        return view

    def replay(self, moves: int | None = None) -> Game:
        """The game after its first `moves` moves, or after all."""
        game = self.header.new_game()
        for played in self.moves[:moves]:
            game.redo(played.seat, played.move)
        game.pass_idle()
        return game

    def take(self, line: Line) -> None:
        """Add one line of the file."""
        match line["type"]:
            case "event":
                self.log.append(_read_event(line))
            case "move":
                move = Move(line["verb"], tuple(line.get("args", ())), _read_acts(line), line.get("text", ""))
                self.moves.append(Played(line["seat"], move, line.get("fault", "")))
            case "call":
                self.calls.append((line["seat"], Call.model_validate(line)))
            case "belief":
                chances = {int(seat): float(chance) for seat, chance in line["chances"].items()}
                self.probes.append(
                    Probe(line["seat"], line["period"], line["at"], chances, line.get("fault", ""))
                )
            case "outcome":
                self.outcome = Outcome(tuple(line["winners"]), tuple(line["seats"]), line["truncated"])
            case _:
                self.extras.append(line)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if type(value) is list else value  # pyright: ignore


def _read_acts(line: Line) -> tuple[Act, ...]:
    return tuple([Act(verb, tuple(args)) for verb, args in line.get("acts", ())])


def _read_event(line: Line) -> tuple[Audience, Event]:
    to = EVERYONE if line["to"] == "all" else sum(1 << seat for seat in line["to"])
    get = line.get
    event = Event(
        line["kind"], line["period"], to == EVERYONE, get("actor"), tuple(get("targets", ())), get("word", ""),
        _frozen(get("value")), _read_acts(line), get("text", ""), get("rule", ""),
    )  # fmt: skip
    return to, event


def event_line(to: Audience, event: Event) -> Line:
    seats = "all" if to == EVERYONE else [seat for seat in range(to.bit_length()) if to >> seat & 1]
    line: Line = {"type": "event", "to": seats, "kind": event.kind, "period": event.period}
    line |= {
        key: value
        for key, value in zip(event._fields[3:], event[3:], strict=True)
        if value not in (None, "", ())
    }
    if event.value is not None:
        line["value"] = event.value
    return line


def move_line(seat: int, move: Move, fault: str = "") -> Line:
    parts = move._asdict() | {"fault": fault}
    return {"type": "move", "seat": seat} | {key: value for key, value in parts.items() if value}


def read_record(path: str | Path) -> Record:
    """A torn file opens up to its last whole line."""
    try:
        lines = Path(path).read_bytes().split(b"\n")[:-1]
    except OSError as error:
        raise RecordError(f"cannot read {path}: {error.strerror}") from None
    number = 1
    try:
        first = json.loads(lines[0])
        if first["format"] > FORMAT:
            raise RecordError(f"{path} has format {first['format']}, newer than {FORMAT}; upgrade mafiazoo")
        record = Record(Header.model_validate(first))
        for number, line in enumerate(lines[1:], 2):  # noqa: B007
            record.take(json.loads(line))
    except RecordError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise RecordError(f"{path}, line {number}: not a line of a game record") from None
    return record


class Recorder:
    """Keeps a record in memory, and in a file if there is a path. Safe to use from several threads."""

    def __init__(self, header: Header, path: Path | None = None) -> None:
        self.record = Record(header)
        self.path = path
        self._lock = threading.Lock()
        self._store([{"type": "header", **header.model_dump(mode="json")}])

    def add(self, *lines: Line) -> None:
        with self._lock:
            self._store(list(lines))
            for line in lines:
                self.record.take(line)

    def add_call(self, seat: int, call: Call) -> None:
        self.add({"type": "call", "seat": seat, **call.model_dump(mode="json", exclude_defaults=True)})

    def follow(self, game: Game, fault: str = "") -> None:
        """Record the game's new moves and events, and its outcome. The fault is the last move's."""
        record = self.record
        lines = [move_line(seat, move, fault) for seat, move in game.history[len(record.moves) :]]
        lines += [event_line(to, event) for to, event in game.log[len(record.log) :]]
        if game.outcome and not record.outcome:
            lines.append({"type": "outcome", **game.outcome._asdict()})
        self.add(*lines)

    def _store(self, lines: list[Line]) -> None:
        if self.path:
            with self.path.open("ab") as file:
                file.write("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines).encode())
