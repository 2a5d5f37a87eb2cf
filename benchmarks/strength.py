"""Win rates of seats against tables of opponents, on the same deals, and their lead over the first seat.

    python benchmarks/strength.py --agents heuristic,bayes,policy:default --opponents bayes --deals 4000

Each deal seats the candidate once, in turn in each role of the cast. With `--own`, it also has all seats.
"""

import argparse
from random import Random

import numpy as np

from mafiazoo.agents import agent_seed, make_agent
from mafiazoo.envs import batch_env
from mafiazoo.evals.play.match import Match
from mafiazoo.rules import Game, load_rules


def seat_agent(spec, seed):
    """A seat's spec, with any settings after it, as in `bayes/trust=wary`."""
    name, *settings = spec.split("/") if "=" in spec else [spec]
    return make_agent(name, seed, settings=dict(setting.split("=") for setting in settings))


def play(rules, candidate, opponents, seed, role):
    game = Game(rules, seed)
    chosen = Random(seed).choice([seat for seat in rules.seats if game.roles[seat] == role])
    specs = {seat: candidate if seat == chosen else opponents for seat in rules.seats}
    Match(game, {seat: seat_agent(spec, agent_seed(seed, seat)) for seat, spec in specs.items()}).play()
    return chosen in game.outcome.seats


def own_town(rules, spec, deals):
    """For a policy or `cheap`, which can move in all games at once."""
    player, rng = make_agent(spec).batched, np.random.default_rng(0)
    games = batch_env(rules, deals, version=player.format.version)
    step, town = games.reset(seed=0), (games.sides() == 0).argmax(1)
    won = np.full(deals, np.nan)
    while len(rows := np.flatnonzero(np.isnan(won))):
        actions = step.action_mask.argmax(1)
        actions[rows] = player.choose(
            rules, step.observation[rows], step.action_mask[rows], rng.random(len(rows))
        )
        step = games.step(actions)
        ended = rows[(step.terminated | step.truncated)[rows]]
        won[ended] = step.rewards[ended, town[ended]] > 0
    return f"{won.mean():.1%} ± {196 * won.std() / deals**0.5:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("ruleset", nargs="?", default="finnish", choices=["finnish", "plain", "mini"])
    parser.add_argument("--agents", default="heuristic,bayes,policy:default")
    parser.add_argument("--opponents", default="bayes,heuristic,bayes/trust=wary,bayes/trust=trusting,random")
    parser.add_argument("--deals", type=int, default=1400)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--own", type=int, default=0, help="games of the last agent against itself")
    args = parser.parse_args()
    rules, seeds = load_rules(args.ruleset), Random(f"strength/{args.seed}")
    deals = [(seeds.getrandbits(63), rules.cast[deal % len(rules.cast)]) for deal in range(args.deals)]
    sides = np.array([rules.role[role].side for _, role in deals])
    agents = args.agents.split(",")
    if args.own:
        print(
            f"At a table of `{agents[-1]}`, the town wins {own_town(rules, agents[-1], args.own)}.\n",
            flush=True,
        )
    print(
        f"| opponents | seat | won | {' | '.join(f'as {side}' for side in rules.side)} | lead, 95% interval |"
    )
    print("| --- " * (4 + len(rules.side)) + "|")
    for opponents in args.opponents.split(","):
        first = None
        for agent in agents:
            won = np.array([play(rules, agent, opponents, *deal) for deal in deals], float)
            first = won if first is None else first
            lead, error = 100 * (won - first).mean(), 196 * (won - first).std(ddof=1) / len(won) ** 0.5
            by_side = " | ".join(f"{won[sides == side].mean():.1%}" for side in rules.side)
            shown = "" if won is first else f"{lead:+.1f} ± {error:.1f}"
            print(f"| `{opponents}` | `{agent}` | {won.mean():.1%} | {by_side} | {shown} |", flush=True)


if __name__ == "__main__":
    main()
