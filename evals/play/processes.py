"""Worker processes that cannot outlive their parent."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from ...rules.core import Role, Ruleset, plugins

# A fork would share a run's lock, and copy the state of threads that it lacks.
_SPAWN = multiprocessing.get_context("spawn")
MOST_ON_WINDOWS = 61
"""Windows cannot wait on more processes than this, and a larger pool is refused."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def process_pool(workers: int) -> ProcessPoolExecutor:
    if sys.platform == "win32":
        workers = min(workers, MOST_ON_WINDOWS)
    return ProcessPoolExecutor(workers, _SPAWN, _join_pool, (_own_modules(),))


def _own_modules() -> list[str]:
    """Those that declare a ruleset or a role; all loaded names would not fit in a variable everywhere."""
    return [
        name
        for name, module in list(sys.modules.items())
        if any(type(value) in (Ruleset, Role) for value in list(getattr(module, "__dict__", {}).values()))
    ]


def _join_pool(loaded: list[str]) -> None:
    """A record may name the modules that the parent has loaded, as it may there."""
    os.environ[plugins.ALLOWED] = ",".join([os.environ.get(plugins.ALLOWED, ""), *loaded])
    _serve_parent()


@contextmanager
def start_process(function: Callable[..., None], *args: Any) -> Generator[Any]:
    """Run `function(pipe, *args)` in a worker, which ends with the block. Gives the pipe's other end."""
    near, far = _SPAWN.Pipe()
    process = _SPAWN.Process(target=_run, args=(function, far, *args), daemon=True)
    process.start()
    far.close()
    try:
        yield near
    finally:
        process.terminate()
        process.join()
        near.close()


def _run(function: Callable[..., None], *args: Any) -> None:
    _serve_parent()
    function(*args)


def _serve_parent() -> None:
    """A worker leaves Ctrl-C and standard output to its parent, and ends with it even if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    with suppress(OSError):
        os.dup2(2, 1)

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()
