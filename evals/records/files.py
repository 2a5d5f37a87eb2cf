"""Finding the records in a folder, among whatever else is kept there."""

import re
from collections.abc import Iterator
from pathlib import Path

from .header import RecordError
from .record import Record, read_record

CHATS, PAIRS = "chats.jsonl", "pairs.jsonl"
"""An export's files, which are empty where no model played."""
_HEADER = re.compile(rb'"type"\s*:\s*"header"')
_START = b'{"type":"header"'


def list_files(folder: Path) -> list[Path]:
    """The JSON-lines files of a run or a plain folder, less hidden ones such as `._NAME.jsonl`."""

    def within(place: Path) -> list[Path]:
        return sorted(path for path in place.glob("*.jsonl") if path.name[0] != "." and not path.is_dir())

    return within(folder / "games") or within(folder)


def is_record(path: Path) -> bool | None:
    """Whether a file begins as a record does. None if it ends within what may be a record's first line."""
    try:
        with path.open("rb") as file:
            first = file.readline(10_000_000)
    except OSError as error:
        raise RecordError(f"cannot read {path}: {error.strerror}") from None
    if not first and path.name in (CHATS, PAIRS):
        return False
    if not first.endswith(b"\n") and first[: len(_START)] == _START[: len(first)]:
        return None
    return bool(_HEADER.search(first))


def read_records(source: Path) -> Iterator[Record]:
    """One record, or those of a folder."""
    if not source.is_dir():
        yield read_record(source)
        return
    if not (paths := [path for path in list_files(source) if is_record(path)]):
        raise RecordError(f"{source} holds no game record")
    yield from map(read_record, paths)
