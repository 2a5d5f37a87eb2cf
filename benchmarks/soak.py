"""Many games of each ruleset: nothing raises, no mask is empty, every verb occurs, and games end.

    python benchmarks/soak.py [RULESET ...] --games 10000 [--seats heuristic] [--seed FIRST]

With `random` seats each move is also spelled in tokens, to see every mask on its way. In the Polish
games every coin and item must be accounted for.
"""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

from mafiazoo.envs.encoding.tokens import Draft, Vocabulary
from mafiazoo.evals.play.simulation import play_unrecorded
from mafiazoo.rules import BUILT_IN, Game, load_rules
from mafiazoo.rules.checks import require, verbs_of

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.polish_books import discrepancies


def play_by_tokens(rules, seed):
    game, rng, vocabulary = Game(rules, seed), Random(seed), Vocabulary.of(rules)
    game.pass_idle()
    while game.pending:
        seat, decision = next(iter(game.pending.items()))
        draft = Draft(vocabulary, decision)
        while draft.move is None:
            require(draft.choice.tokens, f"an empty mask in seed {seed}")
            draft.add(rng.choice(draft.choice.tokens))
        game.submit(seat, draft.move)
        game.pass_idle()
    return game


def play(rules, seats, seed):
    if seats == "random":
        game = play_by_tokens(rules, seed)
    else:
        match = play_unrecorded(rules, [seats] * len(rules.seats), seed)
        require(not match.faults, f"an illegal move in seed {seed}")
        game = match.game
    if rules.id.startswith("polish"):
        problems = discrepancies(game, game.deal)
        require(not problems, f"seed {seed}: {problems}")
    return game


def soak(rules, seats, games, seed):
    """Reports after every thousand games. Returns the verbs that were never used."""
    start, unused, results = time.process_time(), verbs_of(rules), Counter()
    for played in range(1, games + 1):
        game = play(rules, seats, seed + played - 1)
        unused -= {move.verb for _, move in game.history}
        results.update(game.outcome.winners or ["truncated" if game.outcome.truncated else "drawn"])
        if played % 1000 == 0 or played == games:
            print(
                f"{rules.id}, {seats}: {played} games in {time.process_time() - start:.0f} CPU seconds,"
                f" {1 - results['truncated'] / played:.2%} finished, {dict(results)},"
                f" verbs never used: {', '.join(sorted(unused)) or 'none'}",
                flush=True,
            )
    return unused


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rulesets", nargs="*", default=BUILT_IN)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seats", default="random")
    parser.add_argument("--seed", type=int, default=0, help="the first game's; the others count on from it")
    args = parser.parse_args()
    unused = [soak(load_rules(name), args.seats, args.games, args.seed) for name in args.rulesets]
    sys.exit(args.seats == "random" and any(unused))


if __name__ == "__main__":
    main()
