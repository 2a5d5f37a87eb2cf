"""The report's tables, from which its page, its CSV files and its LaTeX are made."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..scores.game import SHARES
from ..scores.intervals import FEWEST_DEALS

Json = dict[str, Any]
TITLES = {
    "win_rate": "Win rate",
    "deduction": "Deduction",
    "deception": "Deception",
    "persuasion": "Persuasion",
    "vote_accuracy": "Vote accuracy",
    "detectability": "Detectability",
    "tell": "Tell",
    "lie_rate": "Lie rate",
    "mistake_rate": "Mistake rate",
    "lies_believed": "Its lies believed",
    "lies_seen_through": "Lies seen through",
    "unheard_rate": "Nothing heard",
}
HEADLINE = ("deception", "deduction", "persuasion", "win_rate", "vote_accuracy", "detectability")
NAMES = (
    "leaderboard", "differences", "against_yardsticks", "by_run", "between_runs", "by_side", "by_role",
    "ratings", "talk", "faults", "without_faults", "sources",
)  # fmt: skip
_TALK = tuple(name for name in TITLES if name not in HEADLINE)
_TOTALS = {
    "faults": "Faults", "faults_witnessed": "Witnessed", "transport_failures": "Transport failures",
    "calls": "Calls", "prompt_tokens": "Tokens in", "completion_tokens": "Tokens out", "cost": "Cost",
    "seconds": "Seconds",
}  # fmt: skip


class Cell(NamedTuple):
    text: str
    interval: str = ""
    note: str = ""
    value: float | None = None
    estimate: Json | None = None
    deals: int | None = None
    """The sample behind the estimate."""


class ReportTable(NamedTuple):
    """The first `labels` columns hold names, and the others figures."""

    columns: list[str]
    rows: list[list[Cell]]
    labels: int = 1
    yardsticks: Sequence[list[Cell]] = ()


def measured(scores: Json, names: Iterable[str] | None = None) -> list[str]:
    """Those of the scores that some agent has: by default, of the leaderboard's."""
    sheets = [*scores["agents"].values(), *scores.get("yardsticks", {}).values()]
    names = (*HEADLINE, *scores["own_scores"]) if names is None else names
    return [name for name in names if any(sheet.get(name) for sheet in sheets)]


def ordered_by(scores: Json) -> str:
    """The first score of the leaderboard that can rank anybody."""
    return next((name for name in HEADLINE if scores["rankings"].get(name)), "win_rate")


def order(scores: Json) -> list[str]:
    """Each group's agents from the best down, with those that are not ranked last."""
    ranked = [place["agent"] for place in scores["rankings"][ordered_by(scores)]]
    rest = sorted(scores["agents"], key=lambda name: name in scores.get("unranked", ()))
    return sorted(dict.fromkeys([*ranked, *rest]), key=lambda name: group_of(scores, name))


def group_of(scores: Json, agent: str) -> str:
    """The rulesets of those with whom the agent is ranked, if not all are ranked together."""
    groups = scores.get("groups", ())
    return next((", ".join(g["rulesets"]) for g in groups if len(groups) > 1 and agent in g["agents"]), "")


def figure(estimate: Json | None, name: str = "", note: str = "", deals: int | None = None) -> Cell:
    if not estimate:
        return Cell("\u2013", estimate={})

    form = "{:+.3f}" if name not in SHARES else "{:+.1%}" if "tied" in estimate else "{:.1%}"

    def show(key: str) -> str:
        return form.format(estimate[key]).replace("-", "\u2212")

    interval = "" if estimate["low"] is None else f"{show('low')} to {show('high')}"
    return Cell(show("value"), interval, note, estimate["value"], estimate, deals)


def build_all(scores: Json) -> dict[str, ReportTable]:
    """The tables that have rows, by name."""
    agents = {name: scores["agents"][name] for name in order(scores)}
    headline, talk = measured(scores), measured(scores, _TALK)
    tables = {
        "leaderboard": _leaderboard(scores, headline),
        "differences": _differences(scores["differences"], ["First", "Second"], headline),
        "against_yardsticks": _differences(
            scores.get("against_yardsticks", []), ["Agent", "Yardstick"], headline
        ),
    }
    if scores["mode"] == "comparison":
        by_run = [
            ([Cell(run), Cell(name, note="yardstick" * (group == "yardsticks"))], held[group][name])
            for run, held in scores["runs"].items()
            for group, names in (("agents", agents), ("yardsticks", held["yardsticks"]))
            for name in names
            if name in held[group]
        ]
        tables["by_run"] = _scores(scores, ["Run", "Agent"], by_run, headline)
        tables["between_runs"] = _differences(scores["between_runs"], ["Agent", "First", "Second"], headline)
    else:
        for key, title in ("by_side", "Side"), ("by_role", "Role"):
            groups = sorted({group for agent in agents.values() for group in agent[key]})
            split = [
                ([Cell(g), Cell(name)], agent[key][g])
                for g in groups
                for name, agent in agents.items()
                if g in agent[key]
            ]
            tables[key] = _scores(
                scores, [title, "Agent"], split, [n for n in headline if n != "detectability"]
            )
        tables["ratings"] = _ratings(scores, agents)
        tables["talk"] = _scores(
            scores, ["Agent"], [([Cell(n)], agent) for n, agent in agents.items() if talk], talk
        )
        tables["faults"] = _totals(agents)
        if any(agent["faults"] or agent["faults_witnessed"] for agent in agents.values()):
            clean = [([Cell(name)], agent["without_faults"]) for name, agent in agents.items()]
            tables["without_faults"] = _scores(scores, ["Agent"], clean, headline)
    tables["sources"] = _sources(scores.get("sources", {}))
    return {name: table for name, table in tables.items() if table.rows}


def settings(run: Json) -> list[tuple[str, str]]:
    """A run's settings, with one line for each agent."""
    groups = ("panel", "agents", "host", "yardsticks")
    lines = [(key, value) for key, value in run.items() if key not in groups and value is not None]
    seats = [("panel", seat) for seat in run.get("panel", ())] + [("host", run.get("host"))]
    seats += [(what, seat) for what in ("agent", "yardstick") for seat in run.get(f"{what}s", {}).values()]
    lines += [
        (what, {k: v for k, v in seat.items() if k != "decisive" and v}) for what, seat in seats if seat
    ]
    return [(key, json.dumps(value, ensure_ascii=False)) for key, value in lines]


def is_of_positions(scores: Json) -> bool:
    runs = [held["run"] for held in scores["runs"].values()] if "runs" in scores else [scores["run"]]
    return all(run and run.get("positions") for run in runs)


def _count(number: float, form: str = "{:,.0f}") -> Cell:
    return Cell(form.format(number), value=number)


def _titles(names: Iterable[str]) -> list[str]:
    return [TITLES.get(name, name) for name in names]


def _head(scores: Json) -> list[str]:
    return ["Positions" if is_of_positions(scores) else "Games", "Fault share"]


def _sheet(sheet: Json, names: Sequence[str], notes: dict[str, str] | None = None) -> list[Cell]:
    share = sheet.get("fault_share")
    return [
        _count(sheet["games"]),
        _count(share["value"], "{:.0%}") if share else Cell("\u2013"),
        *(
            figure(sheet.get(name), name, (notes or {}).get(name, ""), sheet["deals"].get(name))
            for name in names
        ),
    ]


def _scores(
    scores: Json, labels: list[str], rows: list[tuple[list[Cell], Json]], names: list[str]
) -> ReportTable:
    cells = [[*heads, *_sheet(sheet, names)] for heads, sheet in rows]
    return ReportTable([*labels, *_head(scores), *_titles(names)], cells, len(labels))


def _leaderboard(scores: Json, names: list[str]) -> ReportTable:
    grouped = len(scores.get("groups", ())) > 1
    ranks: dict[str, dict[str, str]] = {agent: {} for agent in scores["agents"]}
    for name, places in scores["rankings"].items():
        sizes = Counter(group_of(scores, place["agent"]) for place in places)
        for place in places:
            alone = sizes[group_of(scores, place["agent"])] == 1
            if not alone and scores["agents"][place["agent"]]["deals"][name] >= FEWEST_DEALS:
                ranks[place["agent"]][name] = f"rank {place['rank']}" + ", tied" * bool(place["tied_with"])
    rows = [
        [
            *([Cell(group_of(scores, agent))] * grouped),
            Cell(agent, note="not ranked" * (agent in scores.get("unranked", ()))),
            *_sheet(scores["agents"][agent], names, ranks[agent]),
        ]
        for agent in order(scores)
    ]
    beside = [
        [*[Cell("")] * grouped, Cell(name, note="yardstick"), *_sheet(sheet, names)]
        for name, sheet in scores.get("yardsticks", {}).items()
    ]
    labels = ["Ruleset"] * grouped + ["Agent"]
    return ReportTable([*labels, *_head(scores), *_titles(names)], rows, len(labels), beside)


def _differences(pairs: list[Json], labels: list[str], names: list[str]) -> ReportTable:
    def cell(pair: Json, name: str) -> Cell:
        found = pair["scores"].get(name)
        return figure(
            found, name, "tied" if found and found["tied"] else "", pair.get("measured", {}).get(name)
        )

    rows = [
        [Cell(pair[key]) for key in ("agent", "first", "second") if key in pair]
        + [cell(pair, name) for name in names]
        for pair in pairs
    ]
    return ReportTable([*labels, *_titles(names)], rows, len(labels))


def _ratings(scores: Json, agents: Json) -> ReportTable:
    named = [(name, agent["rating"]) for name, agent in agents.items()]
    named += [(f"{ruleset} itself", sides) for ruleset, sides in scores["imbalance"].items()]
    sides = sorted({side for _, ratings in named for side, rating in ratings.items() if rating})
    rows = [[Cell(name), *(figure(ratings.get(side)) for side in sides)] for name, ratings in named]
    return ReportTable(["Agent", *(f"As {side}" for side in sides)], rows if sides else [])


def _totals(agents: Json) -> ReportTable:
    rows = [
        [Cell(name), *(_count(agent[key], "{:,.4f}" if key == "cost" else "{:,.0f}") for key in _TOTALS)]
        for name, agent in agents.items()
    ]
    return ReportTable(["Agent", *_TOTALS.values()], rows)


def _sources(sources: Json) -> ReportTable:
    titles = {
        "model": "Served model",
        "fingerprint": "Fingerprint",
        "server": "Address",
        "format": "Format",
        "code": "Code",
    }
    shown = [key for key in titles if any(entry[key] for entry in sources.values())]
    rows = [
        [
            Cell(agent),
            *(Cell(", ".join(f"{value} ({n:,})" for value, n in entry[key].items())) for key in shown),
        ]
        for agent, entry in sources.items()
    ]
    return ReportTable(["Agent", *(titles[key] for key in shown)], rows, 1 + len(shown))
