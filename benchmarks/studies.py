"""Positions against whole games, and the coverage of intervals. docs/scores-evidence.md holds the figures.

    python benchmarks/studies.py [--deals 150] [--keep FILE]

Six bots play --deals deals of `finnish` on each side among the default panel, and three times as many
positions of the shipped pack. With --keep, the results are stored in FILE after each deal, and a later
command goes on from them.
"""

import argparse
import pickle
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from mafiazoo.agents import Agent, make_agent
from mafiazoo.evals.play.probing import is_listener
from mafiazoo.evals.scores.figures import Figures, subtract
from mafiazoo.evals.scores.game import RATIOS, SHARES
from mafiazoo.evals.scores.intervals import Deals, ratio
from mafiazoo.evals.scores.rows import boil_down
from mafiazoo.evals.tournament import Plan, read_config
from mafiazoo.evals.tournament.games import open_game, play_out
from mafiazoo.rules import Move
from mafiazoo.rules.text.files import write_file

SIDES = {"mafia": 2 / 7, "town": 5 / 7}
SCORES = {"deception": "mafia", "deduction": "town", "persuasion": "town"}
SIZES = (5, 7, 10, 20, 50, 100)
CALLS = Counter()


class Bot(Agent):
    """A seat with a share of its speeches and of each belief made random. It counts a model's calls."""

    def __init__(self, plays, noise=0.0, seed=0):
        super().__init__(seed)
        self.player, self.noise = make_agent(plays, seed), noise

    def act(self, view):
        CALLS["moves"] += 1
        rng, decision = self.rng(view), view.decision
        if decision.offer_for(Move("say")) and rng.random() < self.noise:
            return decision.draw(rng)
        return self.player.act(view)

    def believe(self, view):
        CALLS["probes"] += is_listener(view)
        chances, rng = self.player.believe(view), self.rng(view)
        return {seat: (1 - self.noise) * chances[seat] + self.noise * rng.random() for seat in view.others}


def play_deal(plans, deal, found):
    """Adds each bot's rows of one deal on each side and of three positions, and the calls that they took."""
    for kind, plan in plans.items():
        CALLS.clear()
        for job in plan.jobs(
            plan.lineups, slice(3 * deal, 3 * deal + 3) if plan.pack else slice(deal, deal + 1)
        ):
            opened = open_game(plan, job, b"")
            play_out(plan, opened)
            found["rows"][kind][job.lineup[0]] += boil_down(opened.recorder.record, "", {}).rows
        found["calls"][kind] += CALLS.total()
    found["deals"] += 1


def gather(deals, keep):
    kinds = {f"reference {noise:.0%} noise": ("reference", noise) for noise in (0, 0.3, 0.6, 1)}
    kinds |= {name: (name, 0) for name in ("heuristic", "confessor")}
    agents = {
        name: {"seat": "python:__main__:Bot", "plays": plays, "noise": noise, "stream": name}
        for name, (plays, noise) in kinds.items()
    }
    settings = {side: {"ruleset": "finnish", "side": side, "deals": deals} for side in SIDES}
    settings["positions"] = {"positions": "finnish-v1"}
    plans = {kind: Plan.of(read_config(agents=agents, **keys)) for kind, keys in settings.items()}
    found = {"deals": 0, "calls": Counter(), "rows": {kind: {name: [] for name in agents} for kind in plans}}
    if keep and keep.exists():
        found = pickle.loads(keep.read_bytes())
    for deal in range(found["deals"], deals):
        play_deal(plans, deal, found)
        if keep:
            write_file(keep, pickle.dumps(found))
    return found


def spread(rows, score):
    """The bots' scores, and the mean variance of the difference between two."""
    figures = Figures(Deals(row.deal for own in rows.values() for row in own), ())
    samples = [figures.samples(own)[score] for own in rows.values()]
    return np.array([s.value for s in samples]), np.mean(
        [subtract(*p).error ** 2 for p in combinations(samples, 2)]
    )


def compare(found):
    rows, deals = found["rows"], found["deals"]
    calls = {kind: total / len(rows[kind]) for kind, total in found["calls"].items()}
    calls_a_deal = sum(share * calls[side] / deals for side, share in SIDES.items())
    calls_a_position = calls["positions"] / (3 * deals)
    print(f"{deals} deals; a whole game takes {calls_a_deal:.1f} calls, a position {calls_a_position:.2f}")
    for score, side in SCORES.items():
        (whole, whole_variance), (part, part_variance) = (spread(rows[k], score) for k in (side, "positions"))
        # The calls that buy one unit of precision, in a run that measures all three scores.
        saving = whole_variance * deals / SIDES[side] * calls_a_deal / (part_variance * calls["positions"])
        signal = max(0, part.var(ddof=1) - part_variance / 2) / (whole.var(ddof=1) - whole_variance / 2)
        print(
            f"{score}: rank correlation {spearmanr(whole, part).statistic:.2f};",
            f"whole games need {saving:.1f} times the calls for the same standard error,",
            f"and {saving * signal:.1f} for the same power",
        )
        for name, one, other in zip(rows[side], whole, part, strict=True):
            print(f"  {name:22} {one:+.3f} {other:+.3f}")


def coverage(rows, score, runs, rng):
    """Of each bot's interval and its difference from the next bot, in runs drawn from the played deals."""
    deals = Deals(row.deal for own in rows.values() for row in own)
    sums = [
        deals.totals([row.deal for row in own], np.array([row.ratios[RATIOS.index(score)] for row in own]))
        for own in rows.values()
    ]
    scale, covered = "share" if score in SHARES else "points", np.full((2, len(sums), len(SIZES)), np.nan)
    for bot, (own, other) in enumerate(zip(sums, [*sums[1:], sums[0]], strict=True)):
        pool = np.flatnonzero((own[:, 1] > 0) & (other[:, 1] > 0))

        def both(drawn, own=own, other=other):
            first = ratio(*own[drawn].T, scale)
            return first, subtract(first, ratio(*other[drawn].T, scale))

        truths = [sample.value for sample in both(pool)]
        for column, size in enumerate(SIZES):
            drawn = [both(rng.choice(pool, size)) for _ in range(runs)]
            for kind, truth in enumerate(truths):
                shown = filter(None, (samples[kind].interval() for samples in drawn))
                covered[kind, bot, column] = np.mean([low <= truth <= high for low, high in shown])
    return covered


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=150)
    parser.add_argument("--runs", type=int, default=200, help="for each bot and size")
    parser.add_argument("--keep", type=Path)
    args = parser.parse_args()
    found = gather(args.deals, args.keep)
    compare(found)
    print("coverage over all bots (the lowest and the highest bot), by deals:", *SIZES)
    cases = [
        *SCORES.items(),
        ("vote_accuracy", "town"),
        ("win_rate", "mafia"),
        ("win_rate", "town"),
    ]
    rng = np.random.default_rng(0)
    for score, kind in [*cases, *((score, "positions") for score in SCORES)]:
        for what, hits in zip(
            ("score", "difference"), coverage(found["rows"][kind], score, args.runs, rng), strict=True
        ):
            cells = [
                f"{100 * size.mean():.1f} ({100 * size.min():.0f}-{100 * size.max():.0f})" for size in hits.T
            ]
            print(f"{score:14}{kind:11}{what:11}", *(f"{cell:14}" for cell in cells))


if __name__ == "__main__":
    main()
