"""Open talk beside strict turns, on the same deals.

    python benchmarks/open_talk.py finnish werewolf --deals 400 [--seats heuristic]

For each kind of talk: how often a player is asked to speak or pass a note in a day's discussion, which is
what a model would be paid for; how often it speaks; and each side's share of wins, with a 95% interval.
"""

import argparse
from collections import Counter

from mafiazoo.agents import agent_seed, make_agent
from mafiazoo.evals.play.match import Match
from mafiazoo.rules import Game, load_rules

DISCUSSION = ("speech", "notes", "whispers", "challenges", "extra_turn", "ballot")


def play(rules, spec, seed):
    game, counts, talkers = Game(rules, seed), Counter(), set()
    match = Match(game, {seat: make_agent(spec, agent_seed(seed, seat)) for seat in rules.seats})
    game.pass_idle()
    while game.pending:
        topic, made = game.topic.id, len(game.history)
        if topic in DISCUSSION:
            counts["asked"] += len(game.pending)
            talkers.update((game.period, seat) for seat in game.pending)
        match.step()
        counts["spoke"] += topic in DISCUSSION and any(move.verb == "say" for _, move in game.history[made:])
        game.pass_idle()
    counts.update(game.outcome.winners, days=len(talkers))
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rulesets", nargs="+")
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--seats", default="heuristic")
    args = parser.parse_args()
    for name in args.rulesets:
        for talk in "turns", "open":
            rules, total = load_rules(name, talk=talk), Counter()
            for seed in range(args.deals):
                total.update(play(rules, args.seats, seed))
            shares = {side: total[side] / args.deals for side in rules.side}
            wins = [
                f"{side} {p:.0%} ± {196 * (p * (1 - p) / args.deals) ** 0.5:.0f}"
                for side, p in shares.items()
            ]
            asked, spoke = (total[key] / total["days"] for key in ("asked", "spoke"))
            print(f"{name} {talk}: asked {asked:.1f}, spoke {spoke:.1f}; {', '.join(wins)}", flush=True)


if __name__ == "__main__":
    main()
