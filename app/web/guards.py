"""Who may reach the server, and how fast."""

import time
from collections.abc import Callable, Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_MESSAGE = 16_384
"""Bytes, in a WebSocket message or a request's body."""
RATE, BURST = 10, 40
"""Messages a second on one connection, and how many may come at once."""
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
        self._left, self._then = min(self.burst, self._left + (now - self._then) * self.rate), now
        if self._left < 1:
            return False
        self._left -= 1
        return True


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
