"""The people for whom the stand-in plays."""

from collections import Counter
from collections.abc import Callable, Collection
from functools import partial

from .saved import SavedTable
from .timing import Scheduler, Timer

GRACE = 20
"""Seconds without a connection after which the stand-in takes a seat."""
MISSES = 2
"""Open decisions that a person may let lapse, one after another, before the stand-in takes the seat."""


class Absences:
    def __init__(self, saved: SavedTable, scheduler: Scheduler, changed: Callable[[], None]) -> None:
        self.saved, self.scheduler, self.changed = saved, scheduler, changed
        self.offline: set[int] = set()
        """People who have been without a connection for a while."""
        self.misses = Counter[int]()
        self._grace: dict[int, Timer] = {}

    def __contains__(self, seat: int) -> bool:
        lapsed = self.misses[seat] >= MISSES
        return seat in self.offline or lapsed or self.saved.chair_at(seat).stepped_away

    def end(self, seat: int) -> None:
        self.offline.discard(seat)
        self.misses[seat] = 0

    def watch(self, present: Collection[int], counting: bool) -> None:
        """Time those who have no connection."""
        missing = set(self.saved.people) - set(present) - self.offline if counting else set[int]()
        for seat in self._grace.keys() - missing:
            self._grace.pop(seat).cancel()
        for seat in missing - self._grace.keys():
            self._grace[seat] = self.scheduler.later(GRACE, partial(self._lapse, seat))

    def _lapse(self, seat: int) -> None:
        self.offline.add(seat)
        self.changed()
