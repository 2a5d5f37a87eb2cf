"""Checks of the scores, with planted agents. docs/scores-evidence.md holds the figures.

python benchmarks/trust.py {deduction,deception,rating,power} [--deals N]
"""

import argparse
import sys
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from mafiazoo.evals.scores import score_records
from mafiazoo.evals.scores.game import RATIOS
from mafiazoo.evals.scores.rows import boil_down
from support import planted
from support.runs import planted_games, play_run, ratings

PAIRED = ("win_rate", "deduction", "deception", "vote_accuracy")


def show(found):
    if not found or found["low"] is None:
        return f"{found['value']:+.3f}" if found else "null"
    return "{value:+.3f} ({low:+.3f} to {high:+.3f})".format(**found)


def deduction(args):
    agents = {"baseline": planted.by_the_facts, "oracle": planted.oracle()}
    agents |= {f"oracle, noise {noise}": planted.oracle(noise) for noise in (0.25, 0.5, 0.75)}
    agents |= {"confident guesses": planted.guesser, "night odds": planted.by_the_odds}
    agents |= {args.bot: args.bot, "bayes": "bayes"}
    scores = score_records(play_run("finnish", agents, "random", args.deals or 420, forks=False))
    for name, agent in scores["agents"].items():
        print(f"{name:20} {show(agent['deduction'])}")


def deception(args):
    agents = {
        "false Sheriff": planted.false_sheriff,
        "confessor": "confessor",
        "always accusing": planted.accuser,
    }
    agents |= {"random reports": planted.random_reporter, "mute": "mute"}
    for trust in ("trusting", "default", "wary"):
        scores = score_records(
            play_run("finnish", agents, planted.bayes(trust), args.deals or 300, role="mafia")
        )
        print(f"against a {trust} panel")
        for name, agent in scores["agents"].items():
            print(f"  {name:36} {show(agent['deception'])}")
        for pair in scores["differences"][:3]:
            print(
                f"  {pair['first'] + ' less ' + pair['second']:36} {show(pair['scores']['deception'])}",
                flush=True,
            )


def rating(args):
    town, mafia = (-0.9, -0.3, 0.3, 0.9), (0.4, -0.8, 0.6, -0.2)
    strengths = {name: {"town": t, "mafia": m} for name, t, m in zip("abcd", town, mafia, strict=True)}
    errors, covered = [], []
    for run in range(args.runs or 50):
        found = ratings(planted_games(strengths, -0.7, 16 * (args.deals or 200), Random(run)))
        pairs = [
            (found["ratings"][name][side], true)
            for name in strengths
            for side, true in strengths[name].items()
        ]
        for fit, true in (*pairs, (found["imbalance"]["finnish"]["town"], -0.7)):
            errors.append(fit["value"] - true)
            covered.append(fit["low"] <= true <= fit["high"])
    print(f"root mean square error {np.sqrt(np.mean(np.square(errors))):.3f}, covered {np.mean(covered):.1%}")


def paired_rows(ruleset, agents, deals):
    """For each deal, one row for each agent."""
    rows = [boil_down(record, "", {}).rows[0] for record in play_run(ruleset, agents, "bayes", deals)]
    return [rows[start : start + len(agents)] for start in range(0, len(rows), len(agents))]


def power(args):
    """Games for each bot to find the measured difference four times in five, at the 5% level."""
    rivals = {"inattentive": partial(planted.Inattentive, 0.25), args.bot: args.bot}
    pairs = paired_rows(args.ruleset, {"bayes": "bayes", **rivals}, args.deals or 2800)
    sums = np.array([[row.ratios for row in pair] for pair in pairs])
    for index, rival in enumerate(rivals, 1):
        print(f"bayes less {rival}")
        for name in PAIRED:
            above, below = np.moveaxis(sums[:, [0, index], RATIOS.index(name)], -1, 0)
            scores = above.sum(axis=0) / below.sum(axis=0)
            influence = (above - scores * below) / below.mean(axis=0)
            spreads = {"paired": (influence[:, 0] - influence[:, 1]).var()}
            if name == "win_rate":
                spreads["unpaired"] = influence.var(axis=0).sum()
            gap, error = scores[0] - scores[1], 1.96 * np.sqrt(spreads["paired"] / len(pairs))
            for kind, spread in spreads.items():
                games = [(1.96 + 0.84) ** 2 * spread / size**2 for size in (gap, abs(gap) + error)]
                print(
                    f"  {name:14}{kind:9} {gap:+.4f} ± {error:.4f}:",
                    f"{games[0]:,.0f} games (at least {games[1]:,.0f})",
                )


def main():
    checks = {check.__name__: check for check in (deduction, deception, rating, power)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("check", choices=checks)
    parser.add_argument("--deals", type=int)
    parser.add_argument("--runs", type=int, help="for rating")
    parser.add_argument("--ruleset", default="finnish", help="for power")
    parser.add_argument("--bot", default="heuristic", help="the rival of bayes, for deduction and power")
    args = parser.parse_args()
    checks[args.check](args)


if __name__ == "__main__":
    main()
