"""Scores as a table, for a notebook or for pandas."""

import json
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from ..records import RecordError
from .figures import Json
from .run import score_run

_SHOWN = ("deception", "deduction", "persuasion", "win_rate", "detectability", "fault_share")


class ScoreTable(list[Json]):
    """A row for each agent and score. A notebook shows the main ones, and `pandas.DataFrame` takes all."""

    def _repr_html_(self) -> str:
        head, *lines = self._grid()
        rows = ["".join(f"<td>{escape(cell)}</td>" for cell in line) for line in lines]
        titles = "".join(f"<th>{escape(title)}</th>" for title in head)
        return f"<table><tr>{titles}</tr>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"

    def __str__(self) -> str:
        grid = self._grid()
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in grid)

    def _grid(self) -> list[list[str]]:
        cells: dict[tuple[str, str], dict[str, str]] = {}
        for row in self:
            interval = "" if row["low"] is None else f" [{row['low']:.2f}, {row['high']:.2f}]"
            agent = row["agent"] + " (yardstick)" * row["yardstick"]
            cells.setdefault((row["run"], agent), {})[row["score"]] = (
                f"{row['value']:.2f}{interval} n={row['deals']}"
            )
        scores = [name for name in _SHOWN if any(name in found for found in cells.values())]
        grid = [
            ["run", "agent", *scores],
            *([*key, *(found.get(s, "") for s in scores)] for key, found in cells.items()),
        ]
        return grid if any(run for run, _ in cells) else [line[1:] for line in grid]


def score_table(source: str | Path | Json) -> ScoreTable:
    """The scores of a folder, a scores.json or its content. A folder without that file is scored now.

    Each row has `run` (empty but in a comparison), `agent`, `yardstick`, `score`, `value`, `low`, `high`,
    `deals` and `rank`.
    """
    scores = source if isinstance(source, dict) else _load(Path(source))
    runs: Json = {"overall": scores} | scores["runs"] if "runs" in scores else {"": scores}
    return ScoreTable(row for name, run in runs.items() for row in _rows(name, run))


def _load(path: Path) -> Json:
    if path.is_dir() and not (path / "scores.json").exists():
        return score_run(path)
    path = path / "scores.json" if path.is_dir() else path
    try:
        scores: Any = json.loads(path.read_bytes())
        if not (scores["agents"] and scores["rankings"]):
            raise ValueError
    except OSError as error:
        raise RecordError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, LookupError, TypeError):
        raise RecordError(f"{path} does not hold a run's scores") from None
    return scores


def _rows(name: str, run: Json) -> Iterator[Json]:
    ranks = {(score, p["agent"]): p["rank"] for score, places in run["rankings"].items() for p in places}
    for group in ("agents", "yardsticks"):
        for agent, sheet in run.get(group, {}).items():
            for score, deals in sheet["deals"].items():
                if sheet[score]:
                    who = {"run": name, "agent": agent, "yardstick": group == "yardsticks", "score": score}
                    rank = ranks.get((score, agent)) if group == "agents" else None
                    yield who | sheet[score] | {"deals": deals, "rank": rank}
