"""How hard one server may be asked, over all the seats of this process."""

import threading
import time
from collections.abc import Generator
from contextlib import contextmanager
from math import inf


class Throttle:
    """Where seats set different limits for a server, the strictest hold for all."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._in_flight = 0
        self._most: float = inf
        self._gap = 0.0
        self._opens = 0.0

    def limit(self, concurrency: int | None, requests_per_minute: float | None) -> None:
        with self._changed:
            self._most = min(self._most, concurrency or inf)
            self._gap = max(self._gap, 60 / (requests_per_minute or inf))

    def narrow(self) -> None:
        """From now on, half as many at once as are in flight."""
        with self._changed:
            self._most = min(self._most, max(1, self._in_flight // 2))

    def pause(self, seconds: float) -> None:
        """A server that tells one request to wait means the others too."""
        with self._changed:
            self._opens = max(self._opens, time.monotonic() + seconds)

    @contextmanager
    def enter(self) -> Generator[None]:
        with self._changed:
            while (wait := self._opens - time.monotonic()) > 0 or self._in_flight >= self._most:
                self._changed.wait(wait if wait > 0 else None)
            self._in_flight += 1
            self._opens = time.monotonic() + self._gap
            if self._in_flight < self._most:
                self._changed.notify()  # waking one at a time spares hundreds of waiting threads
        try:
            yield
        finally:
            with self._changed:
                self._in_flight -= 1
                self._changed.notify()
