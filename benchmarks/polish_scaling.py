"""Time and memory of an env step of `polish-full`, by the size of the table and the stage of the game.

    python benchmarks/polish_scaling.py [--games 10] [--players 24 27 32 36 40]

A step is `last`, a random choice from the mask, and `step`. Times are CPU times; the peer is PettingZoo's
tictactoe, played in turns with ours so that both meet the same load. A step's memory is the most that it
allocates at once. Early and late are the first and last third of each game's steps.
"""

import argparse
import sys
import time
import tracemalloc
from random import Random
from statistics import fmean

import pettingzoo

from mafiazoo.envs import env

CHUNK = 200
"""Steps between readings of the CPU clock, which cost a system call."""


def steps(table, seed):
    """Play one game, pausing after each step."""
    rng = Random(seed)
    table.reset(seed=seed)
    for _ in table.agent_iter():
        observation, _, ended, cut, _ = table.last()
        if ended or cut:
            table.step(None)
            continue
        legal = observation["action_mask"].nonzero()[0]
        table.step(int(legal[int(rng.random() * len(legal))]))
        yield


def times(table, seeds):
    """Microseconds a step, for each chunk of steps of these games."""
    chunks, start = [], time.process_time()
    for count, _ in enumerate((step for seed in seeds for step in steps(table, seed)), 1):
        if count % CHUNK == 0:
            now = time.process_time()
            chunks.append(1e6 * (now - start) / CHUNK)
            start = now
    return chunks


def allocations(table, seed):
    """Kilobytes for each step of a game."""
    sizes, before = [], 0
    tracemalloc.start()
    for _ in steps(table, seed):
        held, peak = tracemalloc.get_traced_memory()
        sizes.append((peak - before) / 1e3)
        tracemalloc.reset_peak()
        before = held
    tracemalloc.stop()
    return sizes[1:]


def thirds(games):
    """The mean over whole games, over their first thirds, and over their last."""
    parts = [(game, game[: len(game) // 3], game[-(len(game) // 3) :]) for game in games]
    return [fmean(value for game in part for value in game) for part in zip(*parts, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--players", type=int, nargs="+", default=[24, 27, 32, 36, 40])
    given = parser.parse_args()
    peer, failed = pettingzoo.make("aec", "classic/tictactoe_v3"), False
    print("seats  features  µs a step  early   late  tictactoe  speed ratio  kB a step  early   late")
    for players in given.players:
        table, ours, theirs = env("polish-full", players=players), [], []
        for seed in range(given.games):
            ours.append(times(table, [seed]))
            theirs += times(peer, range(60))
        step, early, late = thirds(ours)
        size, early_size, late_size = thirds([allocations(table, 0)])
        print(
            f"{players:5} {table.layout.size:9} {step:10.1f} {early:6.1f} {late:6.1f} {fmean(theirs):10.1f}"
            f" {fmean(theirs) / step:12.2f} {size:10.1f} {early_size:6.1f} {late_size:6.1f}",
            flush=True,
        )
        failed |= (
            late > 1.25 * early or late_size > 1.25 * early_size or (players == 27 and step > fmean(theirs))
        )
    sys.exit(failed)


if __name__ == "__main__":
    main()
