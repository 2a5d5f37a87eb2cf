"""Memory over a million steps of an environment, as the blocks that Python holds and the resident size.

    python benchmarks/env_memory.py [RULESET ...] [--steps 1000000] [--kind aec|parallel|single]

The caches of masks and offers are bounded, so both figures level off once those have filled.
"""

import argparse
import gc
import sys

import numpy as np
import psutil

from mafiazoo.envs import env, parallel_env, single_seat_env


def pick(observation, rng):
    legal = observation["action_mask"].nonzero()[0]
    return int(legal[int(rng.random() * len(legal))])


def aec(ruleset, rng):
    table = env(ruleset)
    while True:
        table.reset(seed=int(rng.integers(2**62)))
        for _ in table.agent_iter():
            observation, _, terminated, truncated, _ = table.last()
            yield table.step(None if terminated or truncated else pick(observation, rng))


def parallel(ruleset, rng):
    table = parallel_env(ruleset)
    while True:
        seen, _ = table.reset(seed=int(rng.integers(2**62)))
        while table.agents:
            seen = table.step({agent: pick(seen[agent], rng) for agent in table.agents})[0]
            yield


def single(ruleset, rng):
    table = single_seat_env(ruleset, opponents="random")
    while True:
        (observation, _), ends = table.reset(seed=int(rng.integers(2**62))), ()
        while not any(ends):
            observation, _, *ends, _ = table.step(pick(observation, rng))
            yield


def main():
    kinds = {"aec": aec, "parallel": parallel, "single": single}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rulesets", nargs="*", default=["finnish"])
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--kind", choices=kinds, default="aec")
    args = parser.parse_args()
    for ruleset in args.rulesets:
        for step, _ in enumerate(kinds[args.kind](ruleset, np.random.default_rng(0)), 1):
            if step % max(1, args.steps // 10) == 0:
                gc.collect()
                megabytes = psutil.Process().memory_info().rss / 1e6
                print(
                    f"{ruleset} {step:>9,} steps {sys.getallocatedblocks():>9,} blocks {megabytes:6.1f} MB",
                    flush=True,
                )
            if step == args.steps:
                break


if __name__ == "__main__":
    main()
