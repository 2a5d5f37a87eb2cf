"""A run's learning curves, as a table and as a picture with a panel for each side."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...rules.text.files import replacing, write_file
from .progress import Point, Progress


def write_curve(progress: Progress, folder: Path) -> None:
    table = io.StringIO()
    writer = csv.DictWriter(table, list(Point.model_fields))
    writer.writeheader()
    writer.writerows(point.model_dump() for point in progress.curve)
    write_file(folder / "curve.csv", table.getvalue())
    _plot(progress, folder / "curve.png")


def _plot(progress: Progress, path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import EngFormatter, PercentFormatter

    curve = progress.curve
    sides = list(dict.fromkeys(point.side for point in curve)) or [""]
    opponents = list(dict.fromkeys(point.opponents for point in curve))
    figure = Figure(figsize=(2 + 3.6 * len(sides), 4), dpi=110, layout="constrained")
    panels: Any = figure.subplots(1, len(sides), sharey=True, squeeze=False)[0]
    labelled: dict[str, Any] = {}
    for axes, side in zip(panels, sides, strict=True):
        for number, name in enumerate(opponents):
            points = [point for point in curve if (point.side, point.opponents) == (side, name)]
            own, teachers = _draw(axes, points, f"C{number % 10}")
            labelled |= {f"against {name}": own} if own else {}
            labelled |= {f"{progress.settings.teacher} against {name}": teachers} if teachers else {}
        axes.set_title(f"as {side}" if side else "on any side", parse_math=False)
        axes.set(xlabel="decisions learnt from", xlim=(0, max(1, progress.steps)), ylim=(0, 1))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("games won, with 95% intervals")
    figure.suptitle(f"Training on {progress.settings.ruleset}", parse_math=False)
    if labelled:
        labels = [label.replace("$", r"\$") for label in labelled]
        figure.legend(labelled.values(), labels, loc="outside right center", frameon=False, fontsize="small")
    with replacing(path) as draft:
        figure.savefig(draft)


def _draw(axes: Any, points: Sequence[Point], colour: str) -> tuple[Any, Any]:
    """The learner's line, and the teacher's rate on the same deals as a dashed one."""
    own = teachers = None
    counts = [(point.steps, point.deals or point.games, point.games, point.wins) for point in points]
    if len(rows := np.array([row for row in counts if row[2]])):
        groups = np.array_split(rows, max(1, min(20, len(rows), rows[:, 1].sum() // 200)))
        steps = [group[:, 0].mean() for group in groups]
        deals, games, wins = np.array([group[:, 1:].sum(0) for group in groups]).T
        rate = wins / games
        error = 1.96 * np.sqrt(rate * (1 - rate) / deals)
        (own,) = axes.plot(steps, rate, ".-", color=colour)
        if len(groups) > 1:
            axes.fill_between(steps, rate - error, rate + error, color=colour, alpha=0.15, linewidth=0)
        else:
            axes.vlines(steps, rate - error, rate + error, color=colour, alpha=0.3, linewidth=3)
    if played := sum(point.teacher_games for point in points):
        rate = sum(point.teacher_wins for point in points) / played
        teachers = axes.axhline(rate, color=colour, linestyle="--", linewidth=1)
    return own, teachers
