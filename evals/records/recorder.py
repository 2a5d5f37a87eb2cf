"""Writing a record, so that a crash at any moment leaves one that can be continued."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from ...agents import Belief, Call, Journal
from ...rules import HOST, Game
from .header import Header, RecordError
from .lines import Line, Played, Probe, Spend, decode, encode, event_line, move_line
from .record import Record, parse_record, read_bytes, verify


class Recorder:
    """Keeps a record in memory, and in a file if there is a path. Safe to use from several threads.

    The file must be new or empty; `reopen` goes on with another. With `eager` off, lines are held until
    `flush`, `drain` or a paid call, since all else can be played again for nothing.
    """

    def __init__(self, header: Header, path: Path | None = None, *, eager: bool = True) -> None:
        self.record = Record(header)
        self.path = path
        self.eager = eager
        self.on_spend: Callable[[Spend], None] | None = None
        """Told of each paid call, once it is stored."""
        self._lock = threading.RLock()
        self._held: list[Line] = [{"type": "header", **header.model_dump(mode="json")}]
        self._size = 0
        if path and path.exists() and path.stat().st_size:
            raise RecordError(f"{path} exists already; choose another file")
        self._written()

    @classmethod
    def reopen(cls, path: Path, *, eager: bool = True) -> Recorder:
        """Go on with an unfinished record. Half a line at its end is cut off."""
        data = read_bytes(path)
        recorder = cls.from_bytes(data, str(path), eager=eager)
        recorder.path = path
        if recorder._size < len(data):
            with path.open("r+b") as file:
                file.truncate(recorder._size)
        return recorder

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "the record", *, eager: bool = True) -> Recorder:
        """Go on with a record that is kept elsewhere. `drain` gives what is to be appended to it."""
        record = parse_record(data, name)
        recorder = cls(record.header, eager=eager)
        recorder.record, recorder._held, recorder._size = record, [], data.rfind(b"\n") + 1
        return recorder

    def resume(self) -> Game:
        """The game as the record leaves it."""
        try:
            game = verify(self.record)
        except RecordError as error:
            raise RecordError(f"cannot go on with {self.path or 'the game'}: {error}") from None
        self.follow(game)
        return game

    def journal(self, seat: int) -> Journal:
        """A seat's recorded calls, which records each new one."""
        calls = [call for caller, call in self.record.calls if caller == seat]
        return Journal(calls, partial(self.add_call, seat))

    def speech_journal(self) -> Journal:
        """The same for the models that are the table's reader and voice."""
        calls = [Call.model_validate(line) for line in self.record.extras if line["type"] == "speech_call"]
        line = {"type": "speech_call", "seat": HOST}
        return Journal(calls, lambda call: self.add(line | call.model_dump(exclude_defaults=True)))

    def add(self, *lines: Line) -> None:
        with self._lock:
            before = self.record.spent
            for line in lines:
                # By way of JSON, so that the record in memory is the one that a reader will get.
                self.record.take(decode(encode([line])))
                self._held.append(line)
            spent = Spend(*(now - then for now, then in zip(self.record.spent, before, strict=True)))  # pyright: ignore
            self._written(urgent=spent.calls > 0)
        if spent.calls and self.on_spend:
            self.on_spend(spent)

    def add_call(self, seat: int, call: Call) -> None:
        self.add({"type": "call", "seat": seat, **call.model_dump(exclude_defaults=True)})

    def add_belief(self, game: Game, seat: int, belief: Belief) -> None:
        """A seat's answer to the probe that is due."""
        probe = Probe(seat, game.probed, len(game.log), dict(belief.chances), belief.fault)
        with self._lock:
            self.record.probes.append(probe)
            self._held.append({"type": "belief", **{k: v for k, v in probe._asdict().items() if v != ""}})
            self._written()

    def follow(self, game: Game, fault: str = "") -> None:
        """Record the game's new moves and events, and its outcome. The fault is the last move's."""
        record, held = self.record, self._held
        with self._lock:
            for number in range(len(record.moves), len(game.history)):
                played = Played(*game.history[number], fault if number == len(game.history) - 1 else "")
                record.moves.append(played)
                record.moved_at.append(len(record.log))
                held.append(move_line(*played))
            for entry in game.log[len(record.log) :]:
                record.log.append(entry)
                held.append(event_line(*entry))
            if game.outcome and not record.outcome:
                record.outcome = game.outcome
                held.append({"type": "outcome", **game.outcome._asdict()})
            self._written()

    def seal(self) -> None:
        """End the record with its totals, so that a resumed run need read only its last line."""
        self.add({"type": "done", "faults": self.record.faults, **self.record.spent._asdict()})

    def drain(self) -> bytes:
        """The lines that no file has taken."""
        with self._lock:
            data = encode(self._held)
            self._held.clear()
            return data

    def flush(self) -> None:
        """Write the held lines. If that fails they stay held, and the file stays as it was."""
        with self._lock:
            if self.path and self._held:
                self._size = append(self.path, encode(self._held), self._size)
                self._held.clear()

    def _written(self, urgent: bool = False) -> None:
        if self.eager or urgent:
            self.flush()


def append(path: Path, data: bytes, size: int) -> int:
    """Add all of `data` or none of it to a file that should hold `size` bytes. Returns the new size."""
    try:
        with path.open("ab", buffering=0) as file:
            # A pipe or a device has no size to check.
            if file.seekable() and file.tell() != size and path.is_file():
                raise RecordError(f"another program has changed {path} while its game was being recorded")
            try:
                rest = memoryview(data)
                while rest:
                    rest = rest[file.write(rest) :]
            except OSError:
                with suppress(OSError):
                    file.truncate(size)
                raise
    except OSError as error:
        raise RecordError(f"cannot write {path}: {error.strerror}") from None
    return size + len(data)
