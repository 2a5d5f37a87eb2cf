"""One game played out by agents."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from ...agents import Agent, Belief, Reply
from ...agents.bidding import is_bidding
from ...rules import HOST, Game, MafiazooError, View
from ..records import Recorder, Track
from .asking import ask_belief, ask_move
from .tracks import deliver

__all__ = ["Match", "ask_all", "ask_belief", "ask_move", "in_play"]

T = TypeVar("T")


class Match:
    """Asks each seat's agent in turn, and those of a sealed batch that are slow side by side.

    Whatever an agent raises leaves the game and its record in step, so that play can go on later.
    """

    def __init__(
        self,
        game: Game,
        agents: Mapping[int, Agent],
        recorder: Recorder | None = None,
        *,
        track: Track = "text",
        probes: bool = False,
        worth_probing: Callable[[View], bool] | None = None,
    ) -> None:
        self.game, self.agents, self.recorder = game, agents, recorder
        self.track: Track = track
        self.probes = probes
        self.worth_probing = worth_probing
        """Tells whether a slow agent is to be asked for its beliefs. Without it, all are."""
        self.faults = recorder.record.faults if recorder else 0
        self._probed = game.probed if game.history else -1
        if probes and recorder and 0 < len(recorder.record.moves) == len(game.history):
            # A probe that the last recorded move brought on may still lack answers.
            self._probed = recorder.record.replay(-1).probed

    def play(self) -> Game:
        while self.step():
            pass
        return self.game

    def step(self) -> bool:
        """Play one batch. Returns whether the game goes on."""
        game = self.game
        game.pass_idle()
        self._record()
        if self.probes and game.pending and self._probed < game.probed:
            self._probe()
        for seat, reply in ask_all(ask_move, self.agents, {seat: game.view(seat) for seat in game.pending}):
            self.submit(seat, reply)
        return bool(game.pending)

    def submit(self, seat: int, reply: Reply) -> None:
        move = reply.move
        if move.text or (move.acts and self.track == "prose"):
            move = deliver(self.game.view(seat), move, self.track, self.agents)
        self.game.submit(seat, move)
        self.faults += bool(reply.fault)
        self._record(reply.fault)

    def _probe(self) -> None:
        game = self.game
        probes = self.recorder.record.probes if self.recorder else ()
        answered = {probe.seat for probe in probes if probe.period == game.probed}
        views = {seat: game.view(seat) for seat in in_play(game) if seat not in answered}
        if worth := self.worth_probing:
            views = {seat: view for seat, view in views.items() if not self.agents[seat].slow or worth(view)}
        for seat, belief in ask_all(ask_belief, self.agents, views):
            self._keep_belief(seat, belief)
        self._probed = game.probed

    def _keep_belief(self, seat: int, belief: Belief | None) -> None:
        self.faults += bool(belief and belief.fault)
        if belief and self.recorder:
            self.recorder.add_belief(self.game, seat, belief)

    def _record(self, fault: str = "") -> None:
        if self.recorder:
            self.recorder.follow(self.game, fault)


def in_play(game: Game) -> tuple[int, ...]:
    """The seats that the table takes to be alive and free, whatever has happened unannounced."""
    return game.known[HOST].living


def ask_all(
    question: Callable[[Agent, View], T], agents: Mapping[int, Agent], views: Mapping[int, View]
) -> Iterator[tuple[int, T]]:
    """Each seat's answer, in the order of `views` however long each takes, so that records are repeatable."""
    slow = [seat for seat in views if agents[seat].slow and not is_bidding(views[seat])]
    asked = {seat: _start(question, agents[seat], views[seat]) for seat in slow} if len(slow) > 1 else {}
    # All are awaited before any failure is raised, so that each paid reply reaches its journal.
    if errors := [error for answer in asked.values() if (error := answer.exception())]:
        raise next((error for error in errors if isinstance(error, MafiazooError)), errors[0])
    for seat, view in views.items():
        yield seat, asked[seat].result() if asked and seat in asked else question(agents[seat], view)


def _start(question: Callable[[Agent, View], T], agent: Agent, view: View) -> Future[T]:
    """On a daemon thread, since an executor's would keep an interrupted program waiting for the server."""
    answer: Future[T] = Future()

    def ask() -> None:
        try:
            answer.set_result(question(agent, view))
        except BaseException as error:
            answer.set_exception(error)

    Thread(target=ask, daemon=True).start()
    return answer
