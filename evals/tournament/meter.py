"""A run's running totals, and the one place that decides whether more may be bought."""

import math
import shutil
import threading
import time
from collections.abc import Callable, Generator
from contextlib import contextmanager
from pathlib import Path

from ..play.asking import Paused
from ..records import Spend
from .config import RunConfig
from .plan import Lineup
from .run_file import RunError

RESERVE = 4_000_000
"""Bytes of disk kept free, so that the replies in flight can always be stored."""
FIRST_CONTACT = 5
"""Seconds of patience with a server that has not answered once: its address is probably wrong."""


class Meter:
    """Safe to use from several threads. `watch` is called after each change."""

    def __init__(
        self, keys: RunConfig, folder: Path, games: int, watch: "Callable[[Meter], None] | None"
    ) -> None:
        self.keys, self.folder, self.games = keys, folder, games
        self.finished = self.faults = 0
        self.beyond = 0
        """Finished games in the folder that this command did not ask for."""
        self.spent = Spend()
        self.stopped = ""
        """Why no more is played, such as a cap."""
        self.error: BaseException | None = None
        self.outages: dict[Lineup, tuple[float, str]] = {}
        """For each lineup whose games are being parked: since when, and why."""
        self.yardsticks: Meter | None = None
        """The meter of the yardsticks' games, which come last."""
        self._answered: set[Lineup] = set()
        self._watch = watch
        self._largest = Spend()
        self._flying = 0
        self._disk_seen = -math.inf
        self._changed = threading.Condition()

    def add(self, lineup: Lineup, spent: Spend, finished: bool = False, faults: int = 0) -> None:
        with self._changed:
            self.spent = self.spent.plus(spent)
            self._largest = Spend(
                1, max(spent.tokens, self._largest.tokens), max(spent.cost, self._largest.cost)
            )
            self.finished += finished
            self.faults += faults
            self._answered.add(lineup)
            self.outages.pop(lineup, None)
        self.show()

    def park(self, lineup: Lineup, reason: str) -> None:
        with self._changed:
            self.outages[lineup] = self.outages.get(lineup, (time.monotonic(), ""))[0], reason
        self.show()

    def given_up(self, lineup: Lineup) -> bool:
        """Whether this lineup's server has been silent for longer than our patience."""
        outage = self.outages.get(lineup)
        patience = self.keys.patience if lineup in self._answered else min(self.keys.patience, FIRST_CONTACT)
        return outage is not None and time.monotonic() - outage[0] >= patience

    def stop(self, reason: str, error: BaseException | None = None) -> None:
        with self._changed:
            self.stopped, self.error = self.stopped or reason, self.error or error
            self._changed.notify_all()
        self.show()

    def show(self) -> None:
        if self._watch:
            self._watch(self)

    @contextmanager
    def gate(self) -> Generator[None]:
        """Around each request: raises `Paused` once nothing more may be bought."""
        if cap := self._cap_reached(self.spent):
            self.stop(f"the cap {cap} is reached")
        elif self._disk_is_full():
            self.stop("the disk is full", RunError(f"the disk of {self.folder} is full; free some space"))
        if self.stopped:
            raise Paused
        yield

    @contextmanager
    def admit(self) -> Generator[None]:
        """Around each decision. Near a cap they go one by one, so that those in flight cannot overrun it."""
        with self._changed:
            self._changed.wait_for(self._has_room)
            self._flying += 1
        try:
            with self.gate():
                yield
        finally:
            with self._changed:
                self._flying -= 1
                self._changed.notify_all()

    def _disk_is_full(self) -> bool:
        if time.monotonic() - self._disk_seen < 0.1:
            return False
        if shutil.disk_usage(self.folder).free < RESERVE:
            return True
        self._disk_seen = time.monotonic()
        return False

    def _has_room(self) -> bool:
        if self.stopped or not self._flying or (self.keys.max_tokens is None and self.keys.max_cost is None):
            return True
        owed = Spend(0, self._flying * self._largest.tokens, self._flying * self._largest.cost)
        return owed.tokens > 0 and not self._cap_reached(self.spent.plus(owed))

    def _cap_reached(self, spent: Spend) -> str:
        for key, used in ("max_tokens", spent.tokens), ("max_cost", spent.cost):
            if (cap := getattr(self.keys, key)) is not None and used >= cap:
                return f"{key} of {cap:,}"
        return ""
