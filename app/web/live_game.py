"""A game in real time: limits, secret calls of a fixed length, and a stand-in for the absent."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import takewhile
from math import inf
from random import SystemRandom
from typing import NamedTuple

from ...agents import Reply
from ...evals.records import Recorder
from ...evals.records.people import LATE
from ...rules import FORFEIT, HOST, PASS, Game, IllegalMove, Move
from ...rules.core.events import JAILED
from .absences import MISSES, Absences
from .agent_health import TOO_SLOW, AgentHealth, name_problem
from .agent_runner import AgentRunner
from .agent_seats import AgentSeats
from .beliefs import Beliefs
from .messages import Acts
from .saved import SavedTable, SecretCall
from .timing import Stopwatch, Timer
from .words import as_meant, ask_aloud

SHORT_WAIT = 1 / 6
"""The share of a turn that the table waits for an agent which keeps letting its decisions lapse."""
SHORTEST_CALL = 3
"""Seconds that a secret call lasts at least, so that the time which bots take does not show."""
THINKING_ROOM = 3
"""Beside a model it lasts at least this many times the model's slowest open answer, for the same reason."""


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
        self.watch = Stopwatch(self.scheduler)
        self.agents = AgentSeats(recorder, saved, health)
        self.away = Absences(saved, self.scheduler, changed)
        self.beliefs = Beliefs(game, recorder, self.agents, saved.suspicions)
        self.answers: dict[int, Answer] = {}
        self.called: tuple[int, ...] = ()
        self.opened = self.limit = 0.0
        self._batch: int | None = None
        self._asked: set[int] = set()
        self._timer: Timer | None = None
        for chair in saved.chairs:
            self.seat_agent(chair.seat, chair.agent)

    @property
    def secret(self) -> bool:
        return bool(self.game.topic and self.game.topic.secret)

    @property
    def guesses(self) -> dict[int, list[int]]:
        return {line["seat"]: line["bots"] for line in self.recorder.record.extras if line["type"] == "guess"}

    # Who plays

    def seat_agent(self, seat: int, name: str) -> None:
        if seat in self.agents:  # what it was about to do must not pass for its successor's move
            self.answers.pop(seat, None)
        self.agents.fill(seat, name)
        self._asked.discard(seat)
        self.come_back(seat)

    def attend(self, present: Collection[int], onlookers: bool) -> None:
        """The clock waits for people: onlookers alone keep it going only once no person is in play."""
        saved, people = self.saved, set(self.saved.people)
        all_out = people.isdisjoint(self.game.known[HOST].living)
        attended = bool(present) or not people or (onlookers and all_out)
        self.watch.run(saved.stage in ("playing", "guessing") and not saved.paused and attended)
        self.away.watch(present, self.watch.running)

    def come_back(self, seat: int) -> None:
        """What the stand-in was about to do is taken back."""
        self.away.end(seat)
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
        self.away.misses[seat] = 0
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
                    self._timer = self.watch.at(wake, self.changed)
                return

    def _step(self) -> float | None:
        """Do one thing that is due, or return the time at which the next is."""
        if self._batch != self.game.batch:
            self._open()
        now, deadline = self.watch.time, self.opened + self.limit
        if not self.watch.running:
            return deadline
        self._ask_agents()
        if self.secret and self.saved.short_nights and self._all_confirmed():
            deadline = min(deadline, self.opened + self._shortest())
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
        owing = saved.hidden and set(saved.people) - self.away.offline - self.guesses.keys()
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

    def in_call(self, seat: int) -> bool:
        """Whether a short night waits for this seat. That must not depend on whether it has a move.

        It waits for the living, for prisoners where the rules call them, and for those who have only just
        left play, who may have a last shot.
        """
        known = self.game.known[HOST]
        if seat in known.living or (known.status[seat] == JAILED and seat in self.called):
            return True
        recent = takewhile(lambda entry: entry[1].period == known.period, reversed(self.game.log))
        return any(event.kind == "status" and event.public and seat in event.targets for _, event in recent)

    def _all_confirmed(self) -> bool:
        """No agent is waited for, since that would show that it had a move."""
        movers = {seat for seat, decision in self.game.pending.items() if not decision.idle} - set(
            self.agents
        )
        people = {seat for seat in self.saved.people if seat not in self.away and self.in_call(seat)}
        return movers | people <= {*self.answers, *self.saved.call.ready}

    def _shortest(self) -> float:
        slowest = (self.health.slowest.get(agent.name, inf) for agent in self.agents.values() if agent.slow)
        return max([SHORTEST_CALL, *(THINKING_ROOM * seconds for seconds in slowest)])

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
                if not secret:
                    self._note_miss(seat)
            self._submit(seat, reply)
        if secret:
            self.saved.batch, self.saved.call = self.game.batch, SecretCall()

    def _note_miss(self, seat: int) -> None:
        if agent := self.agents.get(seat):
            self.agents.note(seat, TOO_SLOW, "it ran out of time")
            self.agents.misses[seat] += 1
            self.health.time(agent.name, self.limit)
        else:
            self.away.misses[seat] += 1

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
            elif seat in self.away:
                self._hold(seat, self._stand_in(seat, "away"))
        if self.saved.beliefs:
            self.beliefs.probe(slow=True)

    def _ask(self, seat: int, agent: AgentRunner) -> None:
        self._asked.add(seat)
        wanted = partial(self._wants, seat, agent, self.game.batch)
        question = partial(ask_aloud, view=self.game.view(seat), track=self.agents.track)
        # The wait must not depend on a secret call, or it would show who had a move in one.
        late = None if self.secret else partial(self._hear_late, seat, self.watch.time + self.limit)
        if not self.secret and self.agents.misses[seat] >= MISSES:
            self.answers[seat] = Answer(self._stand_in(seat, LATE), self.opened + SHORT_WAIT * self.limit)
        agent.ask(question, wanted, partial(self._hear, seat), move=True, late=late)

    def _hear_late(self, seat: int, deadline: float, answer: Reply | Exception) -> None:
        """An agent that would have been in time for a full turn gets its full turns back."""
        if isinstance(answer, Reply) and self.watch.time < deadline:
            self.agents.misses[seat] = 0

    def _wants(self, seat: int, agent: AgentRunner, batch: int) -> bool:
        still_open = not self.saved.ended and self.game.batch == batch and seat in self.game.pending
        return still_open and self.agents.get(seat) is agent

    def _hear(self, seat: int, answer: Reply | Exception) -> None:
        if not self.secret and not self.game.pending[seat].forced:
            detail = answer.fault if isinstance(answer, Reply) else str(answer)
            self.agents.note(seat, name_problem(answer), detail)
            self.health.time(self.agents[seat].name, self.watch.time - self.opened)
        self._hold(seat, answer if isinstance(answer, Reply) else self._stand_in(seat, "the agent failed"))
        self.changed()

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
        return self.agents.stand_in(self.game.view(seat), reason)
