"""A game in real time: limits, secret calls of a fixed length, and a stand-in for the absent."""

import logging
from collections import Counter
from collections.abc import Callable
from functools import partial
from random import SystemRandom
from typing import NamedTuple

from ...agents import Agent, Journal, Reply, agent_seed
from ...evals.records import Recorder, Track
from ...evals.records.people import LATE, STAND_IN
from ...rules import FORFEIT, HOST, PASS, Game, IllegalMove, Move
from ...rules.core.events import ABSENT
from .agent_health import TOO_SLOW, AgentHealth, name_problem
from .agent_runner import AgentRunner
from .beliefs import Beliefs
from .config import HUMAN
from .messages import Acts
from .saved import SavedTable, SecretCall
from .timing import Stopwatch, Timer
from .words import as_meant, ask_aloud

log = logging.getLogger("mafiazoo.web")
MISSES = 2
"""Open decisions that a person may let lapse, one after another, before the stand-in takes the seat."""
SHORT_WAIT = 1 / 6
"""The share of a turn that the table waits for an agent which has let as many lapse."""
SHORTEST_CALL = 3
"""Seconds that a secret call lasts at least, so that the time which bots take does not show."""


class Answer(NamedTuple):
    reply: Reply
    due: float
    """When it goes into the game, by the table's stopwatch."""


class LiveGame:
    """Nothing that happens during a secret call reaches the game or another seat before the call ends."""

    def __init__(
        self,
        game: Game,
        recorder: Recorder,
        saved: SavedTable,
        health: AgentHealth,
        changed: Callable[[], None],
    ) -> None:
        self.game, self.recorder, self.saved, self.health = game, recorder, saved, health
        self.config, self.scheduler, self.changed = health.config, health.scheduler, changed
        self.track: Track = recorder.record.header.track
        self.watch = Stopwatch(self.scheduler)
        self.agents: dict[int, AgentRunner] = {}
        self.beliefs = Beliefs(game, recorder, self.agents, saved.suspicions)
        self.offline: set[int] = set()
        """People who have been without a connection for a while."""
        self.troubled: set[int] = set()
        """Agents that failed or were late at their last open decision."""
        self.answers: dict[int, Answer] = {}
        self.called: tuple[int, ...] = ()
        self.opened = self.limit = 0.0
        self._batch: int | None = None
        self._asked: set[int] = set()
        self._misses = Counter[int]()
        self._stand_ins: dict[int, Agent] = {}
        self._timer: Timer | None = None
        for chair in saved.chairs:
            self.seat_agent(chair.seat, chair.agent)

    @property
    def secret(self) -> bool:
        return bool(self.game.topic and self.game.topic.secret)

    @property
    def can_end_early(self) -> bool:
        """Never beside a slow agent, since a call that waited for one would show that it had a move."""
        return self.saved.short_nights and not any(agent.slow for agent in self.agents.values())

    @property
    def guesses(self) -> dict[int, list[int]]:
        return {line["seat"]: line["bots"] for line in self.recorder.record.extras if line["type"] == "guess"}

    # Who plays

    def seat_agent(self, seat: int, name: str) -> None:
        def make(journal: Journal) -> Agent:
            limit = max(self.saved.pace.turn, self.saved.pace.secret)
            return self.config.make(
                name, agent_seed(self.game.seed, seat), journal, limit, self.recorder.record.header
            )

        if self.agents.pop(seat, None):  # what it was about to do must not pass for its successor's move
            self.answers.pop(seat, None)
        if name != HUMAN:
            self.agents[seat] = AgentRunner(name, make, partial(self.recorder.journal, seat), self.scheduler)
        self._asked.discard(seat)
        self.troubled.discard(seat)
        self.come_back(seat)

    def away(self, seat: int) -> bool:
        """Whether the stand-in plays for this person."""
        lapsed = self._misses[seat] >= MISSES
        return seat in self.offline or lapsed or self.saved.chair_at(seat).stepped_away

    def come_back(self, seat: int) -> None:
        """What the stand-in was about to do is taken back."""
        self.offline.discard(seat)
        self._misses[seat] = 0
        if seat in self.answers and self.answers[seat].reply.fault:
            del self.answers[seat]

    # What people do

    def take_move(self, seat: int, turn: int, move: Move, misheard: Acts | None) -> None:
        """A person's move, for the decision that their page showed."""
        view = self.game.view(seat)
        own = seat in self.answers and not self.answers[seat].reply.fault
        if turn != view.turn or own or view.decision is None or view.decision.idle:
            raise IllegalMove("that decision has already been made")
        if not self.watch.running:
            raise IllegalMove("the game is not running")
        move = as_meant(view, move, misheard)
        self.answers[seat] = Answer(Reply(move), self.watch.time)
        self._misses[seat] = 0
        if self.secret:
            self.saved.call.moves[seat] = move

    def has_move(self, seat: int, turn: int, move: Move) -> bool:
        """Whether the person has made this very move, so that a page may send one again when in doubt."""
        made = [
            Reply(played.move, played.fault) for played in self.recorder.record.moves if played.seat == seat
        ]
        made += [self.answers[seat].reply] if seat in self.answers else []
        if turn not in range(len(made)):
            return False
        kept, fault = made[turn]
        return not fault and (kept.verb, kept.args) == (move.verb, move.args) and move.text in ("", kept.text)

    def take_ready(self, seat: int, batch: int) -> None:
        """One that comes after its call has ended does no harm."""
        if self.secret and batch == self.game.batch and seat not in self.saved.call.ready:
            if seat in self.game.pending and not self.game.pending[seat].idle:
                raise IllegalMove("you have a move to make")
            self.saved.call.ready.append(seat)

    def take_guess(self, seat: int, bots: set[int]) -> None:
        guess = sorted(bots & set(self.game.rules.seats) - {seat})
        if self.saved.stage == "guessing" and seat not in self.guesses:
            self.recorder.add({"type": "guess", "seat": seat, "bots": guess})
        elif self.guesses.get(seat) != guess:
            raise IllegalMove("that cannot be done now")

    def intervene(self, move: Move) -> None:
        self.game.submit(HOST, move)
        self.recorder.follow(self.game)

    # The clock

    def advance(self) -> None:
        """Do all that is due, and set the timer for what is not."""
        if self._timer:
            self._timer.cancel()
        while self.saved.stage in ("playing", "guessing"):
            wake = self._step_guessing() if self.game.outcome else self._step()
            if wake is not None:
                if self.watch.running:
                    self._timer = self.scheduler.later(wake - self.watch.time, self.changed)
                return

    def _step(self) -> float | None:
        """Do one thing that is due, or return the time at which the next is."""
        if self._batch != self.game.batch:
            self._open()
        now, deadline = self.watch.time, self.opened + self.limit
        if not self.watch.running:
            return deadline
        self._ask_agents()
        if self.secret and self.can_end_early and self._all_confirmed():
            deadline = min(deadline, self.opened + SHORTEST_CALL)
        dues = {} if self.secret else {seat: answer.due for seat, answer in self.answers.items()}
        if now >= deadline:
            self._close()
        elif due := [seat for seat, time in dues.items() if time <= now]:
            self._submit(due[0], self.answers.pop(due[0]).reply)
        else:
            return min([deadline, *dues.values()])
        return None

    def _step_guessing(self) -> float | None:
        """After a hidden game, people have two turns' time to guess who was a bot."""
        saved = self.saved
        if self._batch != -1:
            self._batch, self.opened, self.limit = -1, self.watch.time, 2 * saved.pace.turn
        owing = saved.hidden and set(saved.people) - self.offline - self.guesses.keys()
        deadline = self.opened + self.limit
        saved.stage = "guessing" if owing and self.watch.time < deadline else "over"
        return deadline if saved.stage == "guessing" else None

    def _open(self) -> None:
        game, saved = self.game, self.saved
        self._batch, self.called = game.batch, game.waiting
        self.opened = self.watch.time
        self.limit = saved.pace.secret if self.secret else saved.pace.turn
        if self.secret and saved.call.batch != game.batch:
            saved.call = SecretCall(batch=game.batch)
        sealed = saved.call.moves if self.secret else {}
        self.answers = {seat: Answer(Reply(move), 0) for seat, move in sealed.items() if seat in game.pending}
        self._asked.clear()

    def _all_confirmed(self) -> bool:
        """Every person counts, the dead too: who is waited for must not depend on who has a move."""
        movers = {seat for seat, decision in self.game.pending.items() if not decision.idle}
        status = self.game.known[HOST].status
        people = {seat for seat in self.saved.people if status[seat] != ABSENT and not self.away(seat)}
        return movers | people <= {*self.answers, *self.saved.call.ready}

    def _close(self) -> None:
        """Time is up."""
        secret = self.secret
        for seat, decision in list(self.game.pending.items()):
            if decision.idle:
                reply = Reply(PASS)
            elif seat in self.answers:
                reply = self.answers.pop(seat).reply
            else:
                reply = self._answer_late(seat, decision.optional)
                if seat in self.agents:
                    self._note(seat, TOO_SLOW, "it ran out of time")
                if not secret:
                    self._misses[seat] += 1
            self._submit(seat, reply)
        if secret:
            self.saved.batch, self.saved.call = self.game.batch, SecretCall()

    def _submit(self, seat: int, reply: Reply) -> None:
        self.game.submit(seat, reply.move)
        self.recorder.follow(self.game, reply.fault)

    # Agents and the stand-in

    def _ask_agents(self) -> None:
        if self.saved.beliefs:
            self.beliefs.probe(slow=False)
        for seat, decision in self.game.pending.items():
            if decision.idle or seat in self.answers or seat in self._asked:
                continue
            if agent := self.agents.get(seat):
                self._ask(seat, agent)
            elif self.away(seat):
                self._hold(seat, self._stand_in(seat, "away"))
        if self.saved.beliefs:
            self.beliefs.probe(slow=True)

    def _ask(self, seat: int, agent: AgentRunner) -> None:
        self._asked.add(seat)
        wanted = partial(self._wants, seat, agent, self.game.batch)
        question = partial(ask_aloud, view=self.game.view(seat), track=self.track)
        # The wait must not depend on a secret call, or it would show who had a move in one.
        late = None if self.secret else partial(self._hear_late, seat, self.watch.time + self.limit)
        if not self.secret and self._misses[seat] >= MISSES:
            self.answers[seat] = Answer(self._stand_in(seat, LATE), self.opened + SHORT_WAIT * self.limit)
        agent.ask(question, wanted, partial(self._hear, seat), move=True, late=late)

    def _hear_late(self, seat: int, deadline: float, answer: Reply | Exception) -> None:
        """An agent that would have been in time for a full turn gets its full turns back."""
        if isinstance(answer, Reply) and self.watch.time < deadline:
            self._misses[seat] = 0

    def _wants(self, seat: int, agent: AgentRunner, batch: int) -> bool:
        still_open = not self.saved.ended and self.game.batch == batch and seat in self.game.pending
        return still_open and self.agents.get(seat) is agent

    def _hear(self, seat: int, answer: Reply | Exception) -> None:
        if not self.game.pending[seat].forced:
            self._note(seat, name_problem(answer), answer.fault if isinstance(answer, Reply) else str(answer))
        self._hold(seat, answer if isinstance(answer, Reply) else self._stand_in(seat, "the agent failed"))
        self.changed()

    def _note(self, seat: int, problem: str, detail: str) -> None:
        # During a secret call, even the log would show who is awake.
        if self.secret:
            return
        name = self.agents[seat].name
        self.health.note(name, problem)
        if not problem:
            self.troubled.discard(seat)
            self._misses[seat] = 0
        elif seat not in self.troubled:
            self.troubled.add(seat)
            log.warning("A move is made for the agent %s: %r", name, detail)

    def _hold(self, seat: int, reply: Reply) -> None:
        pause = self.saved.pace.bot
        if self.saved.hidden:
            pause *= SystemRandom().uniform(2, 8)
        elif len(self.called) > 1 or not (reply.move.acts or reply.move.text):
            pause = 0
        self.answers[seat] = Answer(reply, self.opened + min(pause, 0.8 * self.limit))

    def _answer_late(self, seat: int, optional: bool) -> Reply:
        if seat not in self.agents:
            if self.saved.when_late == "forfeit":
                return Reply(FORFEIT, LATE)
            if optional:
                return Reply(PASS, LATE)
        return self._stand_in(seat, LATE)

    def _stand_in(self, seat: int, reason: str) -> Reply:
        if seat not in self._stand_ins:
            seed = agent_seed(self.game.seed, seat, "stand-in")
            self._stand_ins[seat] = self.config.make(self.config.stand_in, seed)
        move = ask_aloud(self._stand_ins[seat], self.game.view(seat), self.track).move
        return Reply(move, f"{reason}; {STAND_IN}")
