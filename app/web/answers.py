"""The answers to one call, and how those of agents and of the stand-in are gathered."""

from collections.abc import Callable
from functools import partial
from random import SystemRandom

from ...agents import Reply
from ...evals.records.people import LATE
from ...rules import Game
from .absences import MISSES, Absences
from .agent_runner import AgentRunner
from .agent_seats import AgentSeats, Answer
from .timing import Stopwatch

SHORT_WAIT = 1 / 6
"""The share of a turn that the table waits for an agent which keeps letting its decisions lapse."""


class Answers(dict[int, Answer]):
    """By seat, until they go into the game."""

    def __init__(
        self, game: Game, agents: AgentSeats, watch: Stopwatch, changed: Callable[[], None], limit: float = 0
    ) -> None:
        super().__init__()
        self.game, self.agents, self.watch, self.changed, self.limit = game, agents, watch, changed, limit
        self.batch, self.called, self.opened = game.batch, game.waiting, watch.time
        self.secret = bool(game.topic and game.topic.secret)
        self.asked: set[int] = set()

    def gather(self, away: Absences) -> None:
        for seat, decision in self.game.pending.items():
            if decision.idle or seat in self or seat in self.asked:
                continue
            if agent := self.agents.get(seat):
                self._ask(seat, agent)
            elif seat in away:
                self._hold(seat, self._stand_in(seat, "away"))

    def _ask(self, seat: int, agent: AgentRunner) -> None:
        self.asked.add(seat)
        question = partial(self.agents.interpreters.ask_aloud, view=self.game.view(seat))
        # The wait must not depend on a secret call, or it would show who had a move in one.
        late = None if self.secret else partial(self._hear_late, seat, self.watch.time + self.limit)
        if not self.secret and self.agents.misses[seat] >= MISSES:
            self[seat] = Answer(self._stand_in(seat, LATE), self.opened + SHORT_WAIT * self.limit)
        agent.ask(
            question, partial(self._wants, seat, agent), partial(self._hear, seat), move=True, late=late
        )

    def _hear_late(self, seat: int, deadline: float, answer: Reply | Exception) -> None:
        """An agent that would have been in time for a full turn gets its full turns back."""
        if isinstance(answer, Reply) and self.watch.time < deadline:
            self.agents.misses[seat] = 0

    def _wants(self, seat: int, agent: AgentRunner) -> bool:
        still_open = self.game.batch == self.batch and seat in self.game.pending
        return still_open and not self.agents.saved.ended and self.agents.get(seat) is agent

    def _hear(self, seat: int, answer: Reply | Exception) -> None:
        if not self.secret and not self.game.pending[seat].forced:
            self.agents.note_answer(seat, answer)
            self.agents.health.time(self.agents[seat].name, self.watch.time - self.opened)
        self._hold(seat, answer if isinstance(answer, Reply) else self._stand_in(seat, "the agent failed"))
        self.changed()

    def _hold(self, seat: int, reply: Reply) -> None:
        saved = self.agents.saved
        pause = saved.pace.bot
        if saved.hidden:
            pause *= SystemRandom().uniform(2, 8)
        elif len(self.called) > 1 or not (reply.move.acts or reply.move.text):
            pause = 0
        self[seat] = Answer(reply, self.opened + min(pause, 0.8 * self.limit))

    def _stand_in(self, seat: int, reason: str) -> Reply:
        return self.agents.stand_in(self.game.view(seat), reason)
