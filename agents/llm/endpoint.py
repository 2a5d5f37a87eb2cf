"""One server: its limits, its dialects, and the one layer of retries."""

import logging
import os
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt
from tenacity.wait import wait_random_exponential

from ...prompts import Prompt
from ..base import Unavailable
from ..journal import Gate
from .address import Address
from .dialect import Dialect
from .errors import ModelError, Rejected, Transient
from .limits import Throttle
from .link import Link
from .responses import Completion, read_response
from .settings import Format, Settings

LONGEST_BACKOFF = 30
LONGEST_RETRY_AFTER = 300
"""A server that asks for a longer wait gets the game parked."""

log = logging.getLogger("mafiazoo")


@dataclass
class Effort:
    """What it took to get a reply."""

    gate: Gate
    format: Format = "schema"
    failures: int = 0
    seconds: float = 0


class Endpoint:
    _shared: ClassVar[dict[tuple[int, Address], "Endpoint"]] = {}
    _lock = threading.Lock()

    def __init__(self, address: Address) -> None:
        self.address = address
        self.throttle = Throttle()
        self._dialects: dict[tuple[str, Format, str], Dialect] = {}
        self._warned: set[str] = set()
        self._link = Link(address)

    @classmethod
    def at(cls, address: Address) -> "Endpoint":
        """The endpoint that all seats of this process share."""
        key = os.getpid(), address  # a forked worker must not use its parent's connections
        with cls._lock:
            if key not in cls._shared:
                cls._shared[key] = cls(address)
            return cls._shared[key]

    def complete(
        self, model: str, prompt: Prompt, parameters: Mapping[str, Any], settings: Settings, effort: Effort
    ) -> Completion:
        """A reply, or `Overflow`, `Unavailable` or `ModelError`."""
        self.throttle.limit(settings.concurrency, settings.requests_per_minute)
        # A value that is rejected for one seat says nothing about another seat's value.
        key = model, settings.format, repr((settings.temperature, settings.max_tokens, settings.extra))
        dialect = self._dialects.get(key, Dialect(settings.format))
        while True:
            try:
                completion = self._persist(dialect.request(model, prompt, parameters), settings, effort)
                break
            except Rejected as rejected:
                complaint = str(rejected)
            if not (dialect := dialect.after(complaint, parameters)):
                raise ModelError(
                    f"{self.address.url} rejects requests for {model}: check its settings ({complaint})"
                )
        with self._lock:
            self._dialects[key] = dialect.join(self._dialects.get(key, dialect))
        for name in dialect.rejected & {"temperature", "top_p", *settings.extra}:
            self.warn(f"{model} rejects the setting {name}, so it plays without it")
        effort.format = dialect.format
        return completion

    def warn(self, message: str) -> None:
        with self._lock:
            if message not in self._warned:
                self._warned.add(message)
                log.warning(message)

    def _persist(self, request: dict[str, Any], settings: Settings, effort: Effort) -> Completion:
        backoff = wait_random_exponential(settings.backoff, LONGEST_BACKOFF)

        def wait(state: RetryCallState) -> float:
            error = state.outcome and state.outcome.exception()
            return error.wait if isinstance(error, Transient) and error.wait is not None else backoff(state)

        retrying = Retrying(
            retry=retry_if_exception_type(Transient),
            stop=stop_after_attempt(settings.attempts),
            wait=wait,
            reraise=True,
        )
        try:
            return retrying(self._attempt, request, settings, effort)
        except Transient as error:
            raise Unavailable(f"{self.address.url} failed {settings.attempts} times: {error}") from None

    def _attempt(self, request: dict[str, Any], settings: Settings, effort: Effort) -> Completion:
        with self.throttle.enter(), effort.gate():
            start = time.monotonic()
            try:
                return read_response(
                    self._link.post(request, settings.timeout), self.address, request["model"]
                )
            except Transient as error:
                effort.failures += 1
                if error.wait and error.wait > LONGEST_RETRY_AFTER:
                    raise Unavailable(f"{self.address.url} asks for a wait of {error.wait:.0f} s") from None
                self.throttle.pause(error.wait or 0)
                raise
            finally:
                effort.seconds = time.monotonic() - start
