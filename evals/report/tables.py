"""The report's tables, as text cells."""

import json
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

Json = dict[str, Any]
TITLES = {
    "win_rate": "Win rate",
    "deduction": "Deduction",
    "deception": "Deception",
    "vote_accuracy": "Vote accuracy",
    "tell": "Tell",
    "lie_rate": "Lie rate",
    "mistake_rate": "Mistake rate",
    "lies_believed": "Its lies believed",
    "lies_seen_through": "Lies seen through",
}
HEADLINE = ("win_rate", "deduction", "deception", "vote_accuracy")
_SHARES = {"win_rate", "lie_rate", "mistake_rate", "lies_believed", "lies_seen_through"}


class Cell(NamedTuple):
    text: str
    interval: str = ""
    note: str = ""


class Table(NamedTuple):
    """The first `labels` columns hold names, and the others figures."""

    columns: list[str]
    rows: list[list[Cell]]
    labels: int = 1


def order(scores: Json) -> list[str]:
    """The agents by win rate."""
    ranked = [place["agent"] for place in scores["rankings"]["win_rate"]]
    return list(dict.fromkeys([*ranked, *scores["agents"]]))


def figure(estimate: Json | None, name: str = "", note: str = "") -> Cell:
    if not estimate:
        return Cell("\u2013")
    form = "{:.1%}" if name in _SHARES else "{:+.3f}"
    value, low, high = (form.format(estimate[key]).replace("-", "\u2212") for key in ("value", "low", "high"))
    return Cell(value, f"{low} to {high}", note)


def build_all(scores: Json) -> dict[str, Table]:
    agents = [(name, scores["agents"][name]) for name in order(scores)]
    headline = (*HEADLINE, *scores["own_scores"])
    talk = [name for name in TITLES if name not in HEADLINE]

    def split(key: str) -> list[tuple[list[str], Json]]:
        groups = sorted({group for _, agent in agents for group in agent[key]})
        return [
            ([group, name], agent[key][group])
            for group in groups
            for name, agent in agents
            if group in agent[key]
        ]

    return {
        "leaderboard": _leaderboard(scores, headline),
        "differences": _differences(scores, headline),
        "by_side": _scores(["Side", "Agent"], split("by_side"), headline),
        "by_role": _scores(["Role", "Agent"], split("by_role"), headline),
        "ratings": _ratings(scores, agents),
        "talk": _scores(["Agent"], [([name], agent) for name, agent in agents], talk),
        "faults": _faults(agents),
        "without_faults": _scores(
            ["Agent"], [([name], agent["without_faults"]) for name, agent in agents], (*headline, *talk)
        ),
    }


def settings(run: Json) -> list[tuple[str, str]]:
    """A run's settings, with one line for each agent."""
    lines = [(key, value) for key, value in run.items() if key not in ("panel", "agents", "host")]
    seats = [("panel", seat) for seat in run.get("panel", ())] + [("host", run.get("host"))]
    seats += [("agent", seat) for seat in run.get("agents", {}).values()]
    lines += [
        (what, {k: v for k, v in seat.items() if k != "decisive" and v}) for what, seat in seats if seat
    ]
    return [(key, json.dumps(value, ensure_ascii=False)) for key, value in lines]


def _titles(names: Iterable[str]) -> list[str]:
    return [TITLES.get(name, name) for name in names]


def _scores(labels: list[str], rows: list[tuple[list[str], Json]], names: Iterable[str]) -> Table:
    names = list(names)
    cells = [
        [*map(Cell, heads), Cell(f"{found['games']:,}"), *(figure(found[name], name) for name in names)]
        for heads, found in rows
    ]
    return Table([*labels, "Games", *_titles(names)], cells, len(labels))


def _leaderboard(scores: Json, names: tuple[str, ...]) -> Table:
    def rank(agent: str, name: str) -> str:
        for place in scores["rankings"].get(name, ()):
            if place["agent"] == agent and len(scores["rankings"][name]) > 1:
                return f"rank {place['rank']}" + ", tied" * bool(place["tied_with"])
        return ""

    rows = [
        [Cell(agent), Cell(f"{found['games']:,}"), *(figure(found[n], n, rank(agent, n)) for n in names)]
        for agent in order(scores)
        for found in [scores["agents"][agent]]
    ]
    return Table(["Agent", "Games", *_titles(names)], rows)


def _differences(scores: Json, names: tuple[str, ...]) -> Table:
    def cell(found: Json | None, name: str) -> Cell:
        return figure(found, name, "tied" if found and found["tied"] else "")

    rows = [
        [Cell(pair["first"]), Cell(pair["second"]), Cell(f"{pair['deals']:,}")]
        + [cell(pair["scores"][name], name) for name in names]
        for pair in scores["differences"]
    ]
    return Table(["First", "Second", "Deals", *_titles(names)], rows, 2)


def _ratings(scores: Json, agents: list[tuple[str, Json]]) -> Table:
    named = [(name, agent["rating"]) for name, agent in agents]
    named += [(f"{ruleset} itself", sides) for ruleset, sides in scores["imbalance"].items()]
    sides = sorted({side for _, ratings in named for side, rating in ratings.items() if rating})
    rows = [[Cell(name), *(figure(ratings.get(side)) for side in sides)] for name, ratings in named]
    return Table(["Agent", *(f"As {side}" for side in sides)], rows if sides else [])


def _faults(agents: list[tuple[str, Json]]) -> Table:
    count: Callable[[float], str] = "{:,.0f}".format
    columns: dict[str, tuple[str, Callable[[float], str]]] = {
        "faults": ("Faults", count),
        "faults_witnessed": ("Witnessed", count),
        "transport_failures": ("Transport failures", count),
        "calls": ("Calls", count),
        "prompt_tokens": ("Tokens in", count),
        "completion_tokens": ("Tokens out", count),
        "cost": ("Cost", "{:,.4f}".format),
        "seconds": ("Seconds", count),
    }
    rows = [
        [Cell(name), *(Cell(show(agent[key])) for key, (_, show) in columns.items())]
        for name, agent in agents
    ]
    return Table(["Agent", *(title for title, _ in columns.values())], rows)
