"""A game in real time: limits, secret calls of a fixed length, and a stand-in for the absent."""

import logging
from collections import Counter
from collections.abc import Callable
from functools import partial
from random import SystemRandom
from typing import NamedTuple

from ...agents import Agent, Reply, agent_seed
from ...evals.play.asking import ask_move
from ...evals.records import Recorder
from ...rules import FORFEIT, HOST, PASS, Game, IllegalMove, Move
from ...rules.core.legality import read_legal_move
from .beliefs import Beliefs
from .bots import Bot
from .config import HUMAN, Config
from .plan import Plan
from .timing import Alarm, Scheduler, Stopwatch

log = logging.getLogger("mafiazoo.web")
MISSES = 2
"""Open decisions that a person may let lapse, one after another, before the stand-in takes the seat."""


class Answer(NamedTuple):
    reply: Reply
    due: float
    """When it goes into the game, by the table's stopwatch."""


class Play:
    """Nothing that happens during a secret call reaches the game or another seat before time is up."""

    def __init__(
        self,
        game: Game,
        recorder: Recorder,
        plan: Plan,
        config: Config,
        scheduler: Scheduler,
        changed: Callable[[], None],
    ) -> None:
        self.game, self.recorder, self.plan, self.config = game, recorder, plan, config
        self.scheduler, self.changed = scheduler, changed
        self.watch = Stopwatch(scheduler)
        self.bots: dict[int, Bot] = {}
        self.beliefs = Beliefs(game, recorder, self.bots)
        self.away: set[int] = set()
        """People for whom the stand-in plays."""
        self.troubled: set[int] = set()
        """Agents that failed or were late at their last open decision."""
        self.answers: dict[int, Answer] = {}
        self.called: tuple[int, ...] = ()
        self.opened = self.limit = 0.0
        self._batch = -1
        self._asked: set[int] = set()
        self._misses = Counter[int]()
        self._stand_ins: dict[int, Agent] = {}
        self._alarm: Alarm | None = None
        for chair in plan.chairs:
            self.seat_agent(chair.seat, chair.agent)

    @property
    def secret(self) -> bool:
        return bool(self.game.topic and self.game.topic.secret)

    def seat_agent(self, seat: int, name: str) -> None:
        if name == HUMAN:
            self.bots.pop(seat, None)
        else:
            agent = self.config.make(name, agent_seed(self.game.seed, seat), self.recorder.journal(seat))
            self.bots[seat] = Bot(name, agent, self.scheduler)
        self._asked.discard(seat)
        self.troubled.discard(seat)
        self.set_away(seat, False)

    def set_away(self, seat: int, away: bool) -> None:
        if away:
            self.away.add(seat)
        elif seat in self.away:
            self.away.remove(seat)
            self.answers.pop(seat, None)
        self._misses[seat] = 0

    def take_move(self, seat: int, turn: int, move: Move) -> None:
        """A person's move, for the decision that their page showed."""
        view = self.game.view(seat)
        if turn != view.turn or seat in self.answers or view.decision is None or view.decision.idle:
            raise IllegalMove("that decision has already been made")
        if not self.watch.running:
            raise IllegalMove("the game is not running")
        self.answers[seat] = Answer(Reply(read_legal_move(view, move)), self.watch.time)
        self._misses[seat] = 0

    def intervene(self, move: Move) -> None:
        self.game.submit(HOST, move)
        self.recorder.follow(self.game)

    def advance(self) -> None:
        """Do all that is due, and set the alarm for what is not."""
        if self._alarm:
            self._alarm.cancel()
        game = self.game
        while self.watch.running and game.outcome is None:
            if self._batch != game.batch:
                self._open()
            self._ask_agents()
            now, deadline = self.watch.time, self.opened + self.limit
            dues = {} if self.secret else {seat: answer.due for seat, answer in self.answers.items()}
            if now >= deadline:
                self._close()
            elif due := [seat for seat, time in dues.items() if time <= now]:
                self._submit(due[0], self.answers.pop(due[0]).reply)
            else:
                self._alarm = self.scheduler.later(min([deadline, *dues.values()]) - now, self.changed)
                return

    def _open(self) -> None:
        self._batch, self.called = self.game.batch, self.game.waiting
        self.opened = self.watch.time
        self.limit = self.plan.pace.secret if self.secret else self.plan.pace.turn
        self.answers.clear()
        self._asked.clear()
        if self.plan.beliefs:
            self.beliefs.probe(slow=False)
            self._ask_agents()
            self.beliefs.probe(slow=True)

    def _ask_agents(self) -> None:
        for seat, decision in self.game.pending.items():
            if decision.idle or seat in self.answers or seat in self._asked:
                continue
            if bot := self.bots.get(seat):
                self._asked.add(seat)
                question = partial(ask_move, view=self.game.view(seat))
                bot.ask(question, partial(self._wants, seat, bot, self._batch), partial(self._hear, seat))
            elif seat in self.away:
                self._hold(seat, self._stand_in(seat, "away"))

    def _wants(self, seat: int, bot: Bot, batch: int) -> bool:
        return self.game.batch == batch and self.bots.get(seat) is bot and seat in self.game.pending

    def _hear(self, seat: int, reply: Reply | Exception) -> None:
        if isinstance(reply, Exception):
            self._report(seat, str(reply))
            reply = self._stand_in(seat, "the agent failed")
        elif not self.secret:
            self.troubled.discard(seat)
        self._hold(seat, reply)
        self.changed()

    def _report(self, seat: int, trouble: str) -> None:
        # During a secret call, even the log would show who is awake.
        if not self.secret and seat not in self.troubled:
            self.troubled.add(seat)
            log.warning("The stand-in moves for the agent %s: %r", self.bots[seat].name, trouble)

    def _hold(self, seat: int, reply: Reply) -> None:
        pause = self.plan.pace.bot
        if self.plan.hidden:
            pause *= SystemRandom().uniform(2, 8)
        elif len(self.called) > 1 or not (reply.move.acts or reply.move.text):
            pause = 0
        self.answers[seat] = Answer(reply, self.opened + min(pause, 0.8 * self.limit))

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
                    self._count_miss(seat)
            self._submit(seat, reply)
        if secret:
            self.plan.batch = self.game.batch

    def _answer_late(self, seat: int, optional: bool) -> Reply:
        if seat not in self.bots:
            if self.plan.when_late == "forfeit":
                return Reply(FORFEIT, "out of time")
            if optional:
                return Reply(PASS, "out of time")
        return self._stand_in(seat, "out of time")

    def _count_miss(self, seat: int) -> None:
        if seat in self.bots:
            self._report(seat, "it ran out of time")
            return
        self._misses[seat] += 1
        if self._misses[seat] >= MISSES:
            self.set_away(seat, True)

    def _stand_in(self, seat: int, reason: str) -> Reply:
        if seat not in self._stand_ins:
            seed = agent_seed(self.game.seed, seat, "stand-in")
            self._stand_ins[seat] = self.config.make(self.config.stand_in, seed)
        move = ask_move(self._stand_ins[seat], self.game.view(seat)).move
        return Reply(move, f"{reason}; played by the stand-in")

    def _submit(self, seat: int, reply: Reply) -> None:
        self.game.submit(seat, reply.move)
        self.recorder.follow(self.game, reply.fault)
