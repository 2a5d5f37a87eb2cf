"""The speed of this checkout as a share of another's, under random play in one process.

    git worktree add ../before COMMIT
    python benchmarks/paired.py ../before [--ruleset finnish] [--rounds 150]

Both play the same seeds, in turns. Each figure is the median ratio of their CPU times.
"""

import argparse
import sys
import time
import warnings
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import median
from types import ModuleType


def load(name, folder):
    """Imports across folders are relative, so a checkout can be loaded under any name."""
    sys.modules[name] = package = ModuleType(name)
    package.__path__ = [str(folder)]
    return name


def game(package, ruleset):
    rules = import_module(f"{package}.rules")

    def play(seed):
        playing, rng = rules.Game(ruleset, seed), Random(seed)
        while playing.outcome is None:
            for seat in playing.waiting:
                playing.submit(seat, playing.view(seat).decision.draw(rng))

    return play


def aec(package, ruleset):
    env = import_module(f"{package}.envs").env(ruleset)

    def play(seed):
        rng = Random(seed)
        env.reset(seed)
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            legal = observation["action_mask"].nonzero()[0]
            env.step(None if terminated or truncated else int(legal[int(rng.random() * len(legal))]))

    return play


def seconds(play, seed):
    start = time.process_time()
    play(seed)
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("other", type=Path)
    parser.add_argument("--ruleset", default="finnish")
    parser.add_argument("--rounds", type=int, default=150)
    args = parser.parse_args()
    warnings.simplefilter("ignore")  # both register the same environments
    packages = load("other", args.other), load("this", Path(__file__).parents[1])
    for case in (game, aec):
        other, this = (case(package, args.ruleset) for package in packages)
        ratios = []
        for seed in range(args.rounds):
            first, second, third, fourth = (seconds(play, seed) for play in (other, this, this, other))
            ratios.append((first + fourth) / (second + third))
        print(f"{case.__name__}: {median(ratios):.1%}")


if __name__ == "__main__":
    main()
