"""The speed of `batch_env` beside OpenSpiel's `social_deduction`, under random masked play.

    pip install ".[bench,fast]"
    python benchmarks/batch_speed.py [--seconds 0.5] [--repeats 5] [--only one-core|two-cores]

The cases take turns, and each figure is the median of the repeats. One core is timed in CPU time. Two are
timed by the clock, so they must be idle. Drawing the actions is timed too.
"""

import argparse
import time

import numpy as np
from speed import measure, social_deduction

from mafiazoo.envs import batch_env


def batch(games, **settings):
    """A function that takes a step and counts its steps, whole moves and games."""
    env = batch_env("finnish", games, **{"engine": "compiled", "threads": 1, **settings})
    env.reset(seed=0)
    # The games begin together, and the steps of one phase cost more than another's.
    for _ in range(600 if env.engine == "compiled" else 300):
        env.step(env.random_actions())
    finished = [game for row in range(min(games, 64)) if (game := env.finished_game(row))]
    moves_a_game = np.mean([len(game.history) for game in finished])

    def step():
        ended = np.count_nonzero(env.step(env.random_actions()).terminated)
        return games, ended * moves_a_game, ended

    return step


def one_core(args):
    cases = {
        "social_deduction": social_deduction(),
        "Python engine": batch(32, engine="python"),
        "compiled": batch(256),
        "compiled, `uint8`": batch(256, dtype="uint8"),
        "compiled, masks alone": batch(2048, observations=False),
    }
    found = measure(cases, args)
    # The peer's function plays a whole game, and counts its steps, decoys and moves.
    found["social_deduction"] = peer = found["social_deduction"][[0, 2, 3]]
    print("| a second | steps | moves | games | steps to `social_deduction` |\n" + "| --- " * 5 + "|")
    for name, (steps, moves, games, *_) in found.items():
        print(f"| {name} | {steps:,.0f} | {moves:,.0f} | {games:,.0f} | {steps / peer[0]:.2f} |")


def two_cores(args):
    print("\n| steps a second | games | one thread | two | ratio |\n" + "| --- " * 5 + "|")
    for name, games, settings in (
        ("float32", 1024, {}),
        ("float32", 4096, {}),
        ("uint8", 4096, {"dtype": "uint8"}),
        ("masks alone", 16384, {"observations": False}),
    ):
        cases = {threads: batch(games, threads=threads, **settings) for threads in (1, 2)}
        found = measure(cases, args, time.perf_counter)
        one, two = found[1][0], found[2][0]
        print(f"| {name} | {games} | {one:,.0f} | {two:,.0f} | {two / one:.2f} |", flush=True)


def main():
    parts = {"one-core": one_core, "two-cores": two_cores}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=0.5, help="for each case in each repeat")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    if args.seconds <= 0 or args.repeats < 1:
        parser.error("--seconds and --repeats must be above 0")
    for name, part in parts.items():
        if args.only in (None, name):
            part(args)


if __name__ == "__main__":
    main()
