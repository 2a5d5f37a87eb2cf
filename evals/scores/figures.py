"""From rows to figures with intervals: an agent's scores, its calibration, and differences between agents."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from math import inf
from typing import Any

import numpy as np

from .game import BINS, COUNTS, RATIOS, SHARES
from .intervals import Deals, Estimate, Sample, Scale, clear_differences, ratio, rounded
from .rows import Row

RANKED = (
    "win_rate", "deduction", "deception", "persuasion", "vote_accuracy", "lies_believed", "lies_seen_through",
)  # fmt: skip
"""The scores of which more is better."""
MOST_FAULTS = 0.2
"""An agent with a larger share of unusable replies is not ranked: its scores are mostly the fallback's."""
Json = dict[str, Any]
Samples = dict[str, Sample | None]


class Figures:
    def __init__(self, deals: Deals, own: Sequence[str]) -> None:
        self.deals, self.own = deals, own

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
        return sheet(self.samples(rows), len({row.file for row in rows}))

    def samples(self, rows: list[Row]) -> Samples:
        names = (*RATIOS, *self.own)
        values = np.array([row.ratios for row in rows]).reshape(len(rows), len(names), 2)
        totals = self.deals.totals([row.deal for row in rows], values)
        found = {
            name: ratio(totals[:, n, 0], totals[:, n, 1], scale_of(name)) for n, name in enumerate(names)
        }
        return found | {"tell": subtract(found["suspicion_guilty"], found["suspicion_innocent"])}

    def paired(self, first: list[Row], second: list[Row]) -> tuple[int, Samples]:
        """How many deals both have played, and over those each score of the first less the second's."""
        shared = {row.deal for row in first} & {row.deal for row in second}
        one, other = (self.samples([row for row in rows if row.deal in shared]) for rows in (first, second))
        return len(shared), {name: subtract(one[name], other[name]) for name in one}

    def _split(self, rows: list[Row], key: Callable[[Row], str]) -> Json:
        groups: dict[str, list[Row]] = {}
        for row in rows:
            groups.setdefault(key(row), []).append(row)
        return {name: self.scores(groups[name]) for name in sorted(groups)}

    def _calibration(self, rows: list[Row]) -> list[Json]:
        totals = self.deals.totals([row.deal for row in rows], np.array([row.calibration for row in rows]))
        return [
            {
                "from": index / BINS,
                "to": (index + 1) / BINS,
                "count": round(count.sum()),
                "stated": rounded(stated.sum() / count.sum()),
                "observed": observed.estimate(0, 1),
            }
            for index, (count, stated, hidden) in enumerate(totals.transpose(1, 2, 0))
            if (observed := ratio(hidden, count, "share"))
        ]


def sheet(samples: Samples, games: int) -> Json:
    """Each score's estimate, and the size of the sample behind it."""
    scores = {name: sample and _estimate(name, sample) for name, sample in samples.items()}
    deals = {name: _size(sample) for name, sample in samples.items()}
    return {**scores, "games": games, "deals": deals}


def subtract(first: Sample | None, second: Sample | None) -> Sample | None:
    return first and second and Sample.sum([(1, first), (-1, second)])


def differences(pairs: Mapping[tuple[str, str], tuple[int, Samples]]) -> list[Json]:
    """The pairs' differences. Each score's ties are corrected for the number of pairs that it compares."""
    listed: list[Json] = [
        {
            "first": first,
            "second": second,
            "deals": deals,
            "scores": dict.fromkeys(samples),
            "measured": {name: _size(sample) for name, sample in samples.items()},
        }
        for (first, second), (deals, samples) in pairs.items()
    ]
    for name in listed[0]["scores"] if listed else ():
        found = [
            (pair, s) for pair, (_, both) in zip(listed, pairs.values(), strict=True) if (s := both[name])
        ]
        bounds = (-1, 1) if name in SHARES else ()
        for (pair, sample), clear in zip(found, clear_differences([s for _, s in found]), strict=True):
            pair["scores"][name] = {**sample.estimate(*bounds), "tied": not clear}
    return listed


def unranked(agents: Json) -> list[str]:
    shares = {name: agent["fault_share"] for name, agent in agents.items()}
    return [name for name, share in shares.items() if share and share["value"] > MOST_FAULTS]


def rankings(agents: Json, pairs: list[Json], names: Iterable[str], left_out: Collection[str]) -> Json:
    """For each score, the agents from the highest down. A rank is 1 more than the number clearly above."""
    ranked: Json = {}
    for name in names:
        values = {agent: held[name]["value"] for agent, held in agents.items() if held[name]}
        order = sorted((agent for agent in values if agent not in left_out), key=lambda agent: -values[agent])
        above = {
            (pair["first"], pair["second"])[:: 1 if found["value"] > 0 else -1]
            for pair in pairs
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


def _size(sample: Sample | None) -> int:
    return sample.deals if sample else 0


def scale_of(name: str) -> Scale:
    if name == "vote_accuracy":
        return "ballots"
    return "share" if name in SHARES else "points" if name in RATIOS and "_per_" not in name else "open"


def _estimate(name: str, sample: Sample) -> Estimate:
    least = 0 if name in SHARES or (name in RATIOS and "_per_" in name) else -inf
    return sample.estimate(least, 1 if name in (*SHARES, "deduction", "detectability") else inf)
