"""One room: who is connected, the host's entries, and its files."""

import logging
from collections import Counter
from functools import partial
from pathlib import Path

from ....evals.records import Header
from ....rules import Game, IllegalMove, Rules
from ..clients import NOT_SAVED, Client, Clients, Send, deliver, recognise
from ..config import HUMAN, Config
from ..dealing import name_record
from ..ending import result_of
from ..messages import DrawCode, Ping
from ..saved import Chair
from ..setup import Json
from ..storage import Storage, Waiter
from ..timing import Scheduler
from . import messages
from .pages import Pages
from .saved import SavedRoom, Timer
from .script import Script

LONGER = 30
"""The seconds that one tap adds to a timer."""
log = logging.getLogger("mafiazoo.web")


def deal(rules: Rules, chairs: list[Chair], seed: int | None, config: Config) -> Header:
    game = Game(rules, seed, names=[chair.label for chair in chairs])
    people = {str(chair.seat): chair.label for chair in chairs if chair.named}
    return Header.of(
        game, [HUMAN] * len(chairs), track=config.track, meta={"source": "room", "people": people}
    )


class Room:
    """As at a table, a page hears of a change only once it is on disk."""

    def __init__(self, saved: SavedRoom, folder: Path, config: Config, scheduler: Scheduler) -> None:
        self.saved, self.folder, self.config, self.scheduler = saved, folder, config, scheduler
        self.clients = Clients()
        self.trouble = ""
        self._state = Storage(folder / "rooms" / f"{saved.id}.json", scheduler, self._cannot_write)
        self._open_record()
        self._replay()

    @property
    def idle(self) -> bool:
        return not self.clients and self._state.idle and self._record.idle

    def _open_record(self) -> None:
        self._record = Storage(self.folder / "games" / self.saved.record, self.scheduler, self._cannot_write)

    def _replay(self) -> None:
        self.script = Script(self.saved.setup, self.saved.header, self.saved.entries)
        self.pages = Pages(self.script, self.saved)

    # Coming and going

    def join(self, token: str, send: Send, page: str = "") -> Client:
        client = self.clients.admit(recognise(self.saved, token), send, page)
        if client.viewer.chair is not None:
            self.saved.chairs[client.viewer.chair].joined = True
        self.update()
        return client

    def leave(self, client: Client) -> None:
        if client in self.clients:
            self.clients.remove(client)
            self.update()

    # The host's messages

    def receive(self, client: Client, message: messages.Message) -> None:
        """A refused message raises a `MafiazooError` and changes nothing."""
        token = client.viewer.host_token
        if isinstance(message, Ping):
            client.send({"type": "pong"})
            if token and self.trouble:  # after the game's last tap, nothing else would try the disk again
                self.update()
            return
        if not token:
            raise IllegalMove("only the host can do that")
        match message:
            case DrawCode():
                client.send_code(message.link)
            case messages.Again():
                self._play_again()
            case messages.NewLink():
                self._new_link(message.chair, token)
            case messages.Enter() if self._is_repeat(message):
                pass
            case _ if message.revision != self.saved.revision:
                raise IllegalMove("the game has moved on, so that tap was left out")
            case messages.Enter():
                self._enter(message)
            case messages.Control(type="undo"):
                self._undo()
            case messages.Control():
                self._set_timer(message.type)
        self.update(*([] if message.id is None else [partial(client.acknowledge, message.id)]))

    def _is_repeat(self, message: messages.Enter) -> bool:
        """A page sends an entry again if its acknowledgement was lost."""
        return message.revision == self.saved.revision - 1 and self.saved.entries[-1:] == [message.entry]

    def _enter(self, message: messages.Enter) -> None:
        saved = self.saved
        try:
            self.script.take(message.entry)
        except IllegalMove:
            self._replay()
            raise
        except Exception:  # in a plug-in's rules, say
            log.exception("An entry in a room has failed.")
            self._replay()
            raise IllegalMove("an error has stopped that entry. The server's log has it") from None
        saved.entries.append(message.entry)
        saved.timer_before = saved.timer
        if message.entry.kind != "intervene":
            saved.timer = Timer()
        self.changed()

    def _undo(self) -> None:
        saved = self.saved
        if not saved.entries or (self.script.step and self.script.step.handed_over):
            raise IllegalMove("there is nothing to undo here")
        saved.entries.pop()
        saved.timer, saved.timer_before = saved.timer_before, Timer()
        self._replay()
        self.changed()

    def _set_timer(self, action: str) -> None:
        timer, now = self.saved.timer, self.scheduler.wall()
        if not (self.script.step and self.script.step.seconds):
            raise IllegalMove("this step is not timed")
        used, extra = timer.spent(now), timer.extra
        if action == "longer":
            used, extra = min(used, self.script.step.seconds + extra), extra + LONGER
        running = timer.since is not None if action == "longer" else action == "start"
        self.saved.timer = Timer(used=used, since=now if running else None, extra=extra)

    def _new_link(self, index: int, host_token: str) -> None:
        chairs = self.saved.chairs
        if index not in range(len(chairs)) or not chairs[index].token_digest:
            raise IllegalMove("that player has no link")
        chairs[index].give_to(HUMAN, host_token)
        for client in [client for client in self.clients if client.viewer.chair == index]:
            self.clients.drop(client, "The host has given this seat a new link.")

    def _play_again(self) -> None:
        saved = self.saved
        if not saved.ended:
            raise IllegalMove("this game has yet to end")
        if not self._record.idle:
            raise IllegalMove("this game's record has yet to be written")
        rules = saved.setup.rules()
        saved.earlier.append(result_of(self.script.host.game, saved))
        saved.header = deal(
            rules, saved.chairs, self.config.seed_for(saved.header.seed, "again"), self.config
        )
        saved.record, saved.entries, saved.timer_before = name_record(rules), [], Timer()
        self._open_record()
        self._replay()
        self.changed()
        for client in self.clients:
            client.shown = {}

    # Keeping up

    def changed(self) -> None:
        """An undo shortens the record, so it is written whole each time."""
        script, saved = self.script, self.saved
        saved.revision += 1
        saved.stage = "closed" if script.closed else "playing" if script.step else "over"
        self._record.replace(script.host.record_text())

    def update(self, *waiters: Waiter) -> None:
        """Store what has changed, and then tell each page its part."""
        common, links = self.pages.common_parts(), Counter(client.viewer.chair for client in self.clients)
        outbox = [(client, news) for client in self.clients if (news := self._news(client, common, links))]
        self.then(partial(deliver, outbox), *waiters)

    def then(self, *waiters: Waiter) -> None:
        """The record is written first, so that a game which has ended always has its whole record."""
        state = self.saved.model_dump_json()

        def store_state(record_written: bool) -> None:
            if record_written:
                self._state.replace(state)
            self._state.then(lambda written: self._finish(waiters, record_written and written))

        self._record.then(store_state)

    def _finish(self, waiters: tuple[Waiter, ...], written: bool) -> None:
        for waiter in waiters:
            waiter(written)
        trouble = "" if written else f"{NOT_SAVED.capitalize()}. Play can go on, but a restart would lose it."
        if trouble != self.trouble:
            self.trouble = trouble
            self.update()

    def _cannot_write(self, error: Exception) -> None:
        if not self.trouble:
            log.error("A room's files cannot be written: %s", error)

    def _news(self, client: Client, common: Json, links: Counter[int | None]) -> Json | None:
        parts = common | self.pages.own_parts(client.viewer, links)
        if client.viewer.host_token:
            parts["trouble"] = self.trouble
        news, kind = client.changes(parts), "update" if client.shown else "state"
        client.shown = parts
        if news.get("clock"):
            news["spent"] = round(self.saved.timer.spent(self.scheduler.wall()), 1)
        return {"type": kind, **news} if news else None
