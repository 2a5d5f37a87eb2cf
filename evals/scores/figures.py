"""From rows to figures with intervals: an agent's scores, its calibration, and differences between agents."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from .bootstrap import Resampling, divide, estimate, rounded, with_doubt
from .game import BINS, COUNTS, RATIOS
from .rows import Floats, Row

FEWEST_DEALS = 6
"""Fewer paired deals than this cannot differ at the 5% level even if one agent is ahead in all."""
RANKED = (
    "win_rate", "deduction", "deception", "persuasion", "vote_accuracy", "lies_believed", "lies_seen_through",
)  # fmt: skip
"""The scores of which more is better."""
Json = dict[str, Any]


class Figures:
    def __init__(self, resampling: Resampling, own: Sequence[str]) -> None:
        self.resampling, self.own = resampling, own

    def of_agent(self, rows: list[Row]) -> Json:
        counts = dict(zip(COUNTS, np.sum([row.counts for row in rows], axis=0).tolist(), strict=True))
        return {
            **self.scores(rows),
            **{name: rounded(n) if name in ("cost", "seconds") else round(n) for name, n in counts.items()},
            "without_faults": self.scores([row for row in rows if row.clean]),
            "by_side": self._split(rows, lambda row: row.side),
            "by_role": self._split(rows, lambda row: row.role),
            "calibration": self._calibration(rows),
        }

    def scores(self, rows: list[Row]) -> Json:
        draws, deals = self._draws(rows)
        scores = {name: estimate(draws[name], len(deals[name])) for name in draws}
        scores["win_rate"] = with_doubt(scores["win_rate"], len(deals["win_rate"]))
        measured = {name: len(deals[name]) for name in draws}
        return {**scores, "games": len({row.file for row in rows}), "deals": measured}

    def differences(self, agents: dict[str, list[Row]]) -> list[Json]:
        """For each two agents, the first less the second, over the deals that both have played."""
        played = {name: {row.deal for row in rows} for name, rows in agents.items()}
        whole = {name: self._draws(rows) for name, rows in agents.items()}
        differences: list[Json] = []
        for pair in combinations(agents, 2):
            shared = played[pair[0]] & played[pair[1]]
            (first, deals), (second, others) = (
                whole[name]
                if played[name] == shared
                else self._draws([r for r in agents[name] if r.deal in shared])
                for name in pair
            )
            scores = {
                name: difference(first[name] - second[name], min(len(deals[name]), len(others[name])))
                for name in first
            }
            differences.append({"first": pair[0], "second": pair[1], "deals": len(shared), "scores": scores})
        return differences

    def _draws(self, rows: list[Row]) -> tuple[dict[str, Floats], dict[str, set[str]]]:
        """Each score in the run and in each resample, and the deals in which it could be measured."""
        names = (*RATIOS, *self.own)
        values = np.array([row.ratios for row in rows]).reshape(len(rows), len(names), 2)
        sums = self.resampling.sums([row.deal for row in rows], values)
        draws = dict(zip(names, divide(sums[..., 0], sums[..., 1]).T, strict=True))
        deals = {
            name: {rows[index].deal for index in np.flatnonzero(values[:, column, 1]).tolist()}
            for column, name in enumerate(names)
        }
        draws["tell"] = draws["suspicion_guilty"] - draws["suspicion_innocent"]
        deals["tell"] = min(deals["suspicion_guilty"], deals["suspicion_innocent"], key=len)
        return draws, deals

    def _split(self, rows: list[Row], key: Callable[[Row], str]) -> Json:
        groups: dict[str, list[Row]] = {}
        for row in rows:
            groups.setdefault(key(row), []).append(row)
        return {name: self.scores(groups[name]) for name in sorted(groups)}

    def _calibration(self, rows: list[Row]) -> list[Json]:
        values = np.array([row.calibration for row in rows])
        sums = self.resampling.sums([row.deal for row in rows], values)
        return [
            {
                "from": index / BINS,
                "to": (index + 1) / BINS,
                "count": round(sums[0, index, 0]),
                "stated": rounded(sums[0, index, 1] / sums[0, index, 0]),
                "observed": estimate(
                    divide(sums[:, index, 2], sums[:, index, 0]),
                    len({row.deal for row in rows if row.calibration[index, 0]}),
                ),
            }
            for index in range(BINS)
            if sums[0, index, 0]
        ]


def difference(draws: Floats, deals: int) -> Json | None:
    found = estimate(draws, deals)
    return found and {**found, "tied": deals < FEWEST_DEALS or found["low"] <= 0 <= found["high"]}


def rankings(agents: Json, differences: list[Json], names: Sequence[str]) -> Json:
    """For each score, the agents from the highest down. A rank is 1 more than the number clearly above."""
    ranked: Json = {}
    for name in names:
        order = sorted(
            (a for a in agents if agents[a][name]), key=lambda agent: -agents[agent][name]["value"]
        )
        above = {
            (pair["first"], pair["second"])[:: 1 if found["value"] > 0 else -1]
            for pair in differences
            if (found := pair["scores"][name]) and not found["tied"]
        }
        ranked[name] = [
            {
                "agent": agent,
                "rank": 1 + sum((other, agent) in above for other in order),
                "tied_with": [o for o in order if o != agent and not {(o, agent), (agent, o)} & above],
            }
            for agent in order
        ]
    return ranked
