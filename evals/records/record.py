"""A record in memory: reading it, each seat's view of it, and playing it again."""

from __future__ import annotations

from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from pathlib import Path

from ...agents import Call
from ...rules import HOST, Event, Game, Knowledge, MoveError, Outcome, Rules, View
from ...rules.core.events import Audience
from ...rules.core.knowledge import FOLDED
from .header import FORMAT, Header, RecordError, check_format
from .lines import SHAPES, Line, Played, Probe, Spend, decode, encode, event_line, read_event, read_played

MAX_BYTES = 500_000_000
_ABOUT_A_SEAT = frozenset({"role", "side", "status", "forget"})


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
    spent: Spend = field(default_factory=Spend)
    """On all paid calls, those of forks included."""
    sealed: bool = False
    """A tournament has nothing more to add, not even a fork."""
    moved_at: list[int] = field(default_factory=list[int], compare=False)
    """For each move, how many events had been recorded before it."""

    @cached_property
    def rules(self) -> Rules:
        return self.header.load_rules()

    @cached_property
    def _feeds(self) -> dict[int, _Feed]:
        return {}

    @property
    def faults(self) -> int:
        return sum(bool(answer.fault) for answer in (*self.moves, *self.probes))

    def view(self, seat: int, at: int | None = None) -> View:
        """What a seat knew after the first `at` events, without any decision."""
        if seat not in self._feeds:
            if seat != HOST and seat not in self.rules.seats:
                raise RecordError(f"there is no seat {seat}; seats are 0 to {len(self.rules.seats) - 1}")
            self._feeds[seat] = _Feed(Knowledge(self.rules if seat == HOST else self.rules.public, seat))
        at = len(self.log) if at is None else min(at, len(self.log))
        view = self._feeds[seat].view(self.log, at)
        view.names, view.decision, view.turn = tuple(self.header.names), None, 0
        if seat == HOST:
            view.log = self.log[:at]
        view.outcome = self.outcome if at == len(self.log) else None
        return view

    def replay(self, moves: int | None = None) -> Game:
        """The game after its first `moves` moves, or after all."""
        game = self.header.new_game(self.rules)
        for number, played in enumerate(self.moves[:moves], 1):
            try:
                game.redo(played.seat, played.move)
            except MoveError as error:
                raise RecordError(f"move {number} of the record cannot be played: {error}") from None
        game.pass_idle()
        return game

    def take(self, line: Line) -> None:
        """Add one line of the file."""
        kind = line["type"]
        if kind in SHAPES:
            line = SHAPES[kind](line)
        match kind:
            case "event":
                to, event = read_event(line)
                self._check_seats(to.bit_length() - 1, event.actor or 0, *event.targets)
                if event.kind in _ABOUT_A_SEAT and not event.targets:
                    raise ValueError("the event names no seat")
                self.log.append((to, event))
            case "move":
                self._check_seats(line["seat"])
                self.moves.append(read_played(line))
                self.moved_at.append(len(self.log))
            case "call" | "fork_call" | "speech_call":
                self._take_call(line)
            case "belief":
                self._check_seats(line["seat"], *line["chances"])
                self.probes.append(Probe(**line))
            case "outcome":
                self._check_seats(0, *line["seats"])
                self.outcome = Outcome(**line)
            case "done":
                self.sealed = True
            case "header":
                raise ValueError("a second header")
            case _:
                self.extras.append(line)

    def _take_call(self, line: Line) -> None:
        call = Call.model_validate(line)
        if type(line["seat"]) is not int:
            raise TypeError("the seat is not a number")
        self._check_seats(line["seat"])
        self.spent = self.spent.plus(Spend.of(call))
        if line["type"] == "call":
            self.calls.append((line["seat"], call))
        else:
            self.extras.append(line)

    def _check_seats(self, *seats: int) -> None:
        if max(seats) >= len(self.header.names) or min(seats) < HOST:
            raise ValueError("no such seat")


class _Feed:
    """One seat's events and its knowledge after each change, so that the log is folded only once."""

    def __init__(self, known: Knowledge) -> None:
        self.read = 0
        self.events: list[Event] = []
        self.places: list[int] = []
        self.states = [known]
        self.changes: list[int] = []

    def view(self, log: list[tuple[Audience, Event]], at: int) -> View:
        seat = self.states[0].seat
        for place in range(self.read, at):
            to, event = log[place]
            if seat == HOST or to >> seat & 1:
                self.events.append(event)
                self.places.append(place)
                if event.kind in FOLDED:
                    self.states.append(Knowledge.copy_of(self.states[-1]))
                    self.states[-1].learn(event)
                    self.changes.append(place)
        self.read = max(self.read, at)
        view = View.copy_of(self.states[bisect_left(self.changes, at)])
        view.events = tuple(self.events[: bisect_left(self.places, at)])
        return view


def read_bytes(path: str | Path) -> bytes:
    try:
        if Path(path).stat().st_size > MAX_BYTES:
            raise RecordError(f"{path} is larger than the limit of {MAX_BYTES:,} bytes for a record")
        return Path(path).read_bytes()
    except OSError as error:
        raise RecordError(f"cannot read {path}: {error.strerror}") from None


def read_record(path: str | Path) -> Record:
    """A torn file opens up to its last whole line."""
    return parse_record(with_last_newline(read_bytes(path)), str(path))


def with_last_newline(data: bytes) -> bytes:
    """Editors and copying drop a file's last newline, which leaves its last line whole."""
    if not data.endswith(b"\n"):
        with suppress(ValueError, RecursionError):
            if type(decode(data.rpartition(b"\n")[2])) is dict:
                return data + b"\n"
    return data


def parse_record(data: bytes, name: str = "the record") -> Record:
    lines = data.split(b"\n")[:-1]
    if not lines:
        raise RecordError(f"{name} is not a game record: it has no whole line")
    number = 1
    try:
        first = decode(lines[0])
        check_format(first["format"], FORMAT, name)
        record = Record(Header.model_validate(first))
        for number, line in enumerate(lines[1:], 2):  # noqa: B007
            if line and not line.isspace():
                record.take(decode(line))
    except RecordError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError):
        what = "the header" if number == 1 else "a line"
        raise RecordError(f"{name}, line {number}: not {what} of a game record") from None
    return record


def verify(record: Record) -> Game:
    """Play the moves again, and raise a `RecordError` at the first thing that the record tells otherwise.

    An unfinished record passes if all that it holds is right.
    """
    game = record.replay()
    for number, (told, true) in enumerate(zip_longest(record.log, game.log), 1):
        if told != true and (told or record.outcome):
            raise RecordError(
                f"event {number} of the record is {_show(told)}, but its moves give {_show(true)}"
            )
    if record.outcome and record.outcome != game.outcome:
        raise RecordError(f"the record ends in {record.outcome}, but its moves give {game.outcome}")
    return game


def _show(entry: tuple[Audience, Event] | None) -> str:
    return encode([event_line(*entry)]).decode("ascii").strip()[:300] if entry else "nothing"
