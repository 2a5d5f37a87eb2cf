"""Memory and speed over a long bot tournament.

    python benchmarks/long_run.py [--games 100000] [--workers 2] [--ruleset mini] [--seats random]

Prints the resident memory of the runner and its workers at each tenth of the games, and fails if the end
needs a tenth more than the first tenth did. Scoring has a benchmark of its own.
"""

import argparse
import sys
import tempfile
import time

import psutil

from mafiazoo.evals.tournament import Plan, play_run, read_config


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for option, default in {"games": 100_000, "workers": 2, "ruleset": "mini", "seats": "random"}.items():
        parser.add_argument(f"--{option}", type=type(default), default=default)
    given, me, sizes = parser.parse_args(), psutil.Process(), []

    def watch(meter):
        if meter.finished >= (len(sizes) + 1) * given.games / 10:
            processes = [me, *me.children()]
            sizes.append(sum(process.memory_info().rss for process in processes) / 1e6)
            used = sum(sum(process.cpu_times()[:2]) for process in processes) - before
            seconds = time.perf_counter() - started
            print(
                f"{meter.finished:>9,} games  {sizes[-1]:6.1f} MB  {meter.finished / seconds:6.0f} a second"
                f"  {1000 * used / meter.finished:.2f} ms of CPU a game",
                flush=True,
            )

    with tempfile.TemporaryDirectory() as out:
        seats = {"agents": given.seats, "panel": given.seats}
        config = read_config(
            ruleset=given.ruleset,
            deals=given.games,
            workers=given.workers,
            out=out,
            yardsticks=False,
            persuasion=False,
            **seats,
        )
        started, before = time.perf_counter(), sum(me.cpu_times()[:2])
        play_run(Plan.of(config), config.keys, watch)
    print(f"Memory at the end is {sizes[-1] / sizes[0]:.3f} times that after the first tenth.")
    sys.exit(sizes[-1] > 1.1 * sizes[0])


if __name__ == "__main__":
    main()
