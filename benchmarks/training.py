"""How fast `mafiazoo train` learns, and what a run gains over the network that it began with.

    python benchmarks/training.py speed finnish --minutes 1 --peer /PATH/TO/ANOTHER/bin/mafiazoo
    python benchmarks/training.py gain godfather --policy godfather.npz --opponents heuristic --deals 220

`speed` trains with the default settings, on one core. The peer does the same at the same time, so that both
meet the same load. `gain` seats the policy and an untrained network in the same fresh deals, once in each
deal, in turn in each seat.
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import numpy as np

from mafiazoo.agents.policy import Policy
from mafiazoo.evals.play.simulation import play_unrecorded
from mafiazoo.rules import load_rules


def speed(args, folder):
    rates, running = {}, {}
    programs = {"this": [sys.executable, "-m", "mafiazoo.app"]} | ({"peer": [args.peer]} if args.peer else {})
    for name, program in programs.items():
        command = [
            *program,
            "train",
            args.ruleset,
            f"--minutes={args.minutes}",
            f"--out={folder / name}",
            "--json",
        ]
        running[name] = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=folder
        )
    for name, process in running.items():
        done = json.loads(process.communicate()[0] or sys.exit(f"{name} failed: {shlex.join(process.args)}"))
        rates[name] = done["steps"] / done["cpu_seconds"]
        print(f"{name}: {done['steps']:,} decisions, {rates[name]:,.0f} a second of CPU time", flush=True)
    if args.peer:
        print(f"ratio: {rates['this'] / rates['peer']:.1f}")


def gain(args, folder):
    from mafiazoo.agents.training.model import ActorCritic

    policy = Policy.load(args.policy)
    rules, seeds = load_rules(args.ruleset, **policy.header.options), Random("gain")
    ActorCritic(policy.wiring(rules), policy.shape).export().save(folder / "untrained.npz")
    won = np.zeros((args.deals, 2))
    for deal in range(args.deals):
        seed, place = seeds.getrandbits(63), deal % len(rules.seats)
        for column, path in enumerate((folder / "untrained.npz", args.policy)):
            seats = [f"policy:{path}" if seat == place else args.opponents for seat in rules.seats]
            won[deal, column] = place in play_unrecorded(rules, seats, seed).game.outcome.seats
    lead = won[:, 1] - won[:, 0]
    error = 196 * lead.std(ddof=1) / len(lead) ** 0.5
    untrained, trained = won.mean(0)
    print(f"untrained {untrained:.1%}, trained {trained:.1%}: {100 * lead.mean():+.1f} ± {error:.1f} points")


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
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        parts[args.part](args, Path(folder))


if __name__ == "__main__":
    main()
