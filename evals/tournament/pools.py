"""Where games are played other than here: local processes, or a Dask cluster. They write no record."""

import gc
import math
import pickle
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import metadata
from pathlib import Path
from typing import Any

from ...rules import MafiazooError
from ..play.players import Player
from ..play.processes import process_pool
from ..records.redaction import redact
from .games import Advance, advance_all
from .plan import Job, Plan
from .run_file import RunError

Played = tuple[list[Advance], float]
CONNECT_SECONDS = 10


@dataclass
class Pool:
    executor: Executor
    size: Callable[[], int]
    parcel: bytes
    """The plan, with every file that it needs."""
    patience: float = math.inf

    def submit(self, jobs: Sequence[tuple[Job, bytes]]) -> Future[Played]:
        return self.executor.submit(_work, self.parcel, pickle.dumps(jobs))

    def wait(self, futures: Iterable[Future[Played]]) -> set[Future[Played]]:
        """Those that are done, once any is. A cluster itself would wait for workers for ever."""
        manned = time.monotonic()
        while not (done := wait(futures, 1, FIRST_COMPLETED).done):
            if self.size():
                manned = time.monotonic()
            elif time.monotonic() - manned > self.patience:
                raise RunError("the cluster has no workers; start some, and the same command goes on")
        return done


@contextmanager
def local_pool(plan: Plan, workers: int) -> Generator[Pool]:
    executor = process_pool(workers)
    try:
        yield Pool(executor, lambda: workers, _pack(plan, {}))
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def cluster_pool(plan: Plan, address: str, patience: float) -> Generator[Pool]:
    from distributed import Client

    _shield_profiler()
    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RunError(redact(f"cannot reach a Dask scheduler at {address}: {error}")) from None
    with client:
        threads: dict[str, int] = client.nthreads()
        files = {player.spec: player.file.read_bytes() for player in plan.everyone if player.file}

        @lru_cache(maxsize=1)
        def size(_when: int) -> int:
            return sum(client.nthreads().values())

        parcel = _pack(plan.divided(max(1, len(threads))), files)
        yield Pool(client.get_executor(pure=False), lambda: size(int(time.monotonic() / 5)), parcel, patience)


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


@cache
def _shield_profiler() -> None:
    """Dask's profiler calls `sys._current_frames`, which before Python 3.11.9 deadlocks if the collector
    frees a `threading.local` meanwhile. Each call to a model leaves one behind, in tenacity."""
    frames, alone = sys._current_frames, threading.RLock()  # pyright: ignore[reportPrivateUsage]

    def uncollected() -> Any:
        with alone:
            enabled = gc.isenabled()
            gc.disable()
            try:
                return frames()
            finally:
                if enabled:
                    gc.enable()

    if sys.version_info[:3] < (3, 11, 9) and "distributed" in sys.modules:
        sys._current_frames = uncollected  # pyright: ignore[reportPrivateUsage]


def _work(parcel: bytes, jobs: bytes) -> Played:
    _shield_profiler()
    plan, _folder = _unpack(parcel)
    return advance_all(plan, pickle.loads(jobs))
