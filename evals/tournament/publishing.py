"""Writing scores.json and report.html, for one run or for several together."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from ...rules.text.files import write_file
from ..records.files import is_record, list_files
from ..records.header import check_format
from .run_file import COMPARISON, RunError, read_run

COMPARISON_FORMAT = 1


class Comparison(BaseModel):
    """The content of comparison.json."""

    format: int = COMPARISON_FORMAT
    runs: dict[str, str] = Field(min_length=1)
    """Each run's folder, from this one."""
    join: bool
    """Whether runs of different agents in one setting count as one."""


def publish(folder: Path, workers: int = 1, own: Iterable[str] = ()) -> dict[str, Any]:
    """Score a folder's records, or the runs that it compares, and write scores.json and report.html."""
    from ..scores import score_run

    if (folder / COMPARISON).exists():
        return _publish_comparison(folder, _read_comparison(folder), own, workers)
    if (folder / "run.json").exists():
        read_run(folder)
    return _write(folder, score_run(folder, own, workers=workers))


def compare(
    runs: Sequence[str | Path] | Mapping[str, Path],
    out: str | Path,
    own: Iterable[str] = (),
    *,
    workers: int = 1,
) -> dict[str, Any]:
    """Write one report over several runs, suites or folders of records, and give its scores.

    Runs of different agents in the same setting count as one, unless `runs` maps names to folders.
    """
    out = Path(out)
    if out.is_file() or (out / "run.json").exists() or any(map(is_record, list_files(out))):
        raise RunError(f"{out} holds a run or records of its own; choose another folder for the comparison")
    if not isinstance(runs, Mapping) and (out / COMPARISON).exists() and not _read_comparison(out).join:
        raise RunError(f"{out} holds a suite; choose another folder for the comparison")
    named = dict(runs) if isinstance(runs, Mapping) else _name([Path(run) for run in runs])
    paths = {
        name: Path(os.path.relpath(run.resolve(), out.resolve())).as_posix() for name, run in named.items()
    }
    return _publish_comparison(out, Comparison(runs=paths, join=not isinstance(runs, Mapping)), own, workers)


def runs_within(source: Path) -> dict[str, Path]:
    """The folders of a suite or a comparison by name. Anything else stands for itself, without a name."""
    if not (source / COMPARISON).is_file():
        return {"": source}
    listed = _read_comparison(source).runs
    return {name: Path(os.path.normpath(source.resolve() / path)) for name, path in listed.items()}


def _name(given: list[Path]) -> dict[str, Path]:
    """Each run by its folder's name, or by its whole path where names repeat."""
    runs: dict[Path, Path] = {}
    for folder in given:
        within = _read_comparison(folder).runs.values() if (folder / COMPARISON).exists() else ["."]
        runs |= {(folder / run).resolve(): Path(os.path.normpath(folder / run)) for run in within}
    if len(runs) < 2:
        raise RunError("a comparison needs at least two different runs; for one, use `mafiazoo report`")
    names = Counter(place.name for place in runs)
    return {place.name if names[place.name] == 1 else run.as_posix(): run for place, run in runs.items()}


def _read_comparison(folder: Path) -> Comparison:
    path = folder / COMPARISON
    try:
        data = json.loads(path.read_bytes())
        found = data["format"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise RunError(f"{path} is damaged, or does not list a comparison's runs") from None
    check_format(found, COMPARISON_FORMAT, str(path))
    try:
        return Comparison.model_validate(data)
    except ValueError:
        raise RunError(f"{path} is damaged, or does not list a comparison's runs") from None


def _publish_comparison(out: Path, listed: Comparison, own: Iterable[str], workers: int) -> dict[str, Any]:
    from ..scores.comparison import score_runs

    folders = {name: Path(os.path.normpath(out.resolve() / path)) for name, path in listed.runs.items()}
    for folder in folders.values():
        if (folder / "run.json").exists():
            read_run(folder)
    scores = score_runs(folders, own, join=listed.join, workers=workers)
    for run in scores["runs"].values():
        reported = [name for name in run["folders"] if (folders[name] / "report.html").is_file()]
        run["reports"] = [f"{listed.runs[name]}/report.html" for name in reported]
    out.mkdir(parents=True, exist_ok=True)
    write_file(out / COMPARISON, listed.model_dump_json(indent=2) + "\n")
    return _write(out, scores)


def _write(folder: Path, scores: dict[str, Any]) -> dict[str, Any]:
    from ..report import write_report

    write_file(folder / "scores.json", json.dumps(scores, indent=1, allow_nan=False) + "\n")
    write_report(folder, scores)
    return scores
