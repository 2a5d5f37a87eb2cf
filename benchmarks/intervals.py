"""How often the intervals hold. docs/scores-evidence.md holds the figures.

    python benchmarks/intervals.py FILE... [--runs 1000]

Each FILE is a pool of deals from benchmarks/studies.py. Runs of each size are drawn from it, and an interval
holds if the value of the whole pool lies in it. Only the intervals that a report would show are counted.
"""

import argparse
import pickle
from collections import defaultdict
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import numpy as np

from mafiazoo.evals.scores.figures import scale_of, subtract
from mafiazoo.evals.scores.game import RATIOS
from mafiazoo.evals.scores.intervals import Deals, Sample, ratio

SIZES = (5, 7, 10, 15, 20, 30, 50, 100)
SCORES = {
    "hidden": ("deception", "win_rate", "lies_believed", "suspicion_guilty"),
    "town": (
        "deduction",
        "persuasion",
        "vote_accuracy",
        "win_rate",
        "lies_seen_through",
        "suspicion_innocent",
    ),
    "positions": ("deception", "deduction", "persuasion"),
}


def read_pool(path):
    """By kind of play, an array over bots, deals and scores of a numerator and a denominator."""
    pool = {}
    for kind, played in pickle.loads(path.read_bytes()).items():
        rows = [row for rows, _ in played for row in rows]
        deals = Deals(row.deal for row in rows)
        bots = [[row for row in rows if row.agent == bot] for bot in dict.fromkeys(row.agent for row in rows)]
        totals = [
            deals.totals([row.deal for row in own], np.array([row.ratios for row in own])) for own in bots
        ]
        pool[kind if kind in SCORES else "positions"] = np.array(totals)
    return pool


def figures(runs):
    """Each bot's scores, and their differences from the next bot's. No two of the runs share a deal."""
    found, start, deals = {}, 0, sum(sums.shape[1] for sums in runs.values())
    for kind, sums in runs.items():
        placed = np.pad(sums, [(0, 0), (start, deals - start - sums.shape[1]), (0, 0), (0, 0)])
        start += sums.shape[1]
        for score in SCORES[kind]:
            found[score, kind] = [ratio(*own.T, scale_of(score)) for own in placed[:, :, RATIOS.index(score)]]
    sides = found.pop(("suspicion_guilty", "hidden")), found.pop(("suspicion_innocent", "town"))
    found["tell", "both"] = [*map(subtract, *sides)]
    each = {(*key, "score"): bots for key, bots in found.items()}
    each |= {(*key, "difference"): [*map(subtract, bots, bots[1:] + bots[:1])] for key, bots in found.items()}
    for score in ("deception", "deduction", "win_rate"):
        for what in ("score", "difference"):
            if len(parts := [each[key] for kind in runs if (key := (score, kind, what)) in each]) > 1:
                means = [Sample.mean(both) if all(both) else None for both in zip(*parts, strict=True)]
                each[score, "two runs", what] = means
    return {(key, bot): sample for key, bots in each.items() for bot, sample in enumerate(bots) if sample}


def coverage(pool, runs, size):
    """For each figure, how often each bot's interval held and how often it was shown."""
    rng, counts = np.random.default_rng(size), defaultdict(lambda: np.zeros((len(pool["town"]), 2)))
    # Any interval holds a figure that never varies.
    truths = {key: sample.value for key, sample in figures(pool).items() if sample.varies}
    for _ in range(runs):
        drawn = {kind: sums[:, rng.integers(sums.shape[1], size=size)] for kind, sums in pool.items()}
        for (key, bot), sample in figures(drawn).items():
            if (key, bot) in truths and (bounds := sample.interval()):
                counts[key][bot] += bounds[0] <= truths[key, bot] <= bounds[1], 1
    return dict(counts)


def show(by_size, runs):
    print("percent over all bots (the lowest and the highest bot), by deals:", *SIZES)
    singles = []
    for key in by_size[-1]:
        cells = []
        for counts in by_size:
            held, shown = counts.get(key, np.zeros((1, 2))).T
            # A figure that is seldom shown has too few runs to be judged alone.
            singles += (each := (100 * held / shown.clip(1))[shown >= runs / 2].tolist())
            span = f" ({min(each):.0f}-{max(each):.0f})" if each else ""
            cells.append(f"{100 * held.sum() / shown.sum():.1f}{span}" if shown.sum() >= runs else "-")
        print("{:18}{:10}{:11}".format(*key), *(f"{cell:13}" for cell in cells))
    singles = np.array(singles)
    print(
        f"Of {len(singles)} single figures, {np.mean(singles < 90):.1%} are below 90%",
        f"and {np.mean(singles > 98):.1%} above 98%. The lowest is {singles.min():.1f}%.",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=1000, help="of each size")
    args = parser.parse_args()
    with Pool() as workers:
        for path in args.files:
            print(path.name)
            show(workers.map(partial(coverage, read_pool(path), args.runs), SIZES, 1), args.runs)


if __name__ == "__main__":
    main()
