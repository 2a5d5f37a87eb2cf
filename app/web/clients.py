"""The pages that are connected to a table or a room: whose link each has, and what it has been sent."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import segno

from ...rules import MafiazooError
from .saved import SavedGroup, digest
from .setup import Json

MAX_SPECTATORS, MAX_DEVICES = 100, 4
NOT_SAVED = "the server cannot write this table's record"
Send = Callable[[Json | None], None]
"""None ends the connection."""


class Refused(MafiazooError):
    """A connection that the table will not take, now or later."""


class Viewer(NamedTuple):
    """Whose link a page has: a player's, the host's, both or neither."""

    chair: int | None = None
    host_token: str = ""


@dataclass(eq=False)
class Client:
    """A connected page, and what it has been sent."""

    viewer: Viewer
    send: Send
    page: str = ""
    shown: Json = field(default_factory=Json)
    lines: int = 0

    def changes(self, parts: Json) -> Json:
        """The parts that differ from those last sent."""
        return {key: part for key, part in parts.items() if self.shown.get(key, ...) != part}

    def acknowledge(self, number: int, written: bool) -> None:
        self.send(
            {"type": "ack", "id": number} if written else {"type": "error", "id": number, "reason": NOT_SAVED}
        )

    def send_code(self, link: str) -> None:
        image = segno.make(link, error="m").svg_data_uri(light="#fff", omitsize=True)
        self.send({"type": "code", "link": link, "image": image})


class Clients(list[Client]):
    def admit(self, viewer: Viewer, send: Send, page: str) -> Client:
        """A page's new connection takes the place of one that has stalled."""
        alike = [client for client in self if client.viewer == viewer]
        if stalled := next((client for client in alike if page and client.page == page), None):
            self.drop(stalled)
        elif len(alike) >= (MAX_SPECTATORS if viewer == Viewer() else MAX_DEVICES):
            raise Refused("This link is open in too many places. Close one of them, and reload.")
        self.append(Client(viewer, send, page))
        return self[-1]

    def drop(self, client: Client, reason: str = "") -> None:
        self.remove(client)
        if reason:
            client.send({"type": "refused", "reason": reason})
        client.send(None)


def recognise(saved: SavedGroup, token: str) -> Viewer:
    if not token:
        return Viewer()
    given = digest(token)
    if hmac.compare_digest(given, saved.host_digest):
        return Viewer(saved.host_chair, token)
    for index, chair in enumerate(saved.chairs):
        if hmac.compare_digest(given, chair.token_digest):
            return Viewer(index)
    raise Refused("This link does not open a seat at this table. Ask the host for a new one.")


def deliver(outbox: list[tuple[Client, Json]], _written: bool) -> None:
    for client, news in outbox:
        client.send(news)
