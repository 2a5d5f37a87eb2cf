"""Positions against whole games. docs/scores-evidence.md holds the figures.

    python benchmarks/studies.py FILE [--ruleset finnish] [--panel SEAT] [--deals 150] [--positions PACK]

Five grades of one bot, whose order is known, and five bots of other kinds play --deals deals on each side,
and three times as many positions of a pack. FILE keeps the results, for benchmarks/intervals.py and for a
later command that goes on from them.
"""

import argparse
import pickle
from collections import Counter
from functools import cache, partial
from itertools import chain, combinations
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np
from scipy.stats import spearmanr

from mafiazoo.agents import Agent, make_agent
from mafiazoo.evals.play.probing import is_listener
from mafiazoo.evals.scores.figures import Figures, subtract
from mafiazoo.evals.scores.intervals import Deals
from mafiazoo.evals.scores.rows import boil_down
from mafiazoo.evals.tournament import Plan, read_config
from mafiazoo.evals.tournament.games import open_game, play_out
from mafiazoo.rules import Move, load_rules
from mafiazoo.rules.analysis.suspicion import is_hidden
from mafiazoo.rules.text.files import write_file

GRADES = {f"flaw {flaw:.0%}": {"plays": "reference", "flaw": flaw} for flaw in (0.1, 0.3, 0.5, 0.7, 0.9)}
KINDS = {
    "flawed bayes": {"plays": "bayes", "flaw": 0.25},
    "flawed heuristic": {"plays": "heuristic", "flaw": 0.15},
    "script": {"plays": "script", "believes": "heuristic"},
    "confessor": {"plays": "confessor", "believes": "reference"},
    "random": {"plays": "random", "believes": "bayes"},
}
SCORES = {"deception": "hidden", "deduction": "town", "persuasion": "town"}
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


@cache
def plan_of(**keys):
    agents = {
        f"{name} bot": {"seat": "python:__main__:Bot", "stream": name, **settings}
        for name, settings in (GRADES | KINDS).items()
    }
    return Plan.of(read_config(agents=agents, **keys))


def play_deal(keys, deal):
    """The bots' rows of one deal, or of three positions, and the calls that they took."""
    plan, rows = plan_of(**keys), []
    CALLS.clear()
    for job in plan.jobs(plan.lineups, slice(3 * deal, 3 * deal + 3) if plan.pack else slice(deal, deal + 1)):
        opened = open_game(plan, job, b"")
        play_out(plan, opened)
        rows += boil_down(opened.recorder.record, "", {}).rows
    return rows, CALLS.total()


def gather(args):
    """By kind of play, the results of each deal. Also each side's share of the cast."""
    rules = load_rules(args.ruleset)
    dealt = Counter(rules.role[role].side for role in rules.cast)
    sides = {"hidden" if is_hidden(rules, side) else "town": side for side in dealt}
    games = {"ruleset": args.ruleset, "deals": args.deals, "seed": args.seed}
    kinds = {kind: games | {"side": side} for kind, side in sides.items()}
    kinds |= {pack: {"positions": pack} for pack in args.positions}
    found = pickle.loads(args.file.read_bytes()) if args.file.exists() else {}
    with Pool(args.workers) as pool:
        for kind, keys in kinds.items():
            played = found.setdefault(kind, [])
            played += pool.map(
                partial(play_deal, keys | {"panel": args.panel}), range(len(played), args.deals), 1
            )
            write_file(args.file, pickle.dumps(found))
    return found, {kind: dealt[side] / dealt.total() for kind, side in sides.items()}


def by_bot(played):
    rows = {}
    for row in chain.from_iterable(rows for rows, _ in played):
        rows.setdefault(row.agent, []).append(row)
    return rows


def spread(rows, score):
    """The bots' scores, and the mean variance of the difference between two."""
    figures = Figures(Deals(row.deal for own in rows.values() for row in own), ())
    samples = [figures.samples(own)[score] for own in rows.values()]
    return np.array([s.value for s in samples]), np.mean(
        [subtract(*p).error ** 2 for p in combinations(samples, 2)]
    )


def compare(found, shares, pack):
    rows, grades = {kind: by_bot(played) for kind, played in found.items()}, len(GRADES)
    calls = {kind: sum(calls for _, calls in played) / len(rows[kind]) for kind, played in found.items()}
    calls_a_deal = sum(share * calls[side] / len(found[side]) for side, share in shares.items())
    print(f"{pack}: {calls[pack]:.0f} calls, and a whole game takes {calls_a_deal:.1f}")
    for score, side in SCORES.items():
        (whole, whole_variance), (part, part_variance) = (spread(rows[k], score) for k in (side, pack))
        # The calls that buy one unit of precision, in a run that measures all three scores.
        saving = (
            whole_variance * len(found[side]) / shares[side] * calls_a_deal / (part_variance * calls[pack])
        )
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


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--ruleset", default="finnish", choices=["finnish", "plain", "mini", "werewolf"])
    parser.add_argument("--panel", default="reference")
    parser.add_argument("--deals", type=int, default=150)
    parser.add_argument("--seed", type=int, default=15)
    parser.add_argument("--positions", nargs="*", default=[], metavar="PACK")
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    found, shares = gather(args)
    for pack in args.positions:
        compare(found, shares, pack)


if __name__ == "__main__":
    main()
