"""One game played out by agents."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TypeVar

from ..agents import Agent, Belief, Reply
from ..rules import Game, MoveError, View
from ..rules.core.legality import read_legal_move
from .records import Recorder, Track

T = TypeVar("T")


class Match:
    """Asks each seat's agent in turn, and those of a sealed batch that are slow side by side."""

    def __init__(
        self,
        game: Game,
        agents: Mapping[int, Agent],
        recorder: Recorder | None = None,
        *,
        track: Track = "text",
        probes: bool = False,
    ) -> None:
        self.game, self.agents, self.recorder = game, agents, recorder
        self.track, self.probes = track, probes
        self.faults = 0
        self._probed = -1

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
            self._probed = game.probed
            self._ask(list(game.view(0).living), _believe, self._keep_belief)
        self._ask(list(game.waiting), _act, self.submit)
        return bool(game.pending)

    def submit(self, seat: int, reply: Reply) -> None:
        move = reply.move._replace(text="") if self.track == "acts" and reply.move.text else reply.move
        self.game.submit(seat, move)
        self.faults += bool(reply.fault)
        self._record(reply.fault)

    def _ask(
        self, seats: list[int], question: Callable[[Agent, View], T], keep: Callable[[int, T], None]
    ) -> None:
        views = {seat: self.game.view(seat) for seat in seats}
        slow = [seat for seat in seats if self.agents[seat].slow]
        if len(slow) > 1:
            with ThreadPoolExecutor(len(slow)) as pool:
                asked = {pool.submit(question, self.agents[seat], views.pop(seat)): seat for seat in slow}
                for answer in as_completed(asked):
                    keep(asked[answer], answer.result())
        for seat, view in views.items():
            keep(seat, question(self.agents[seat], view))

    def _keep_belief(self, seat: int, belief: Belief | None) -> None:
        if belief and self.recorder:
            self.faults += bool(belief.fault)
            line = {"type": "belief", "seat": seat, "period": self.game.probed, "at": len(self.game.log)}
            self.recorder.add(line | {"chances": dict(belief.chances), "fault": belief.fault})

    def _record(self, fault: str = "") -> None:
        if self.recorder:
            self.recorder.follow(self.game, fault)


def _act(agent: Agent, view: View) -> Reply:
    assert view.decision
    if forced := view.decision.forced:
        return Reply(forced)
    answer = agent.act(view)
    move, fault = answer if isinstance(answer, Reply) else (answer, "")
    try:
        return Reply(read_legal_move(view, move), fault)
    except MoveError as error:
        return agent.fall_back(view, str(error))


def _believe(agent: Agent, view: View) -> Belief | None:
    answer = agent.believe(view)
    return answer if answer is None or isinstance(answer, Belief) else Belief(answer)
