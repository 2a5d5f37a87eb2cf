"""The ways in which a request can fail, by what must be done about it."""

from ...rules import MafiazooError


class ModelError(MafiazooError):
    """Asking again will not help, so the run stops. The message says what to do."""


class Transient(Exception):
    """Asking again may help, after `wait` seconds if the server said so."""

    def __init__(self, reason: str, wait: float | None = None) -> None:
        super().__init__(reason)
        self.wait = wait


class Crowded(Transient):
    """The requests in flight share one context, and together they fill it."""


class Overflow(Exception):
    """The prompt is longer than the model's context."""

    failures = 0
    """The failed attempts before this one."""


class Rejected(Exception):
    """The server does not take something in the request. If that is `passing`, the run need not stop."""

    def __init__(self, complaint: str, passing: bool = False) -> None:
        super().__init__(complaint)
        self.passing = passing
