"""The agents of one game, and the stand-in."""

import logging
from collections import Counter
from functools import partial
from typing import NamedTuple

from ...agents import Agent, Journal, Reply, agent_seed
from ...evals.play.asking import ask_move
from ...evals.play.tracks import deliver
from ...evals.records import Recorder
from ...evals.records.people import STAND_IN
from ...rules import View
from .agent_health import AgentHealth, name_problem
from .agent_runner import AgentRunner
from .config import HUMAN
from .interpreters import Interpreters
from .saved import SavedTable

log = logging.getLogger("mafiazoo.web")


class Answer(NamedTuple):
    reply: Reply
    due: float
    """When it goes into the game, by the table's stopwatch."""


class AgentSeats(dict[int, AgentRunner]):
    """By seat."""

    def __init__(self, recorder: Recorder, saved: SavedTable, health: AgentHealth) -> None:
        super().__init__()
        self.recorder, self.saved, self.health, self.header = recorder, saved, health, recorder.record.header
        self.interpreters = Interpreters(recorder, health, saved.pace.turn)
        self.troubled: set[int] = set()
        """Those that failed or were late at their last open decision."""
        self.misses = Counter[int]()
        """Open decisions that each has let lapse, one after another."""
        self._stand_ins: dict[int, Agent] = {}

    @property
    def slow(self) -> list[str]:
        """The names of the models for which an agent's move may wait."""
        return [agent.name for agent in self.values() if agent.slow] + self.interpreters.titles * bool(self)

    def fill(self, seat: int, name: str) -> None:
        def make(journal: Journal) -> Agent:
            limit = max(self.saved.pace.turn, self.saved.pace.secret)
            return self.health.config.make(
                name, agent_seed(self.header.seed, seat), journal, limit, self.header
            )

        self.pop(seat, None)
        if name != HUMAN:
            self[seat] = AgentRunner(name, make, partial(self.recorder.journal, seat), self.health.scheduler)
        self.troubled.discard(seat)
        self.misses[seat] = 0

    def note(self, seat: int, problem: str, detail: str) -> None:
        """How an agent has answered. Never of a secret call: even the log would show who is awake."""
        name = self[seat].name
        self.health.note(name, problem)
        if not problem:
            self.troubled.discard(seat)
            self.misses[seat] = 0
        elif seat not in self.troubled:
            self.troubled.add(seat)
            log.warning("A move is made for the agent %s: %r", name, detail)

    def note_answer(self, seat: int, answer: Reply | Exception) -> None:
        self.note(seat, name_problem(answer), answer.fault if isinstance(answer, Reply) else str(answer))

    def stand_in(self, view: View, reason: str) -> Reply:
        if view.seat not in self._stand_ins:
            config, seed = self.health.config, agent_seed(self.header.seed, view.seat, "stand-in")
            self._stand_ins[view.seat] = config.make(config.stand_in, seed)
        # It must answer at once, so it has the built-in voice.
        move = deliver(view, ask_move(self._stand_ins[view.seat], view).move, self.header.track)
        return Reply(move, f"{reason}; {STAND_IN}")
