"""The content of scores.json."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ..play.processes import process_pool
from ..records import Record, RecordError, read_record
from .bootstrap import RESAMPLES, Resampling, rounded
from .figures import RANKED, Figures, Json, rankings
from .game import COUNTS, RATIOS
from .own import OwnScore, find_scores
from .rating import rate
from .rows import Result, Row, boil_down
from .telling import telling_games

FORMAT = 1
_TAKEN = (
    *RATIOS, *COUNTS, "tell", "games", "deals", "without_faults", "by_side", "by_role", "calibration",
    "rating", "rating_without_faults",
)  # fmt: skip
_WORTH_SHARING = 1000
"""Fewer records are read before other processes could have started."""


def score_run(folder: str | Path, own: Iterable[str | OwnScore] = (), *, workers: int = 1) -> Json:
    """Score a tournament's folder, or any folder of records. Unfinished games are left out and listed.

    `own` adds scores of one's own. With more `workers` they must be picklable, and a script needs the
    usual `if __name__ == "__main__"` guard.
    """
    folder = Path(folder)
    if not folder.is_dir():
        raise RecordError(f"{folder} is not a folder")
    run = _read_run(folder / "run.json")
    paths = sorted(folder.glob("games/*.jsonl")) or sorted(folder.glob("*.jsonl"))
    files = [path.relative_to(folder).as_posix() for path in paths]
    scores = find_scores(own, _TAKEN)
    results = list(_read_all(folder, files, scores, workers))
    finished = [result for result in results if result]
    if not finished:
        raise RecordError(f"{folder} holds no record of a finished game")
    unfinished = [file for file, result in zip(files, results, strict=True) if not result]
    return summarise(finished, list(scores), run) | {"unfinished": unfinished}


def score_records(records: Iterable[Record], own: Iterable[str | OwnScore] = (), seed: int = 0) -> Json:
    """The same for records in memory, which are named by their number. `seed` is the bootstrap's."""
    scores = find_scores(own, _TAKEN)
    results = [boil_down(record, str(n), scores) for n, record in enumerate(records) if record.outcome]
    if not results:
        raise RecordError("there is no record of a finished game")
    return summarise(results, list(scores), None, seed)


def check_scores(own: Iterable[str | OwnScore]) -> None:
    """Raise now whatever scoring would raise about these scores' names and paths."""
    find_scores(own, _TAKEN)


def summarise(results: Sequence[Result], own: Sequence[str], run: Json | None, seed: int = 0) -> Json:
    rows: dict[str, list[Row]] = {name: [] for name in (run or {}).get("agents", ())}
    for result in results:
        for row in result.rows:
            rows.setdefault(row.agent, []).append(row)
    rows = {name: found for name, found in rows.items() if found}
    resampling = Resampling([result.deal for result in results], seed)
    figures = Figures(resampling, own)
    clean = [result for result in results if result.clean]
    rated = rate(results, resampling)
    rated_clean = rated if len(clean) == len(results) else rate(clean, resampling)
    agents = {
        name: figures.of_agent(rows[name])
        | {
            "rating": rated["ratings"].get(name, {}),
            "rating_without_faults": rated_clean["ratings"].get(name, {}),
        }
        for name in rows
    }
    differences = figures.differences(rows)
    calls, tokens, cost = (sum(result.overhead[part] for result in results) for part in range(3))
    tracks = {result.track for result in results}
    return {
        "format": FORMAT,
        "mode": (run or {}).get("mode", "records"),
        "rulesets": sorted({result.ruleset for result in results}),
        "track": tracks.pop() if len(tracks) == 1 else "mixed",
        "run": run,
        "games": len(results),
        "deals": len(resampling.place),
        "unfinished": [],
        "resamples": RESAMPLES,
        "own_scores": list(own),
        "agents": agents,
        "differences": differences,
        "rankings": rankings(agents, differences, (*RANKED, *own)),
        "imbalance": rated["imbalance"],
        "overhead": {"calls": calls, "tokens": tokens, "cost": rounded(cost)},
        "telling_games": [game for name in rows for game in telling_games(name, rows[name])],
    }


def _read_run(path: Path) -> Json | None:
    if not path.exists():
        return None
    try:
        run: Any = json.loads(path.read_text(encoding="utf-8-sig"))
        if type(run.get("agents", {})) is not dict:
            raise ValueError("its agents are not a mapping")
    except (OSError, ValueError, AttributeError, RecursionError) as error:
        raise RecordError(f"cannot read {path} as a run's settings: {error}") from None
    return run


def _read_all(
    folder: Path, files: list[str], own: Mapping[str, OwnScore], workers: int
) -> Iterator[Result | None]:
    read = partial(_read_one, folder, own)
    if workers < 2 or len(files) < _WORTH_SHARING:
        yield from map(read, files)
        return
    with process_pool(workers) as pool:
        yield from pool.map(read, files, chunksize=100)


def _read_one(folder: Path, own: Mapping[str, OwnScore], file: str) -> Result | None:
    path = folder / file
    if _has_no_line(path):
        return None
    record = read_record(path)
    return boil_down(record, file, own) if record.outcome else None


def _has_no_line(path: Path) -> bool:
    """A run that is killed can leave a record without even its header."""
    try:
        with path.open("rb") as file:
            return not file.readline().endswith(b"\n")
    except OSError as error:
        raise RecordError(f"cannot read {path}: {error.strerror}") from None
