"""One server: its limits, what its models take, and the one layer of retries."""

import logging
import os
import re
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import Any, ClassVar

from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt
from tenacity.wait import wait_random_exponential

from ...prompts import Prompt
from ..base import Unavailable
from ..journal import Gate
from .address import Address
from .dialect import ABOUT_CAP, ABOUT_FORMAT, CAPS, Dialect, lower_of
from .errors import Crowded, ModelError, Overflow, Rejected, Transient
from .limits import Throttle
from .profile import Profile
from .responses import Completion, read_response
from .settings import Format, Settings
from .transport import Transport

LONGEST_BACKOFF = 30
LONGEST_RETRY_AFTER = 300
"""A server that asks for a longer wait gets the game parked."""
LOWEST_CEILING = 256

log = logging.getLogger("mafiazoo")


@dataclass
class Delivery:
    """How a request is to be sent, and afterwards how it was."""

    gate: Gate
    format: Format
    cap: float
    failures: int = 0
    seconds: float = 0


class Endpoint:
    _shared: ClassVar[dict[tuple[int, Address], "Endpoint"]] = {}
    _lock = threading.RLock()

    def __init__(self, address: Address) -> None:
        self.address = address
        self.throttle = Throttle()
        self._profiles: dict[str, Profile] = {}
        self._warned: set[str] = set()
        self._transport = Transport(address)
        if address.key_warning:
            self.warn(address.key_warning)

    @classmethod
    def at(cls, address: Address) -> "Endpoint":
        """The endpoint that all seats of this process share."""
        key = os.getpid(), address  # a forked worker must not use its parent's connections
        with cls._lock:
            if key not in cls._shared:
                cls._shared[key] = cls(address)
            return cls._shared[key]

    def profile(self, model: str) -> Profile:
        return self._profiles.get(model) or self._profiles.setdefault(
            model, Profile(self.address.caches_schema)
        )

    def complete(
        self,
        model: str,
        prompt: Prompt,
        parameters: Mapping[str, Any],
        settings: Settings,
        delivery: Delivery,
    ) -> Completion:
        """A reply, or `Overflow`, `Unavailable` or `ModelError`."""
        self.throttle.limit(settings.concurrency, settings.requests_per_minute)
        # A value that is rejected for one seat says nothing about another seat's value.
        key = repr((settings.format, settings.temperature, settings.max_tokens, settings.extra))
        profile = self.profile(model)
        dialect = profile.dialect(key, settings.format)
        dialect = dialect._replace(format=lower_of(dialect.format, delivery.format))
        rejections, explained = 0, False
        while True:
            sent = {"max_tokens": None if delivery.cap == inf else int(delivery.cap), **parameters}
            try:
                completion = self._persist(dialect.request(model, prompt, sent), settings, delivery)
                break
            except Rejected as rejected:
                complaint, passing = str(rejected), rejected.passing
            if settings.chooses_cap and (ceiling := _ceiling(complaint, delivery.cap)):
                profile.ceiling = delivery.cap = ceiling
                continue
            following = dialect.after(complaint, sent)
            if not following or following.format != dialect.format:
                # A format is given up only if it fails again, since a 400 can be a stray one.
                named = bool(ABOUT_FORMAT.search(complaint))
                if (rejections := rejections + 1) < (2 if named else 3):
                    delivery.failures += 1
                    time.sleep(settings.backoff * rejections)
                    continue
                rejections, explained = 0, named
            if not following:
                raise self._gives_up(model, complaint, passing)
            dialect = following
        if dialect.rejected.issuperset(CAPS):
            delivery.cap = inf
        delivery.format = dialect.format
        if completion.content and profile.note_dialect(key, settings.format, dialect, explained):
            self.warn(f"{model} fails under a stricter format, so it is now asked for {dialect.format}")
        self._warn_of_rejected(model, dialect, settings)
        return completion

    def warn(self, message: str) -> None:
        with self._lock:
            if message not in self._warned:
                self._warned.add(message)
                log.warning(message)

    def _warn_of_rejected(self, model: str, dialect: Dialect, settings: Settings) -> None:
        dropped = {"temperature", "top_p", *settings.extra} & dialect.rejected
        if settings.max_tokens and dialect.rejected.issuperset(CAPS):
            dropped.add("max_tokens")
        for name in dropped:
            self.warn(f"{model} rejects the setting {name}, so it plays without it")
        if "system" in dialect.rejected:
            self.warn(f"{model} rejects a system message, so it gets the rules in its first message")

    def _gives_up(self, model: str, complaint: str, passing: bool) -> Exception:
        if passing:
            return Unavailable(f"{self.address.url} rejects requests for {model} for now: {complaint}")
        return ModelError(
            f"{self.address.url} rejects requests for {model}: check its settings ({complaint})"
        )

    def _persist(self, request: dict[str, Any], settings: Settings, delivery: Delivery) -> Completion:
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
            return retrying(self._attempt, request, settings, delivery)
        except Overflow as overflow:
            overflow.failures = delivery.failures
            raise
        except Transient as error:
            raise Unavailable(f"{self.address.url} failed {settings.attempts} times: {error}") from None

    def _attempt(self, request: dict[str, Any], settings: Settings, delivery: Delivery) -> Completion:
        with self.throttle.enter(), delivery.gate():
            start = time.monotonic()
            try:
                response = self._transport.post(request, settings.timeout)
                return read_response(response, self.address, request["model"])
            except Transient as error:
                delivery.failures += 1
                if error.wait and error.wait > LONGEST_RETRY_AFTER:
                    raise Unavailable(f"{self.address.url} asks for a wait of {error.wait:.0f} s") from None
                if isinstance(error, Crowded):
                    self.throttle.narrow()
                    self.warn(
                        f"the requests to {self.address.url} share one context and have filled it, so fewer"
                        " are sent at once: serve it with a larger context, or set `concurrency`"
                    )
                self.throttle.pause(error.wait or 0)
                raise
            finally:
                delivery.seconds = time.monotonic() - start


def _ceiling(complaint: str, cap: float) -> int:
    """The highest cap that a complaint about ours allows, or 0."""
    numbers = (
        re.findall(r"\b\d{3,7}\b", re.sub(r"(?<=\d),(?=\d{3})", "", complaint))
        if ABOUT_CAP.search(complaint)
        else []
    )
    # 400 and 422 are the status, which some servers repeat.
    return max(
        (n for n in map(int, numbers) if LOWEST_CEILING <= n < cap < inf and n not in (400, 422)), default=0
    )
