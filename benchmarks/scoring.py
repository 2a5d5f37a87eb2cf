"""The time and memory that it takes to score a folder of 10,000 games.

    python benchmarks/scoring.py [--games 10000] [--played 10000] [--workers 2]

Two candidates play `finnish` among `bayes`, with probes and forks. With fewer --played, the rest of the
folder is those games again under new seeds. The peer is `json.loads` on the same lines.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from mafiazoo.evals.scores import score_run


def fill(folder, games, played):
    command = "eval --ruleset finnish --agents bayes,heuristic --panel bayes --no-yardsticks"
    command += f" --deals {played // 2} --json --out"
    subprocess.run(
        [sys.executable, "-m", "mafiazoo.app", *command.split(), folder], check=True, capture_output=True
    )
    (folder / "run.json").unlink()
    originals = sorted(folder.glob("games/*.jsonl"))
    for number in range(len(originals), games):
        copy, original = divmod(number, len(originals))
        first, rest = originals[original].read_bytes().split(b"\n", 1)
        header = json.loads(first)
        header["seed"] += copy
        (folder / "games" / f"copy-{number}.jsonl").write_bytes(json.dumps(header).encode() + b"\n" + rest)


def measure(folder, workers):
    """In a process of its own, so that the peak is that of scoring alone."""
    start = time.perf_counter()
    games = score_run(folder, workers=workers)["games"]
    wall = time.perf_counter() - start
    own, pool = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    cpu = sum(usage.ru_utime + usage.ru_stime for usage in (own, pool))
    peak = (own.ru_maxrss + workers * pool.ru_maxrss) / 1024
    start = time.process_time()
    for path in folder.glob("games/*.jsonl"):
        for line in path.read_bytes().splitlines():
            json.loads(line)
    ratio = cpu / (time.process_time() - start)
    print(f"{games} games, {workers} workers: {wall:.1f} s, {cpu:.1f} CPU s, at most {peak:.0f} MB in all")
    print(f"{ratio:.1f} times the CPU time of json.loads alone")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--played", type=int)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--folder", type=Path, help="measure this run and play nothing")
    args = parser.parse_args()
    if args.folder:
        measure(args.folder, args.workers)
        return
    with TemporaryDirectory() as folder:
        fill(Path(folder), args.games, args.played or args.games)
        subprocess.run(
            [sys.executable, __file__, "--folder", folder, "--workers", str(args.workers)], check=True
        )


if __name__ == "__main__":
    main()
