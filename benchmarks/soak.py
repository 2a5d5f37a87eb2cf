"""Many games of each ruleset: nothing raises, no mask is empty, every verb occurs, and games end.

    python benchmarks/soak.py [RULESET ...] --games 10000 [--seats heuristic]

With `random` seats each move is also spelled in tokens, to see every mask on its way.
"""

import argparse
import sys
import time
from collections import Counter
from random import Random

from mafiazoo.envs.tokens import Draft, Vocabulary
from mafiazoo.evals.simulation import play_unrecorded
from mafiazoo.rules import BUILT_IN, Game, load_rules
from mafiazoo.rules.checks import require, verbs_of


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


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rulesets", nargs="*", default=BUILT_IN)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seats", default="random")
    args = parser.parse_args()
    failed = False
    for name in args.rulesets:
        rules, start = load_rules(name), time.process_time()
        verbs, results = Counter(), Counter()
        for seed in range(args.games):
            if args.seats == "random":
                game = play_by_tokens(rules, seed)
            else:
                match = play_unrecorded(rules, [args.seats] * len(rules.seats), seed)
                require(not match.faults, f"an illegal move in seed {seed}")
                game = match.game
            verbs.update(move.verb for _, move in game.history)
            results.update(game.outcome.winners or ["truncated" if game.outcome.truncated else "drawn"])
        missing = sorted(verbs_of(rules) - set(verbs))
        failed |= bool(missing) and args.seats == "random"
        print(
            f"{name}: {args.games} games in {time.process_time() - start:.0f} CPU seconds,"
            f" {1 - results['truncated'] / args.games:.2%} finished, {dict(results)},"
            f" verbs never used: {', '.join(missing) or 'none'}",
            flush=True,
        )
    sys.exit(failed)


if __name__ == "__main__":
    main()
