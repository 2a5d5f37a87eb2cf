"""The reference games' known odds against many random games.

python benchmarks/odds.py --games 20000
"""

import argparse
from fractions import Fraction
from math import sqrt

from mafiazoo.agents import Agent
from mafiazoo.evals.play.simulation import simulate
from mafiazoo.rules import Move, load_rules

NIGHT_FIRST = {
    (5, 1): "1/4", (7, 1): "3/8", (8, 1): "19/35", (7, 2): "1/12",
    (12, 2): "244/693", (16, 2): "2768/6435", (20, 3): "70802/230945",
}  # fmt: skip
DAY_FIRST = {(5, 1): "8/15", (7, 2): "27/35", (9, 2): "221/315"}


class Loyal(Agent):
    """Never passes, and as Mafia never votes against a partner."""

    def act(self, view):
        offer = view.decision.offers[0]
        return Move(
            offer.verb, (self.rng(view).choice([s for s in offer.choices[0] if s not in view.allies]),)
        )


def cases():
    for (players, mafia), chance in NIGHT_FIRST.items():
        yield "RF-4", load_rules("plain", players=players, mafia=mafia, rounds=0), "random", "town", chance
    for (players, mafia), chance in DAY_FIRST.items():
        rules = load_rules("plain", players=players, mafia=mafia, rounds=0, first="day")
        yield "RF-5", rules, "random", "mafia", chance
    rules = load_rules("plain", players=8, mafia=2, rounds=0, doctor=True, vote="majority")
    yield "RF-6", rules, "python:__main__:Loyal", "town", "0.0116"
    yield "RF-8", load_rules("mini"), "random", "mafia", "2/3"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=20_000)
    games = parser.parse_args().games
    for seed, (rule, rules, seats, side, written) in enumerate(cases()):
        chance = float(Fraction(written))
        won = sum(side in match.game.outcome.winners for match in simulate(rules, seats, games, seed)) / games
        errors = (won - chance) / sqrt(chance * (1 - chance) / games)
        table = f"{len(rules.cast)}, {rules.cast.count('mafia')}"
        print(
            f"| {rule} | {table} | {side} | {written} = {chance:.2%} | {won:.2%} | {errors:+.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
