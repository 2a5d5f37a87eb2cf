"""An export's files. An earlier export stays whole until the new one is."""

import csv
import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from ...rules.text.files import WriteError, replacing
from ..records import Record, RecordError, read_record
from ..records.files import is_record, list_files
from ..tournament import read_run
from .chats import chat_rows, pair_rows
from .selection import Selection
from .tables import TABLES, Row, as_cell, table_rows

CHATS, PAIRS = "chats.jsonl", "pairs.jsonl"
_FILES = (*(f"{table}.csv" for table in TABLES), CHATS, PAIRS)


def export(
    source: Path, out: Path, *, agent: str | None = None, side: str | None = None, result: str | None = None
) -> dict[str, Any]:
    """Write the finished games of a run, a folder of records or one record. Returns each file's rows.

    With an `agent`, a `side` or a `result` (won, lost or drawn), only such seats and their games are written.
    """
    selection, records = Selection(agent, side, result), _records(source)
    out.mkdir(parents=True, exist_ok=True)
    counts = Counter[str]()
    with ExitStack() as stack:
        files = {name: _File(stack, out / name) for name in _FILES}
        for game, record in records:
            finished = record and (record.outcome or record.sealed)
            counts["finished" if finished else "unfinished"] += 1
            for name, row in _rows(record, selection.seats(record)) if record and finished else ():
                counts[name] += 1
                if name in files:
                    files[name].write({"game": game} | row)
        if not counts["finished"]:
            raise RecordError(f"{source} holds no record of a finished game")
        selection.check()
        for file in files.values():
            file.flush()
    rows = {name: counts[name] for name in _FILES}
    return {
        "out": str(out),
        "rows": rows,
        "unfinished": counts["unfinished"],
        "other_prompts": counts["lost"],
    }


def _records(source: Path) -> Iterator[tuple[str, Record | None]]:
    """Each by its file's name. One that ends within its first line is None."""
    if not source.is_dir():
        return iter([(source.stem, read_record(source))])
    if (source / "run.json").exists():
        read_run(source)
    begun = ((path, is_record(path)) for path in list_files(source))
    return ((path.stem, read_record(path) if whole else None) for path, whole in begun if whole is not False)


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
