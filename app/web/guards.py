"""Who may reach the server, and how fast."""

import time
from collections.abc import Callable, Collection, Generator
from contextlib import contextmanager
from ipaddress import ip_address
from math import inf
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_MESSAGE = 16_384
"""Bytes, in a WebSocket message or a request's body."""
RATE, BURST = 10, 40
"""Messages a second on one connection, and how many may come at once."""
WORK_SHARE, WORK_BURST = 0.03, 0.25
"""Seconds of CPU that a link may use in a second, and at once."""
MOST_WORK = 0.03
"""What one message is charged at most. More is the game's own work, which the message only set off."""
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none';"
    " form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


class RateLimit:
    """A token bucket."""

    def __init__(
        self, rate: float = RATE, burst: int = BURST, now: Callable[[], float] = time.monotonic
    ) -> None:
        self.rate, self.burst, self._now = rate, burst, now
        self._left, self._then = float(burst), now()

    @property
    def wait(self) -> float:
        """Seconds from the last refusal until there is room."""
        return (1 - self._left) / self.rate

    def spend(self) -> bool:
        now = self._now()
        self._left, self._then = min(self.burst, self._left + max(0, now - self._then) * self.rate), now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class WorkLimit:
    """The share of the event loop that one link may use, on all of its connections and in making new ones.

    The busy ones among a table's links have one share between them.
    """

    def __init__(self, links: Collection["WorkLimit"]) -> None:
        self._links, self._paid_until = links, -inf

    @property
    def busy(self) -> bool:
        return (self._paid_until - time.monotonic()) * WORK_SHARE > WORK_BURST / 2

    @property
    def wait(self) -> float:
        """Seconds until the link may be heard again."""
        return max(0, self._paid_until - time.monotonic() - WORK_BURST / WORK_SHARE)

    @contextmanager
    def counting(self) -> Generator[None]:
        begun = time.thread_time()
        try:
            yield
        finally:
            cost = min(time.thread_time() - begun, MOST_WORK)
            cost *= max(1, sum(link.busy for link in self._links)) if self.busy else 1
            self._paid_until = max(self._paid_until, time.monotonic()) + cost / WORK_SHARE


class Guard:
    """Refuses other sites' pages, and names that another site may have pointed at this machine."""

    def __init__(self, app: ASGIApp, addresses: Collection[str]) -> None:
        self.app = app
        self.origins = {address.lower() for address in addresses}
        self.names = {"localhost", *(urlsplit(address).hostname for address in addresses)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        reason = "" if scope["type"] == "lifespan" else self._refusal(Headers(scope=scope))
        if not reason:
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse(reason, 403)(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name not in self.names:
                ip_address(name)
        except ValueError:
            return "This server does not answer to that name. Start it with --url."
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}", *self.origins):
            return "Requests from other sites are refused."
        return ""
