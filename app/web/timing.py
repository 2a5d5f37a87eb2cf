"""Time and background work, behind one small interface so that tests can run a night in no time."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, TypeVar

T = TypeVar("T")


class Timer(Protocol):
    def cancel(self) -> None: ...


class Scheduler:
    """The running event loop. A table's state is touched only from it, so tables need no locks."""

    glance: float = 30
    """Seconds between looks at the date and time, which jump when the machine sleeps or its clock is set."""

    def wall(self) -> float:
        """The date and time, in seconds since 1970."""
        return time.time()

    def now(self) -> float:
        return asyncio.get_running_loop().time()

    def later(self, seconds: float, call: Callable[[], None]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, call)

    def from_threads(self, call: Callable[[T], None]) -> Callable[[T], None]:
        """A function that any thread may use to have `call` run on the loop."""
        loop = asyncio.get_running_loop()

        def hand_over(value: T) -> None:
            with suppress(RuntimeError):  # the server has stopped meanwhile
                loop.call_soon_threadsafe(call, value)

        return hand_over

    def work(self, job: Callable[[], T], done: Callable[[T], None]) -> None:
        """Run `job` in a thread of its own: in a pool, slow models would hold up other tables' bots."""
        finish = self.from_threads(done)
        threading.Thread(target=lambda: finish(job()), daemon=True).start()

    def write(self, job: Callable[[], T], done: Callable[[T], None]) -> None:
        """Run `job` in the loop's pool, whose threads finish their writes before the server exits."""
        finish = self.from_threads(done)
        asyncio.get_running_loop().run_in_executor(None, lambda: finish(job()))


class Stopwatch:
    """A table's own time, which stands still while the table does."""

    def __init__(self, scheduler: Scheduler) -> None:
        self.scheduler, self._now = scheduler, scheduler.now
        self._banked = 0.0
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def time(self) -> float:
        return self._banked + (0 if self._since is None else self._now() - self._since)

    def run(self, running: bool) -> None:
        if running != self.running:
            self._banked, self._since = self.time, self._now() if running else None

    def at(self, moment: float, call: Callable[[], None]) -> Timer:
        return self.scheduler.later(moment - self.time, call)


class WallClock(Stopwatch):
    """The date and time. It goes on while the table stands still, and while the server is down."""

    @property
    def time(self) -> float:
        return self.scheduler.wall()

    def at(self, moment: float, call: Callable[[], None]) -> Timer:
        return _Alarm(self.scheduler, moment, call)


class _Alarm:
    def __init__(self, scheduler: Scheduler, moment: float, call: Callable[[], None]) -> None:
        self.scheduler, self.moment, self.call = scheduler, moment, call
        self._wait()

    def _wait(self) -> None:
        seconds = min(self.moment - self.scheduler.wall(), self.scheduler.glance)
        self._timer = self.scheduler.later(max(seconds, 1e-3), self._look)

    def _look(self) -> None:
        if self.scheduler.wall() < self.moment:
            self._wait()
        else:
            self.call()

    def cancel(self) -> None:
        self._timer.cancel()
