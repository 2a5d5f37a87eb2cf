"""The report's plots, as SVG."""

import io
import warnings
from collections.abc import Callable
from math import nan
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from .tables import HEADLINE, TITLES, Json

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "osD^vP"
_GUIDE: Json = {"color": "#9aa3af", "linewidth": 0.8, "zorder": 0}
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "mafiazoo",
    "text.parse_math": False,
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def draw_all(scores: Json, order: list[str]) -> dict[str, str]:
    """Each plot for which there is something to show, by name."""
    agents = {name: scores["agents"][name] for name in order}
    beside: Json = scores.get("yardsticks", {})
    agents |= {f"{name} (yardstick)": sheet | {"yardstick": True} for name, sheet in beside.items()}
    painters: dict[str, Callable[[Json], Figure | None]] = {
        "leaderboard": _leaderboard,
        "deception-deduction": _deception_against_deduction,
        "calibration": _calibration,
    }
    drawn: dict[str, str] = {}
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        # The reader's own fonts draw the text, so a glyph that is missing here does no harm.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        for name, paint in painters.items():
            if figure := paint(agents):
                svg = io.StringIO()
                figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
                drawn[name] = svg.getvalue()
    return drawn


def _look(index: int, agent: Json) -> Json:
    if "yardstick" in agent:
        return {"color": "#6b7482", "marker": _MARKERS[index % len(_MARKERS)], "markerfacecolor": "white"}
    return {
        "color": _COLOURS[index % len(_COLOURS)],
        "marker": _MARKERS[index % len(_MARKERS)],
        "markersize": 6,
    }


def _short(name: str) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in name)
    return shown if len(shown) <= 28 else f"{shown[:27]}\u2026"


def _arms(*estimates: Json) -> list[list[float]]:
    return [
        [nan if e["low"] is None else max(0, e["value"] - e["low"]) for e in estimates],
        [nan if e["high"] is None else max(0, e["high"] - e["value"]) for e in estimates],
    ]


def _leaderboard(agents: Json) -> Figure | None:
    names = [name for name in HEADLINE[:4] if any(agent.get(name) for agent in agents.values())]
    if not names:
        return None
    figure = Figure((9.6, 0.9 + 0.4 * len(agents)), layout="constrained")
    panels: Any = figure.subplots(1, len(names), sharey=True, squeeze=False)[0]
    for axes, name in zip(panels, names, strict=True):
        for row, agent in enumerate(agents.values()):
            if found := agent.get(name):
                axes.errorbar(found["value"], row, xerr=_arms(found), capsize=3, **_look(row, agent))
        axes.axvline(0, **_GUIDE)
        low, high = axes.get_xlim()
        axes.set_xlim(min(low, -0.01), max(high, 0.01))  # or scores that are all 0 get an axis of 1e-17
        axes.set_xlabel(TITLES[name])
        axes.locator_params(axis="x", nbins=4)
    panels[0].set_yticks(range(len(agents)), [_short(name) for name in agents])
    panels[0].set_ylim(len(agents) - 0.5, -0.5)
    return figure


def _square(across: str, up: str) -> tuple[Figure, Any]:
    figure = Figure((4.8, 4.8), layout="constrained")
    axes: Any = figure.subplots()
    axes.set(xlabel=across, ylabel=up)
    return figure, axes


def _legend(figure: Figure, drawn: list[tuple[Any, str]]) -> Figure | None:
    if not drawn:
        return None
    handles, names = zip(*drawn, strict=True)
    figure.legend(
        handles, [_short(name) for name in names], loc="outside lower center", ncols=2, frameon=False
    )
    return figure


def _deception_against_deduction(agents: Json) -> Figure | None:
    figure, axes = _square("Deduction", "Deception")
    axes.axhline(0, **_GUIDE)
    axes.axvline(0, **_GUIDE)
    drawn = [
        (
            axes.errorbar(
                x["value"], y["value"], _arms(y), _arms(x), capsize=3, linestyle="", **_look(index, agent)
            ),
            name,
        )
        for index, (name, agent) in enumerate(agents.items())
        if (x := agent["deduction"]) and (y := agent["deception"])
    ]
    return _legend(figure, drawn)


def _calibration(agents: Json) -> Figure | None:
    figure, axes = _square("Stated chance of a hidden side", "Share that was on one")
    axes.plot([0, 1], [0, 1], **_GUIDE)
    axes.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
    drawn: list[tuple[Any, str]] = []
    for index, (name, agent) in enumerate(agents.items()):
        bins = [part for part in agent.get("calibration", ()) if part["observed"]["low"] is not None]
        if bins and "yardstick" not in agent:
            observed = [part["observed"] for part in bins]
            points = [part["stated"] for part in bins], [found["value"] for found in observed]
            drawn.append(
                (axes.errorbar(*points, _arms(*observed), elinewidth=0.6, **_look(index, agent)), name)
            )
    return _legend(figure, drawn)
