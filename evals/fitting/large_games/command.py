"""The rounds of the fit, and its command line."""

import argparse
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from ....agents.reference.large_games.listener import FILE, Listener, save
from .learning import Lessons, fit
from .population import FIRST_SEED, play

GAMES = {
    "godfather": 700, "clocktower": 1000, "notre-dame": 600,
    "polish-short": 300, "polish-chile": 130, "polish-full": 70,
}  # fmt: skip
"""In each round."""
ROUNDS = 2
_SEEDS_A_ROUND = 10**6


def lessons_of(ruleset: str, listener: Listener, work: Path | None, seed: int) -> Lessons | None:
    """What one game teaches. It is played unless the folder `work` holds it."""
    path = work and work / f"{ruleset}-{seed}.pickle"
    if path and path.exists():
        moments = pickle.loads(path.read_bytes())
    else:
        moments = play(ruleset, seed, listener)
        if path:
            path.with_suffix(".part").write_bytes(pickle.dumps(moments))
            path.with_suffix(".part").replace(path)
    return Lessons.of(moments) if moments else None


def main(args: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "python -m mafiazoo.evals.fitting large-games", description="Fit `reference` in the large games."
    )
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--workers", type=int, help="by default one for each core")
    parser.add_argument("--work", type=Path, help="a folder of your own that keeps the games, to fit again")
    parser.add_argument("--out", type=Path, default=FILE, help="by default the package's own file")
    given = parser.parse_args(args)
    if given.work:
        given.work.mkdir(parents=True, exist_ok=True)
    listener: Listener = []
    games: dict[str, list[Lessons]] = {ruleset: [] for ruleset in GAMES}
    with ProcessPoolExecutor(given.workers) as pool:
        for first in range(FIRST_SEED, FIRST_SEED + given.rounds * _SEEDS_A_ROUND, _SEEDS_A_ROUND):
            for ruleset, count in GAMES.items():
                learn = partial(lessons_of, ruleset, listener, given.work)
                games[ruleset] += filter(None, pool.map(learn, range(first, first + count), chunksize=5))
            listener = fit(games)
            save(listener, given.out)
            print(f"fitted to {sum(map(len, games.values()))} games", flush=True)
