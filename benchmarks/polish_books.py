"""A soak of the Polish rulesets that also checks their books: every coin and item is accounted for.

python benchmarks/polish_books.py [RULESET ...] [--games 10000] [--seats heuristic]
"""

import argparse
import sys
import time

from mafiazoo.evals.simulation import Balance, simulate
from mafiazoo.rules import load_rules
from mafiazoo.rules.checks import require, verbs_of
from mafiazoo.rules.polish.audit import discrepancies


def soak(name, seats, games, seed):
    rules, start = load_rules(name), time.process_time()
    balance = Balance(rules)
    for match in simulate(rules, seats, games, seed):
        problems = discrepancies(match.game, match.game.deal)
        require(not problems, f"{name}, seed {match.game.seed}: {problems}")
        balance.add(match)
    print(f"{name}, {seats}: the books balance, in {time.process_time() - start:.0f} CPU seconds. {balance}")
    print(
        f"Verbs never used: {', '.join(sorted(verbs_of(rules) - set(balance.moves))) or 'none'}", flush=True
    )
    return not balance.faults and balance.truncated <= 0.02 * games


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rulesets", nargs="*", default=["polish-full", "polish-short", "polish-chile"])
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seats", default="random")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    sound = [soak(name, given.seats, given.games, given.seed) for name in given.rulesets]
    sys.exit(not all(sound))


if __name__ == "__main__":
    main()
