"""Where games are played other than here: local processes, or a Dask cluster. Only the runner writes."""

import pickle
import tempfile
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib import metadata
from pathlib import Path
from typing import Any

from ..players import Player
from ..processes import process_pool
from ..redaction import redact
from .folder import RunError
from .games import Stretch, advance_all
from .plan import Job, Plan

Played = tuple[list[Stretch], float]
CONNECT_SECONDS = 10


@dataclass
class Pool:
    executor: Executor
    size: Callable[[], int]
    parcel: bytes
    """The plan, with every file that it needs."""

    def submit(self, jobs: Sequence[tuple[Job, bytes]]) -> Future[Played]:
        return self.executor.submit(_work, self.parcel, pickle.dumps(jobs))


@contextmanager
def local_pool(plan: Plan, workers: int) -> Generator[Pool]:
    executor = process_pool(workers)
    try:
        yield Pool(executor, lambda: workers, _pack(plan, {}, 1))
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def cluster_pool(plan: Plan, address: str) -> Generator[Pool]:
    from distributed import Client

    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RunError(redact(f"cannot reach a Dask scheduler at {address}: {error}")) from None
    with client:
        threads: dict[str, int] = client.nthreads()
        players = [*plan.agents.values(), *plan.panel, *([plan.host] if plan.host else [])]
        files = {player.spec: player.file.read_bytes() for player in players if player.file}

        @lru_cache(maxsize=1)
        def size(_when: int) -> int:
            return max(1, sum(client.nthreads().values()))

        parcel = _pack(plan, files, max(1, len(threads)))
        yield Pool(client.get_executor(pure=False), lambda: size(int(time.monotonic() / 5)), parcel)


def _pack(plan: Plan, files: dict[str, bytes], processes: int) -> bytes:
    return pickle.dumps((metadata.version("mafiazoo"), pickle.dumps((plan, files, processes))))


@lru_cache(maxsize=4)
def _unpack(parcel: bytes) -> tuple[Plan, object]:
    """The plan as this process plays it, and the folder of its files, which lasts while it is held."""
    version, packed = pickle.loads(parcel)
    if version != (own := metadata.version("mafiazoo")):
        raise RunError(f"a worker has mafiazoo {own}, and this is {version}; install the same on all")
    plan, files, processes = pickle.loads(packed)
    folder = tempfile.TemporaryDirectory(prefix="mafiazoo-") if files else None

    def settle(player: Player) -> Player:
        entry, spec, settings = player.entry, player.spec, dict(player.settings)
        if folder and spec in files:
            path = Path(folder.name, f"{list(files).index(spec)}{Path(spec).suffix}")
            path.write_bytes(files[spec])
            spec = f"policy:{path}"
        # An endpoint's limits are kept by each process for itself.
        if player.is_model and settings.get("concurrency"):
            settings["concurrency"] = max(1, settings["concurrency"] // processes)
        if player.is_model and settings.get("requests_per_minute"):
            settings["requests_per_minute"] /= processes
        return replace(player, spec=spec, settings=settings, recorded_as=entry)

    agents = {name: settle(player) for name, player in plan.agents.items()}
    host = plan.host and settle(plan.host)
    return replace(plan, agents=agents, panel=tuple(map(settle, plan.panel)), host=host), folder


def _work(parcel: bytes, jobs: bytes) -> Played:
    plan, _folder = _unpack(parcel)
    return advance_all(plan, pickle.loads(jobs))
