"""One bot against another on paired deals, side by side.

    python benchmarks/bots.py finnish --deals 1000 [--bot heuristic --against random --panel heuristic]

Each deal is played twice for each side: once with the bot in all of that side's seats, and once with
its rival there. The panel fills the other seats. The interval is a 95% bootstrap over deals.
"""

import argparse

import numpy as np

from mafiazoo.evals.play.simulation import paired_wins
from mafiazoo.rules import load_rules


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rulesets", nargs="+")
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--bot", default="heuristic")
    parser.add_argument("--against", default="random")
    parser.add_argument("--panel", default="heuristic")
    parser.add_argument("--sides", nargs="*", help="by default every side that is dealt")
    args = parser.parse_args()
    rng = np.random.default_rng(0)
    for name in args.rulesets:
        rules = load_rules(name)
        dealt = [side for side in rules.side if any(rules.role[role].side == side for role in rules.cast)]
        for side in args.sides or dealt:
            wins = np.array(paired_wins(rules, side, (args.bot, args.against), args.panel, args.deals))
            gain = wins[:, 0] - wins[:, 1]
            low, high = np.percentile(rng.choice(gain, (2000, len(gain))).mean(axis=1), [2.5, 97.5])
            print(
                f"{name} {side}: {args.bot} {wins[:, 0].mean():.1%}, {args.against} {wins[:, 1].mean():.1%},"
                f" difference {gain.mean():+.1%} ({low:+.1%} to {high:+.1%})",
                flush=True,
            )


if __name__ == "__main__":
    main()
