"""Reading a folder's records: each game once, and in a run only that run's own."""

import json
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import ValidationError

from ..play.processes import process_pool
from ..records import RecordError, read_record
from ..records.files import is_record, list_files
from ..records.identity import game_id
from .own import OwnScore
from .rows import Result, boil_down

if TYPE_CHECKING:
    from ..tournament.run_file import Run

_WORTH_SHARING = 1000
"""Fewer records are read before other processes could have started."""


class Folder(NamedTuple):
    run: dict[str, Any] | None
    """The content of run.json."""
    results: list[Result]
    yardsticks: list[Result]
    unfinished: list[str]
    skipped: list[dict[str, str]]
    """The other files that were left out, each with the reason."""


class _Read(NamedTuple):
    """One file. It has no result if its game is unfinished, or if there is a reason to skip it."""

    file: str
    result: Result | None = None
    game: str = ""
    """The same for any two records of one game. In a run it is the name that the run gives that game."""
    reason: str = ""


def read_folder(folder: Path, own: Mapping[str, OwnScore], workers: int = 1) -> Folder:
    if not folder.is_dir():
        raise RecordError(f"{folder} is not a folder")
    written, run = _read_run(folder / "run.json")
    paths = [*list_files(folder), *(list_files(folder / "yardsticks") if run else ())]
    files = [path.relative_to(folder).as_posix() for path in paths]
    found, kept = Folder(written, [], [], [], []), dict[str, str]()
    # Of two copies, the one that bears the run's own name is kept, or else the one with the shorter name.
    reads = sorted(_read_all(folder, files, run, own, workers), key=lambda r: (r.file != r.game, len(r.file)))
    for file, result, game, reason in reads:
        if game in kept:
            reason = f"it is the same game as {kept[game]}"
        if reason:
            found.skipped.append({"file": file, "reason": reason})
        elif result:
            kept[game] = file
            (found.yardsticks if file.startswith("yardsticks/") else found.results).append(result)
        elif not file.startswith("yardsticks/"):
            found.unfinished.append(file)
    if not found.results:
        first = "".join(f"; {left['file']} is left out, since {left['reason']}" for left in found.skipped[:1])
        raise RecordError(f"{folder} holds no record of a finished game{first}")
    for results in found.results, found.yardsticks:
        results.sort(key=lambda result: result.file)
    found.unfinished.sort()
    found.skipped.sort(key=lambda left: left["file"])
    return found


def _read_run(path: Path) -> "tuple[dict[str, Any] | None, Run | None]":
    if not path.exists():
        return None, None
    from ..tournament.run_file import Run

    try:
        written: Any = json.loads(path.read_text(encoding="utf-8-sig"))
        return written, Run.model_validate(written)
    except ValidationError:
        raise RecordError(f"{path} is damaged, or is not a run's settings") from None
    except (OSError, ValueError, RecursionError) as error:
        raise RecordError(f"cannot read {path} as a run's settings: {error}") from None


def _read_all(
    folder: Path, files: list[str], run: "Run | None", own: Mapping[str, OwnScore], workers: int
) -> Iterator[_Read]:
    read = partial(_read_one, folder, run, own)
    if workers < 2 or len(files) < _WORTH_SHARING:
        yield from map(read, files)
        return
    with process_pool(workers) as pool:
        yield from pool.map(read, files, chunksize=100)


def _read_one(folder: Path, run: "Run | None", own: Mapping[str, OwnScore], file: str) -> _Read:
    if not (begun := is_record(folder / file)):
        return _Read(file, reason="" if begun is None else "it is not a game record")
    record = read_record(folder / file)
    game = ""
    if run:
        from ..tournament.membership import ForeignRecord, job_of
        from ..tournament.run_file import is_record_name

        place = "yardsticks" if file.startswith("yardsticks/") else "games"
        try:
            game = f"{place}/{job_of(record, run, run.agents if place == 'games' else run.yardsticks).file}"
        except ForeignRecord as error:
            advice = "; move it away, or it keeps the run from playing the game of that name"
            return _Read(file, reason=f"{error}{advice * is_record_name(Path(file).name)}")
    if not (record.sealed if "position" in record.header.meta else record.outcome):
        return _Read(file)
    return _Read(file, boil_down(record, file, own), game or game_id(record))
