"""One WebSocket, between a page and its table."""

import asyncio
import json
from contextlib import suppress

from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from ...rules import MafiazooError
from .guards import MAX_MESSAGE, RATE, RateLimit
from .messages import MESSAGE, Hello, Numbered
from .registry import TableRegistry
from .setup import Json, explain
from .table import Refused

HELLO_SECONDS = 10
BACKLOG = 1000
"""Messages that a page may fall behind. It is then cut off, and gets the whole state when it returns."""


class Connection:
    def __init__(self, socket: WebSocket) -> None:
        self.socket = socket
        self._outbox = asyncio.Queue[str | None]()

    async def serve(self, tables: TableRegistry, table_id: str) -> None:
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

    async def _read(self, tables: TableRegistry, table_id: str) -> None:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                hello = Hello.model_validate_json(await self._receive())
            table = tables.find(table_id)
            client = table.join(hello.token, self._send, hello.page)
            try:
                rate = RateLimit()
                while True:
                    text = await self._receive()
                    if not rate.spend():
                        raise Refused(f"More than {RATE} messages a second came from this page. Reload it.")
                    try:
                        table.receive(client, MESSAGE.validate_json(text))
                    except (ValidationError, MafiazooError) as error:
                        reason = explain(error) if isinstance(error, ValidationError) else str(error)
                        self._send({"type": "error", "reason": reason, **_number(text)})
            finally:
                table.leave(client)
        except Refused as error:
            self._send({"type": "refused", "reason": str(error)})
        except (ValidationError, TimeoutError, WebSocketDisconnect):
            pass
        self._send(None)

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
