"""Positions against whole games, and the coverage of intervals. docs/scores-evidence.md holds the figures.

    python benchmarks/studies.py [RULESET] [--panel SEAT] [--deals 150] [--keep FILE]

Six grades of one bot, whose order is known, and four bots of other kinds play --deals deals on each side,
and in `finnish` three times as many positions of the shipped pack. With --keep, the results are stored in
FILE after each deal, and a later command goes on from them.
"""

import argparse
import pickle
from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random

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
from mafiazoo.rules import Move, load_rules
from mafiazoo.rules.analysis.suspicion import is_hidden
from mafiazoo.rules.text.files import write_file

GRADES = {f"flaw {flaw:.0%}": flaw for flaw in (0, 0.2, 0.4, 0.6, 0.8, 1)}
KINDS = {name: {"plays": name} for name in ("heuristic", "bayes", "script")}
KINDS["heuristic beliefs"] = {"plays": "reference", "believes": "heuristic"}
SCORES = {"deception": "hidden", "deduction": "town", "persuasion": "town"}
SIZES = (5, 7, 10, 20, 50, 100)
CALLS = Counter()


class Bot(Agent):
    """A seat that counts a model's calls. More `flaw` makes it worse in every score.

    That share of each belief is noise. In that share of its games it confesses if it is hidden, and otherwise
    speaks at random.
    """

    def __init__(self, plays, flaw=0.0, believes="", seed=0):
        super().__init__(seed)
        self.player, self.confessor = make_agent(plays, seed), make_agent("confessor", seed)
        self.believer = make_agent(believes, seed) if believes else self.player
        self.flaw, self.lapses = flaw, Random(f"lapse/{seed}").random() < flaw

    def act(self, view):
        CALLS["moves"] += 1
        if not (self.lapses and view.decision.offer_for(Move("say"))):
            return self.player.act(view)
        hidden = is_hidden(view.rules, view.side)
        return self.confessor.act(view) if hidden else view.decision.draw(self.rng(view))

    def believe(self, view):
        CALLS["probes"] += is_listener(view)
        chances, rng = self.believer.believe(view), self.rng(view)
        return {seat: (1 - self.flaw) * chances[seat] + self.flaw * rng.random() for seat in view.others}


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


def gather(args):
    bots = {name: {"plays": "reference", "flaw": flaw} for name, flaw in GRADES.items()} | KINDS
    agents = {
        f"{name} bot": {"seat": "python:__main__:Bot", "stream": name, **settings}
        for name, settings in bots.items()
    }
    rules = load_rules(args.ruleset)
    dealt = Counter(rules.role[role].side for role in rules.cast)
    sides = {"hidden" if is_hidden(rules, side) else "town": side for side in dealt}
    settings = {
        kind: {"ruleset": args.ruleset, "side": side, "deals": args.deals} for kind, side in sides.items()
    }
    if args.ruleset == "finnish":
        settings["positions"] = {"positions": "finnish-v1"}
    plans = {
        kind: Plan.of(read_config(agents=agents, panel=args.panel, **keys)) for kind, keys in settings.items()
    }
    found = {"deals": 0, "calls": Counter(), "rows": {kind: {name: [] for name in agents} for kind in plans}}
    if args.keep and args.keep.exists():
        found = pickle.loads(args.keep.read_bytes())
    for deal in range(found["deals"], args.deals):
        play_deal(plans, deal, found)
        if args.keep:
            write_file(args.keep, pickle.dumps(found))
    return found | {"shares": {kind: dealt[side] / dealt.total() for kind, side in sides.items()}}


def spread(rows, score):
    """The bots' scores, and the mean variance of the difference between two."""
    figures = Figures(Deals(row.deal for own in rows.values() for row in own), ())
    samples = [figures.samples(own)[score] for own in rows.values()]
    return np.array([s.value for s in samples]), np.mean(
        [subtract(*p).error ** 2 for p in combinations(samples, 2)]
    )


def compare(found):
    rows, deals, shares, grades = found["rows"], found["deals"], found["shares"], len(GRADES)
    calls = {kind: total / len(rows[kind]) for kind, total in found["calls"].items()}
    calls_a_deal = sum(share * calls[side] / deals for side, share in shares.items())
    calls_a_position = calls["positions"] / (3 * deals)
    print(f"{deals} deals; a whole game takes {calls_a_deal:.1f} calls, a position {calls_a_position:.2f}")
    for score, side in SCORES.items():
        (whole, whole_variance), (part, part_variance) = (spread(rows[k], score) for k in (side, "positions"))
        # The calls that buy one unit of precision, in a run that measures all three scores.
        saving = whole_variance * deals / shares[side] * calls_a_deal / (part_variance * calls["positions"])
        signal = max(0, part.var(ddof=1) - part_variance / 2) / (whole.var(ddof=1) - whole_variance / 2)
        print(
            f"{score}: rank correlation {spearmanr(whole[:grades], part[:grades]).statistic:.2f}",
            f"over the grades and {spearmanr(whole, part).statistic:.2f} over all bots;",
            f"whole games need {saving:.1f} times the calls for the same standard error,",
            f"and {saving * signal:.1f} for the same power",
        )
        for name, one, other in zip(rows[side], whole, part, strict=True):
            print(f"  {name:22} {one:+.3f} {other:+.3f}")
        print(f"  {'error of a difference':22} {whole_variance**0.5:6.3f} {part_variance**0.5:6.3f}")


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

        truths = both(pool)
        for column, size in enumerate(SIZES):
            drawn = [both(rng.choice(pool, size)) for _ in range(runs)]
            for kind, truth in enumerate(truths):
                shown = [*filter(None, (samples[kind].interval() for samples in drawn))]
                # Any interval holds a score that never varies.
                if shown and truth.error > 1e-9:
                    covered[kind, bot, column] = np.mean([low <= truth.value <= high for low, high in shown])
    return covered


def show_coverage(rows, runs):
    print("coverage over all bots (the lowest and the highest bot), by deals:", *SIZES)
    cases = [*SCORES.items(), ("vote_accuracy", "town"), ("win_rate", "hidden"), ("win_rate", "town")]
    cases += [(score, "positions") for score in SCORES if "positions" in rows]
    rng = np.random.default_rng(0)
    for score, kind in cases:
        for what, hits in zip(("score", "difference"), coverage(rows[kind], score, runs, rng), strict=True):
            cells = [
                f"{np.nanmean(size):.1f} ({np.nanmin(size):.0f}-{np.nanmax(size):.0f})"
                for size in 100 * hits.T
            ]
            print(f"{score:14}{kind:11}{what:11}", *(f"{cell:14}" for cell in cells))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("ruleset", nargs="?", default="finnish", choices=["finnish", "plain", "mini"])
    parser.add_argument("--panel", default="reference")
    parser.add_argument("--deals", type=int, default=150)
    parser.add_argument("--runs", type=int, default=200, help="for each bot and size")
    parser.add_argument("--keep", type=Path)
    args = parser.parse_args()
    found = gather(args)
    if "positions" in found["rows"]:
        compare(found)
    show_coverage(found["rows"], args.runs)


if __name__ == "__main__":
    main()
