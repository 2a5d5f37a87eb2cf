"""Games with models on several local processes, for when one cannot keep up with the servers.

Each takes an equal share of the deals, the endpoints' limits and what the caps leave, so none has to ask
the runner for anything. What a share leaves over is then played by the runner.
"""

import gc
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from ...rules import MafiazooError
from ..play.processes import start_process
from ..records import Spend
from .config import RunConfig
from .folder import RunFolder
from .meter import Meter
from .plan import Lineup, Plan
from .run_file import RunError
from .threads import pending, play_each, play_here, run_together


def play_shards(plan: Plan, meter: Meter, lineups: Sequence[Lineup], threads: int, shards: int) -> None:
    keys, spent = meter.keys, meter.spent
    caps = {
        "max_tokens": None if keys.max_tokens is None else (keys.max_tokens - spent.tokens) // shards,
        "max_cost": None if keys.max_cost is None else (keys.max_cost - spent.cost) / shards,
    }

    def lead(number: int) -> None:
        share = plan.divided(shards), keys.model_copy(update=caps), lineups, slice(number, None, shards)
        with start_process(_play_shard, *share, (threads + number) // shards) as pipe:
            _listen(pipe, meter)

    run_together([partial(lead, number) for number in range(shards)], meter)


def _listen(pipe: Any, meter: Meter) -> None:
    told = False
    try:
        while True:
            if meter.stopped and not told:
                told = True
                with suppress(OSError):
                    pipe.send(meter.stopped)
            if pipe.poll(0.05):
                method, *args = pipe.recv()
                if method == "end":
                    break
                getattr(meter, method)(*args)
    except (EOFError, OSError):
        raise RunError("a worker died. What it recorded is kept, and the same command goes on.") from None
    if args[0]:
        raise args[0]


class _Relay(Meter):
    """A shard's own meter, which keeps the runner's informed."""

    def __init__(self, keys: RunConfig, folder: RunFolder, pipe: Any) -> None:
        super().__init__(keys, folder.path, 0, None)
        self._pipe, self._sending = pipe, threading.Lock()

    def add(self, lineup: Lineup, spent: Spend, finished: bool = False, faults: int = 0) -> None:
        super().add(lineup, spent, finished, faults)
        self.send("add", lineup, spent, finished, faults)

    def park(self, lineup: Lineup, reason: str) -> None:
        super().park(lineup, reason)
        self.send("park", lineup, reason)

    def send(self, *message: Any) -> None:
        with self._sending:
            self._pipe.send(message)

    def obey(self) -> None:
        with suppress(EOFError, OSError):
            self.stop(self._pipe.recv())


def _play_shard(
    pipe: Any, plan: Plan, keys: RunConfig, lineups: Sequence[Lineup], shard: slice, threads: int
) -> None:
    assert keys.out
    # A full collection walks the client's thousands of classes while every thread waits.
    gc.set_threshold(20_000, 20, 20)
    folder = RunFolder(keys.out, plan.records_folder)
    meter = _Relay(keys, folder, pipe)
    threading.Thread(target=meter.obey, daemon=True).start()
    play_each(
        partial(play_here, plan, folder, meter), pending(plan, folder, meter, lineups, shard), threads, meter
    )
    if meter.error and not isinstance(meter.error, MafiazooError):
        raise meter.error
    meter.send("end", meter.error and RunError(str(meter.error)))
