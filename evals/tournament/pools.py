"""Where games are played other than here: local processes, or a Dask cluster. Only the runner writes."""

import pickle
import tempfile
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from importlib import metadata
from pathlib import Path
from typing import Any

from ...rules import MafiazooError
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
        yield Pool(executor, lambda: workers, _pack(plan, {}))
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
        files = {player.spec: player.file.read_bytes() for player in plan.everyone if player.file}

        @lru_cache(maxsize=1)
        def size(_when: int) -> int:
            return max(1, sum(client.nthreads().values()))

        parcel = _pack(plan.divided(max(1, len(threads))), files)
        yield Pool(client.get_executor(pure=False), lambda: size(int(time.monotonic() / 5)), parcel)


def _pack(plan: Plan, files: dict[str, bytes]) -> bytes:
    return pickle.dumps((metadata.version("mafiazoo"), pickle.dumps((plan, files))))


@lru_cache(maxsize=4)
def _unpack(parcel: bytes) -> tuple[Plan, object]:
    """The plan as this process plays it, and the folder of its files, which lasts while it is held."""
    version, packed = pickle.loads(parcel)
    if version != (own := metadata.version("mafiazoo")):
        raise RunError(f"a worker has mafiazoo {own}, and this is {version}; install the same on all")
    plan, files = pickle.loads(packed)
    folder = tempfile.TemporaryDirectory(prefix="mafiazoo-") if files else None

    def settle(player: Player) -> dict[str, Any]:
        if not folder or player.spec not in files:
            return {}
        path = Path(folder.name, f"{list(files).index(player.spec)}.npz")
        path.write_bytes(files[player.spec])
        return {"spec": f"policy:{path}"}

    return plan.changed(settle), folder


def result(future: Future[Played]) -> Played:
    try:
        return future.result()
    except MafiazooError:
        raise
    except Exception as error:
        raise RunError(
            f"a worker failed ({type(error).__name__}: {str(error)[:300]})."
            " Finished games are kept, and the same command goes on from them."
        ) from error


def _work(parcel: bytes, jobs: bytes) -> Played:
    plan, _folder = _unpack(parcel)
    return advance_all(plan, pickle.loads(jobs))
