"""Open talk in real time. A person's message goes out at once, and agents join in at a human pace."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from math import ceil, inf
from random import Random, SystemRandom
from typing import NamedTuple

from ...agents import Reply
from ...agents.bidding import MOST_SPEECHES, usual_bid
from ...rules import PASS, Game, IllegalMove, Move, MoveError, View
from ...rules.mechanics.floor import HIGH, SPEECHES
from ...rules.open_talk import speaking_view
from .agent_runner import AgentRunner
from .agent_seats import AgentSeats, Answer
from .guards import RateLimit
from .timing import Stopwatch

POST_RATE, POST_BURST = 0.5, 5
"""A seat's messages a second, from all of its pages together, and how many may come at once."""
WORDS_A_PAUSE = 12
"""So many words take one more of a bot's pauses to read."""
STALL = 5
"""Seconds for which a bot that has yet to answer keeps the others waiting."""
MOST_TEAM_MESSAGES = 3


class Manner(NamedTuple):
    """How agents talk, in seconds."""

    pause: float
    """Before a message, and again after it."""
    uneven: bool = False
    """Pauses and order are drawn by lot, so that bots cannot be told by them."""
    spacing: float = 0
    """Between the messages that answer nobody."""


class Floor:
    """One stretch of talk. An agent thinks on the view that it was asked with, while the talk goes on."""

    def __init__(
        self,
        game: Game,
        agents: AgentSeats,
        watch: Stopwatch,
        manner: Manner,
        speak: Callable[[int, Reply], None],
        changed: Callable[[], None],
    ) -> None:
        self.game, self.agents, self.watch, self.manner = game, agents, watch, manner
        self._speak, self._changed = speak, changed
        self.open = True
        self._look = watch.time
        """When to see next whether an agent wants to speak."""
        self._thinking: dict[int, float] = {}
        """When each was asked."""
        self._held: dict[int, Answer] = {}
        self._asked = Counter[int]()
        self._seen: dict[int, int] = {}
        """How many events each knew when it was last asked."""
        self._rates: dict[int, RateLimit] = {}
        self._rng = SystemRandom() if manner.uneven else Random(game.period)

    def check_rate(self, seat: int) -> None:
        rate = self._rates.setdefault(seat, RateLimit(POST_RATE, POST_BURST, lambda: self.watch.time))
        if not rate.spend():
            raise IllegalMove(f"you are writing too fast; send it again in {ceil(rate.wait)} s")

    def post(self, seat: int, move: Move) -> None:
        self._speak(seat, Reply(move))
        self._heard(move)

    def step(self) -> float | None:
        """Do one thing that is due, or return the time at which the next is."""
        now = self.watch.time
        if due := [seat for seat, answer in self._held.items() if answer.due <= now]:
            self._say(due[0])
        elif self._look <= now:
            self._look = inf
            self._choose()
        else:
            return min([self._look, *(answer.due for answer in self._held.values())])
        return None

    def forget(self, seat: int) -> None:
        """The seat has changed hands."""
        self._thinking.pop(seat, None)
        self._held.pop(seat, None)
        self._look = min(self._look, self.watch.time)

    def close(self) -> None:
        self.open = False

    def _choose(self) -> None:
        raise NotImplementedError

    def _heard(self, move: Move) -> None:
        raise NotImplementedError

    def _free(self, most: int) -> list[View]:
        """The views of the agents that may be asked."""
        seats = [seat for seat, asked in self.game.pending.items() if seat in self.agents and not asked.idle]
        busy = self._thinking.keys() | self._held.keys()
        return [self.game.view(seat) for seat in seats if seat not in busy and self._asked[seat] < most]

    def _ask(self, view: View) -> float:
        """Returns the time before which the answer will not go out. It does not depend on the answer."""
        seat, now, agent = view.seat, self.watch.time, self.agents[view.seat]
        due = now + self.manner.pause * (self._rng.uniform(2, 8) if self.manner.uneven else 1)
        self._thinking[seat], self._seen[seat] = now, len(view.events)
        self._asked[seat] += 1
        view = speaking_view(view)
        question = partial(self.agents.interpreters.ask_aloud, view=view)
        agent.ask(question, partial(self._wants, seat, agent), partial(self._hear, view, due), move=True)
        return due

    def _wants(self, seat: int, agent: AgentRunner) -> bool:
        return self.open and not self.agents.saved.ended and self.agents.get(seat) is agent

    def _hear(self, view: View, due: float, answer: Reply | Exception) -> None:
        reply = answer if isinstance(answer, Reply) else self.agents.stand_in(view, "the agent failed")
        del self._thinking[view.seat]
        self._held[view.seat] = Answer(reply, due)
        self._changed()

    def _say(self, seat: int) -> Move:
        reply = self._held.pop(seat).reply
        try:
            self._speak(seat, reply)
        except MoveError:  # the talk has overtaken it
            return PASS
        return reply.move


class DayTalk(Floor):
    """Agents speak one at a time, by `usual_bid`. It reads public events, so its order tells no secret."""

    hurried = False
    """Every person is ready to vote, so only agents who have hardly spoken are still asked."""
    _busy = _unprompted = -inf
    """Until when no agent is asked, and none that answers nobody."""

    def quiet_from(self, patience: float) -> float:
        """When the agents will have had their say, if one who is thinking gets `patience` for it."""
        if self._held or self._look < inf:
            return inf
        return max((asked + patience for asked in self._thinking.values()), default=-inf)

    def _choose(self) -> None:
        now = self.watch.time
        views = [view for view in self._free(MOST_SPEECHES) if not self.hurried or view.own(SPEECHES) < 2]
        self._rng.shuffle(views)
        offered = ((view, usual_bid(view, seen=self._seen.get(view.seat))) for view in views)
        bids = [(view, bid.args == (HIGH,)) for view, bid in offered if bid != PASS]
        if not bids:
            return
        view, urgent = min(bids, key=lambda bid: (not bid[1], bid[0].own(SPEECHES)))
        if not urgent and now < self._unprompted:
            self._look = self._unprompted
            return
        if not urgent:
            self._unprompted = now + self.manner.spacing
        due = self._ask(view)
        self._look = self._busy = due + (self.manner.pause if self.agents[view.seat].slow else STALL)

    def _reading(self, move: Move) -> float:
        """The length of a note is a secret."""
        words = len(move.text.split()) if move.verb == "say" else 0
        return self.manner.pause * min(1 + words / WORDS_A_PAUSE, 6)

    def _heard(self, move: Move) -> None:
        self._look = min(self._look, max(self._busy, self.watch.time + self._reading(move) / 2))

    def _hear(self, view: View, due: float, answer: Reply | Exception) -> None:
        self.agents.note_answer(view.seat, answer)
        super()._hear(view, due, answer)

    def _say(self, seat: int) -> Move:
        move = super()._say(seat)
        self._look = self._busy = self.watch.time + self._reading(move)
        for other, answer in self._held.items():
            self._held[other] = answer._replace(due=max(answer.due, self._busy))
        return move


class TeamTalk(Floor):
    """Agents write once as the night begins, and then answer the people of their team."""

    def _choose(self) -> None:
        for view in self._free(MOST_TEAM_MESSAGES):
            since = view.events[self._seen.get(view.seat, len(view.events)) :]
            written_to = any(event.kind == "speech" and event.actor not in self.agents for event in since)
            if not view.turn_in_period or (written_to and view.turn_in_period < MOST_TEAM_MESSAGES):
                self._ask(view)

    def _heard(self, move: Move) -> None:
        self._look = self.watch.time

    def _say(self, seat: int) -> Move:
        self._look = self.watch.time
        return super()._say(seat)

    def close(self) -> None:
        while self._held:
            self._say(next(iter(self._held)))
        super().close()
