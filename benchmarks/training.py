"""How fast `mafiazoo train` learns, and what a run gains over the network that it began with.

    python benchmarks/training.py speed finnish --minutes 1 --peer /PATH/TO/ANOTHER/bin/mafiazoo
    python benchmarks/training.py gain godfather --policy godfather.npz --opponents heuristic --deals 220

`speed` trains with the default settings, on one core. The peer does the same at the same time, so that both
meet the same load. Then it compares the two policies, as `gain` does a policy and an untrained network: they
and one more of the opponents play the same fresh deals, once in each deal, in turn in each seat.
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np

from mafiazoo.agents.policy import Policy
from mafiazoo.evals.play.simulation import play_unrecorded
from mafiazoo.rules import load_rules


def speed(args, folder):
    programs = {"this": [sys.executable, "-m", "mafiazoo.app"]} | ({"peer": [args.peer]} if args.peer else {})
    train(programs["this"], args.ruleset, "--steps=2000", folder / "warm").communicate()  # Numba compiles
    running = {
        name: train(program, args.ruleset, f"--minutes={args.minutes}", folder / name)
        for name, program in programs.items()
    }
    rates = {}
    for name, process in running.items():
        done = json.loads(process.communicate()[0] or sys.exit(f"{name} failed: {shlex.join(process.args)}"))
        rates[name] = done["steps"] / done["cpu_seconds"]
        print(f"{name}: {done['steps']:,} decisions, {rates[name]:,.0f} a second of CPU time", flush=True)
    if args.peer:
        print(f"ratio: {rates['this'] / rates['peer']:.1f}", flush=True)
    compare(load_rules(args.ruleset), {name: folder / name for name in programs}, args)


def train(program, ruleset, budget, out):
    command = [*program, "train", ruleset, budget, f"--out={out}", "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=out.parent)


def gain(args, folder):
    from mafiazoo.agents.training.model import ActorCritic

    policy = Policy.load(args.policy)
    rules = load_rules(args.ruleset, **policy.header.options)
    ActorCritic(policy.wiring(rules), policy.shape).export().save(folder / "untrained.npz")
    compare(rules, {"trained": args.policy, "untrained": folder / "untrained.npz"}, args)


def compare(rules, policies, args):
    """Print how often each policy wins, and the lead of the first."""
    seats = {name: f"policy:{path}" for name, path in policies.items()} | {args.opponents: args.opponents}
    seeds, leader = Random("gain"), next(iter(seats))
    deals = [(deal, seeds.getrandbits(63)) for deal in range(args.deals)]
    with Pool(args.workers) as pool:
        won = np.array(pool.starmap(partial(wins, rules, [*seats.values()], args.opponents), deals), float)
    for name, column in zip(seats, won.T, strict=True):
        lead = won[:, 0] - column
        error = 196 * lead.std(ddof=1) / len(lead) ** 0.5
        shown = f"; {leader} leads by {100 * lead.mean():+.1f} ± {error:.1f} points" * (name != leader)
        print(f"{name} wins {column.mean():.1%}{shown}")


def wins(rules, candidates, opponents, deal, seed):
    place = deal % len(rules.seats)
    lineups = (
        [candidate if seat == place else opponents for seat in rules.seats] for candidate in candidates
    )
    return [place in play_unrecorded(rules, seats, seed).game.outcome.seats for seats in lineups]


def main():
    parts = {"speed": speed, "gain": gain}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=parts)
    parser.add_argument("ruleset", nargs="?", default="finnish")
    parser.add_argument("--minutes", type=float, default=1)
    parser.add_argument("--peer", help="another installation's mafiazoo")
    parser.add_argument("--policy", default="default")
    parser.add_argument("--opponents", default="heuristic")
    parser.add_argument("--deals", type=int, default=220)
    parser.add_argument("--workers", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        parts[args.part](args, Path(folder))


if __name__ == "__main__":
    main()
