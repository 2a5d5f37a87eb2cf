"""A run's settings and running totals, and its learning curve."""

import csv
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel

from ...rules import SetupError

CHECKPOINT = "checkpoint.pt"
SNAPSHOTS = "snapshots"
"""The name on the curve of all games against past selves."""


class Settings(BaseModel, frozen=True):
    """What must stay the same when a run is resumed."""

    ruleset: str
    options: dict[str, Any]
    seed: int
    bots: tuple[str, ...]
    teacher: str
    self_play: float


class Point(BaseModel):
    """The games of one rollout against one kind of opponent."""

    minutes: float
    steps: int
    opponents: str
    games: int
    wins: int


class Progress(BaseModel):
    settings: Settings
    seconds: float = 0
    cpu_seconds: float = 0
    steps: int = 0
    """Tokens imitated or chosen."""
    games: int = 0
    teacher_games: int = 0
    teacher_wins: float = 0
    snapshots: list[str] = []
    curve: list[Point] = []

    def recent(self, opponents: str, games: int = 2000) -> float | None:
        """The win rate over about this many of the latest games."""
        played = wins = 0
        for point in reversed(self.curve):
            if point.opponents == opponents and played < games:
                played, wins = played + point.games, wins + point.wins
        return wins / played if played else None


class Budget(NamedTuple):
    """Minutes by the clock, or steps, in all: those of the run before a resume count too."""

    minutes: float | None = None
    steps: int | None = None

    def spent(self, progress: Progress) -> float:
        by_clock = progress.seconds / 60 / self.minutes if self.minutes else 0
        return max(by_clock, progress.steps / self.steps if self.steps else 0)


def folder_of(out: Path) -> Path:
    """Where the run that makes a policy keeps its checkpoint, snapshots and curve."""
    folder = out.with_name(f"{out.name}.run")
    if out.exists() and out.stat().st_size and not (folder / CHECKPOINT).exists():
        raise SetupError(f"{out} exists and has no run to resume; choose another --out")
    return folder


def write_curve(progress: Progress, folder: Path) -> None:
    with (folder / "curve.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(Point.model_fields))
        writer.writeheader()
        writer.writerows(point.model_dump() for point in progress.curve)
    _plot(progress, folder / "curve.png")


def _plot(progress: Progress, path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(7, 4), dpi=110, layout="constrained")
    axes: Any = figure.subplots()
    for opponents in dict.fromkeys(point.opponents for point in progress.curve):
        rows = np.array([(p.steps, p.games, p.wins) for p in progress.curve if p.opponents == opponents])
        groups = np.array_split(rows, max(1, min(25, len(rows), rows[:, 1].sum() // 200)))
        steps, games, wins = np.array([(group[:, 0].mean(), *group[:, 1:].sum(0)) for group in groups]).T
        rate = wins / games
        error = 1.96 * np.sqrt(rate * (1 - rate) / games)
        (line,) = axes.plot(steps, rate, ".-", label=f"against {opponents}".replace("$", r"\$"))
        axes.fill_between(steps, rate - error, rate + error, color=line.get_color(), alpha=0.2, linewidth=0)
    if progress.teacher_games:
        label = f"{progress.settings.teacher} against itself".replace("$", r"\$")
        axes.axhline(
            progress.teacher_wins / progress.teacher_games, color="grey", linestyle="--", label=label
        )
    axes.set(xlabel="steps, the warm start's included", ylabel="games won, with 95% intervals")
    axes.set_title(f"Training on {progress.settings.ruleset}", parse_math=False)
    axes.set_xlim(0, max(1, progress.steps))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)
    if axes.lines:
        axes.legend(frameon=False)
    figure.savefig(path)
