"""What this process has learned about one model on one server, for all the seats that it fills."""

import threading
from collections import Counter
from math import inf

from .dialect import Dialect, lower_of
from .responses import Completion
from .settings import Format

USUAL_CAP = 2048
REPEATED = 2
"""So many questions in a row must show a thing before every seat acts on it."""
SHORTEST_CACHED = 1024


class Profile:
    def __init__(self, caches_schema: bool = False) -> None:
        self.cap: float = USUAL_CAP
        """The cap on a reply that has been enough, or `inf` for none."""
        self.ceiling: float = inf
        """The highest cap that the server takes."""
        self.engine = ""
        self.caches_schema = caches_schema
        """The schema is the start of the prefix that the server caches, so it should not change."""
        self._dialects: dict[object, Dialect] = {}
        self._worked: set[tuple[object, Format]] = set()
        self._step_downs = Counter[object]()
        self._has_cache, self._misses = False, 0
        self._lock = threading.Lock()

    def dialect(self, key: object, format: Format) -> Dialect:
        """Where seats with these settings start."""
        return self._dialects.get(key, Dialect(format))

    def note_dialect(self, key: object, first: Format, worked: Dialect, explained: bool) -> bool:
        """A request has got a reply. Returns whether later ones now start from a lower format.

        One question is evidence enough only if the server has `explained` that it rejects the format, and
        has never taken it.
        """
        with self._lock:
            known = self.dialect(key, first)
            lower = lower_of(known.format, worked.format) != known.format
            self._step_downs[key] = self._step_downs[key] + 1 if lower else 0
            certain = explained and (key, known.format) not in self._worked
            steps = lower and (certain or self._step_downs[key] >= REPEATED)
            if steps:
                self._step_downs[key] = 0
            self._worked.add((key, worked.format))
            self._dialects[key] = Dialect(
                worked.format if steps else known.format, known.rejected | worked.rejected
            )
            return steps

    def note_reply(self, completion: Completion, cap: float, shared_tokens: int) -> None:
        """`shared_tokens` of the prompt had been sent before, so a cache should have held them."""
        usage = completion.usage
        with self._lock:
            self.engine = completion.engine or self.engine
            if completion.content and not completion.cut_off:
                self.cap = max(self.cap, cap)
            self._has_cache = self._has_cache or bool(usage.cached)
            self._misses += shared_tokens >= SHORTEST_CACHED and usage.cached == 0
            if not self.engine and (usage.cache_writes or (self._has_cache and self._misses >= REPEATED)):
                self.caches_schema = True
