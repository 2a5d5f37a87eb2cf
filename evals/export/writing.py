"""An export's files. An earlier export stays whole until the new one is."""

import csv
import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from ...rules.text.files import WriteError, replacing
from ..records import Record, RecordError, read_record
from ..records.files import CHATS, PAIRS, is_record, list_files
from ..records.identity import game_id
from ..tournament import read_run, runs_within
from ..tournament.membership import ForeignRecord, job_of
from .chats import chat_rows, pair_rows
from .selection import Selection
from .tables import TABLES, Row, as_cell, table_rows

_FILES = (*(f"{table}.csv" for table in TABLES), CHATS, PAIRS)


def export(
    source: Path, out: Path, *, agent: str | None = None, side: str | None = None, result: str | None = None
) -> dict[str, Any]:
    """Write the finished games of a run, a suite, a folder or one record. Returns each file's rows.

    With an `agent`, a `side` or a `result` (won, lost or drawn), only such seats and their games are written.
    """
    selection, counts = Selection(agent, side, result), Counter[str]()
    records = (
        (f"{name}/" * bool(name) + game, record)
        for name, run in runs_within(source).items()
        for game, record in _finished(run, counts)
    )
    if not (first := next(records, None)):
        raise RecordError(f"{source} holds no record of a finished game")
    out.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        files = {name: _File(stack, out / name) for name in _FILES}
        for game, record in chain([first], records):
            for name, row in _rows(record, selection.seats(record)):
                counts[name] += 1
                if name in files:
                    files[name].write({"game": game} | row)
        selection.check()
        for file in files.values():
            file.flush()
    rows = {name: counts[name] for name in _FILES}
    return {
        "out": str(out),
        "rows": rows,
        "unfinished": counts["unfinished"],
        "other_prompts": counts["lost"],
        "skipped": counts["skipped"],
    }


def _finished(source: Path, counts: Counter[str]) -> Iterator[tuple[str, Record]]:
    """Each finished game once, by its file's name, and of a run only its own. Counts what it leaves out."""
    run = read_run(source) if (source / "run.json").exists() else None
    met = set[object]()
    # By stem, so that `NAME` comes before its copy `NAME (1)`.
    for path in sorted(list_files(source), key=lambda path: path.stem) if source.is_dir() else [source]:
        if (begun := is_record(path) if source.is_dir() else True) is False:
            continue
        if not (record := begun and read_record(path)) or not (record.outcome or record.sealed):
            counts["unfinished"] += 1
            continue
        try:
            game = job_of(record, run, run.agents) if run else game_id(record)
        except ForeignRecord:
            game = None
        if game is None or game in met:
            counts["skipped"] += 1
        else:
            met.add(game)
            yield path.stem, record


def _rows(record: Record, seats: set[int]) -> Iterator[tuple[str, Row]]:
    for table, row in table_rows(record) if seats else ():
        if "seat" not in row or row["seat"] in seats:
            yield f"{table}.csv", row
    for seat in sorted(seats & {seat for seat, _ in record.calls}):
        if (chats := chat_rows(record, seat)) is None:
            yield "lost", {}
        for chat in chats or ():
            yield CHATS, chat
            yield from ((PAIRS, pair) for pair in pair_rows(chat))


class _File:
    """A table or a file of JSON lines. Several are open at once, so each names itself when a write fails."""

    def __init__(self, stack: ExitStack, path: Path) -> None:
        self.path, self._columns = path, TABLES.get(path.stem) if path.suffix == ".csv" else None
        # With a byte-order mark, spreadsheets read any script right.
        encoding = "utf-8-sig" if self._columns else "utf-8"
        self._file = stack.enter_context(replacing(path)).open(
            "w", encoding=encoding, errors="backslashreplace", newline=""
        )
        stack.callback(self._close)
        self._table = csv.writer(self._file)
        if self._columns:
            self._table.writerow(["game", *self._columns])

    def write(self, row: Row) -> None:
        if self._columns:
            self._named(self._table.writerow, [as_cell(row.get(key)) for key in ("game", *self._columns)])
        else:
            self._named(self._file.write, json.dumps(row) + "\n")

    def flush(self) -> None:
        self._named(self._file.flush)

    def _close(self) -> None:
        with suppress(OSError):  # `flush` has reported it, or another error is on its way
            self._file.close()

    def _named(self, action: Callable[..., object], *args: object) -> None:
        try:
            action(*args)
        except OSError as error:
            raise WriteError(f"cannot write {self.path}: {error.strerror or error}") from None
