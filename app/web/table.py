"""One table: who is connected, and keeping their pages and its files up with its game."""

import logging
from functools import partial
from pathlib import Path

from ...evals.records import Recorder, Spend
from ...rules import Game, IllegalMove
from . import messages
from .agent_health import NOT_OFFERED, AgentHealth
from .clients import NOT_SAVED, Client, Clients, Send, deliver, recognise
from .commands import hear_host, hear_seat
from .config import HUMAN, Config
from .dealing import deal
from .ending import describe_scores, result_of
from .forum_game import ForumGame
from .live_game import LiveGame
from .page_state import PageState
from .saved import SavedTable
from .setup import Json
from .storage import Storage, Waiter
from .timing import Scheduler

log = logging.getLogger("mafiazoo.web")


class WebTable:
    """People, their links and their games. A page hears of a change only once it is on disk."""

    def __init__(
        self,
        saved: SavedTable,
        game: Game,
        recorder: Recorder,
        folder: Path,
        config: Config,
        scheduler: Scheduler,
    ) -> None:
        self.saved, self.folder, self.config, self.scheduler = saved, folder, config, scheduler
        self.storage = Storage(folder / "tables" / f"{saved.id}.json", scheduler, self._cannot_write)
        self.health = AgentHealth(config, scheduler, self.update)
        self.clients = Clients()
        self._begin(game, recorder)
        for name in {chair.agent for chair in saved.chairs} - {HUMAN, *config.menu}:
            self.health.problems[name] = NOT_OFFERED
            saved.paused |= saved.stage == "playing"

    def _begin(self, game: Game, recorder: Recorder) -> None:
        self.game, self.recorder = game, recorder
        kind = ForumGame if self.saved.timetable else LiveGame
        self.live = kind(game, recorder, self.saved, self.health, self.update)
        self.pages = PageState(self.live)
        self._period, self._scoring = game.period, False
        self._record_path = self.folder / "games" / self.saved.record
        recorder.on_spend = self.scheduler.from_threads(partial(self._keep_call, recorder, self._record_path))

    def _keep_call(self, recorder: Recorder, path: Path, _spent: Spend) -> None:
        """A paid reply is written at once, even one that comes after its game."""
        self.storage.append(path, recorder.drain())
        self.storage.then()

    # Coming and going

    def join(self, token: str, send: Send, page: str = "") -> Client:
        viewer = recognise(self.saved, token)
        client = self.clients.admit(viewer, send, page)
        if viewer.chair is not None:
            chair = self.saved.chairs[viewer.chair]
            chair.joined = True
            self.live.come_back(chair.seat)
        self.update()
        return client

    def leave(self, client: Client) -> None:
        if client in self.clients:
            self.clients.remove(client)
            self.update()

    # Messages

    def receive(self, client: Client, message: messages.Message) -> None:
        """A refused message raises a `MafiazooError` and changes nothing."""
        chair, host_token = client.viewer
        if isinstance(message, messages.Ping):
            client.send({"type": "pong"})
            return
        if isinstance(message, messages.FromSeat):
            if chair is None or client not in self.clients:
                raise IllegalMove("you have no seat at this table")
            seat = self.saved.chairs[chair].seat
            if isinstance(message, messages.Read):
                about = {"type": "heard", "turn": message.turn, "text": message.text}
                view = self.live.view_for(seat, message.slot)
                self.live.drafts.preview(view, message.move, lambda heard: client.send(about | heard))
                return
            hear_seat(self, seat, message)
        elif not host_token:
            raise IllegalMove("only the host can do that")
        elif isinstance(message, messages.DrawCode):
            client.send_code(message.link)
        else:
            hear_host(self, host_token, message)
        self.update(*([] if message.id is None else [partial(client.acknowledge, message.id)]))

    def try_models(self) -> None:
        for agent in self.live.agents.values():
            if agent.slow:
                self.health.try_agent(agent.name, self.game.rules, self.saved.pace.turn)
        for title, trial in self.live.agents.interpreters.trials().items():
            self.health.try_once(title, trial, self.saved.pace.turn)

    def play_again(self) -> None:
        saved = self.saved
        if not saved.ended:
            raise IllegalMove("this game has yet to end")
        self.live.agents.clear()
        self.live.away.watch((), counting=False)
        saved.earlier.append(result_of(self.game, saved))
        seed = self.config.seed_for(self.game.seed, "again")
        self._begin(*deal(saved, self.game.rules, seed, self.config))
        for client in self.clients:
            client.shown, client.lines = {}, 0

    # Keeping up

    def update(self, *waiters: Waiter) -> None:
        """Play on as far as is due, store what has changed, and then tell each page its part of that."""
        saved, live = self.saved, self.live
        chairs = [client.viewer.chair for client in self.clients]
        present = [saved.chairs[chair].seat for chair in chairs if chair is not None]
        try:
            live.attend(present, bool(self.clients))
            live.advance()
        except Exception:  # in a plug-in's rules, say; its message could hold a secret
            log.exception("A table is paused by an error.")
            self._halt("An error has paused this table. The server's log has it.")
        self._check_agents()
        if saved.ended and self.clients and not self._scoring:
            self._scoring = True
            self.scheduler.work(
                partial(describe_scores, self.recorder.record), partial(self._keep_scores, self.pages)
            )
        self.pages.present = present
        common = self.pages.common_parts()
        outbox = [(client, news) for client in self.clients if (news := self._news(client, common))]
        self.storage.append(self._record_path, self.recorder.drain())
        self.storage.replace(saved.model_dump_json())
        self.storage.then(partial(deliver, outbox), *waiters)

    def _check_agents(self) -> None:
        saved = self.saved
        if saved.stage == "waiting" and any(client.viewer.host_token for client in self.clients):
            self.try_models()
        # A host who must guess the bots could tell from the moment of a failure whose it was.
        if not saved.masked or saved.host_chair is None or self._period != self.game.period:
            self.health.publish()
        self._period = self.game.period

    def _keep_scores(self, pages: PageState, scores: dict[int, list[Json]]) -> None:
        pages.scores = scores
        self.update()

    def _cannot_write(self, error: Exception) -> None:
        if not self.pages.trouble:
            log.error("A table is paused, since its files cannot be written: %s", error)
            self._halt(f"{NOT_SAVED.capitalize()}. Resume once it can.")
            self.update()

    def _halt(self, trouble: str) -> None:
        self.pages.trouble, self.saved.paused = trouble, self.saved.stage in ("waiting", "playing")
        self.live.watch.run(False)

    def _news(self, client: Client, common: Json) -> Json | None:
        own, lines = self.pages.own_parts(client.viewer)
        parts = common | own
        news = client.changes(parts)
        if lines[client.lines :]:
            news["lines"] = lines[client.lines :]
        if not news:
            return None
        if "clock" in news:
            news["left"] = self.pages.time_left()
        kind = "update" if client.shown else "state"
        client.shown, client.lines = parts, len(lines)
        return {"type": kind, **news}
