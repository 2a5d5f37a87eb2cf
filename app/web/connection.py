"""One WebSocket, between a page and its table or room."""

import asyncio
import json
from contextlib import suppress
from typing import Any, Protocol
from weakref import WeakKeyDictionary

from pydantic import TypeAdapter, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from ...rules import MafiazooError
from .clients import Client, Refused, Send
from .guards import MAX_MESSAGE, RATE, RateLimit, WorkLimit
from .messages import Hello, Numbered
from .setup import Json, explain

HELLO_SECONDS = 10
BACKLOG = 1000
"""Messages that a page may fall behind. It is then cut off, and gets the whole state when it returns."""


class Place(Protocol):
    """A table or a room."""

    def join(self, token: str, send: Send, page: str = "") -> Client: ...
    def receive(self, client: Client, message: Any) -> None: ...
    def leave(self, client: Client) -> None: ...


class Places(Protocol):
    def find(self, table_id: str, /) -> Place: ...


_WORK = WeakKeyDictionary[Place, dict[str, WorkLimit]]()
"""By token, of those that have been let in."""


class Connection:
    def __init__(self, socket: WebSocket, messages: TypeAdapter[Any]) -> None:
        self.socket, self.messages = socket, messages
        self._outbox = asyncio.Queue[str | None]()

    async def serve(self, tables: Places, table_id: str) -> None:
        await self.socket.accept()
        async with asyncio.TaskGroup() as tasks:
            reading = tasks.create_task(self._read(tables, table_id))
            await self._write()
            reading.cancel()

    def _send(self, message: Json | None) -> None:
        """A table never waits for a page."""
        if self._outbox.qsize() <= BACKLOG:
            last = message is None or self._outbox.qsize() == BACKLOG
            self._outbox.put_nowait(None if last else json.dumps(message, separators=(",", ":")))

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while (text := await self._outbox.get()) is not None:
                await self.socket.send_text(text)
            await self.socket.close()

    async def _read(self, tables: Places, table_id: str) -> None:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                hello = Hello.model_validate_json(await self._receive())
            table = tables.find(table_id)
            links = _WORK.setdefault(table, {})
            work = links.get(hello.token) or WorkLimit(links.values())
            await asyncio.sleep(work.wait)
            with work.counting():
                client = table.join(hello.token, self._send, hello.page)
            links[hello.token] = work
            try:
                rate = RateLimit()
                while True:
                    text = await self._receive()
                    if not rate.spend():
                        raise Refused(f"More than {RATE} messages a second came from this page. Reload it.")
                    with work.counting():
                        self._hand_over(table, client, text)
                    await asyncio.sleep(work.wait)  # even for no time, which lets the other tables go first
            finally:
                with work.counting():
                    table.leave(client)
        except Refused as error:
            self._send({"type": "refused", "reason": str(error)})
        except (ValidationError, TimeoutError, WebSocketDisconnect):
            pass
        self._send(None)

    def _hand_over(self, table: Place, client: Client, text: bytes) -> None:
        try:
            table.receive(client, self.messages.validate_json(text))
        except (ValidationError, MafiazooError) as error:
            reason = explain(error) if isinstance(error, ValidationError) else str(error)
            self._send({"type": "error", "reason": reason, **_number(text)})

    async def _receive(self) -> bytes:
        message = await self.socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        data = message.get("bytes") or (message.get("text") or "").encode(errors="replace")
        if len(data) > MAX_MESSAGE:
            raise Refused(f"A message is limited to {MAX_MESSAGE:,} bytes.")
        return data


def _number(text: bytes) -> Json:
    """A refused message's id, if it has one."""
    try:
        return Numbered.model_validate_json(text).model_dump(exclude_none=True)
    except ValidationError:
        return {}
