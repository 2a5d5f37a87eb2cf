"""A game in real time: limits, secret calls of a fixed length, and a stand-in for the absent."""

from collections.abc import Callable, Collection
from math import inf

from ...agents import Reply
from ...evals.records import Recorder
from ...evals.records.people import LATE
from ...rules import FORFEIT, HOST, PASS, Game, IllegalMove, Move, View
from ...rules.mechanics.floor import CLOCKED, GIVE_FLOOR
from ...rules.open_talk import end_talk, floor_is_free, speak, speaking_view
from .absences import Absences
from .agent_health import TOO_SLOW, AgentHealth
from .agent_seats import AgentSeats, Answer
from .answers import SHORT_WAIT, Answers
from .beliefs import Beliefs
from .floor import DayTalk, Floor, Manner, TeamTalk
from .messages import MakeMove
from .saved import SavedTable, SecretCall
from .short_nights import shortest_call, takes_part
from .timing import Stopwatch, Timer
from .words import Drafts


class LiveGame:
    """Nothing that happens during a secret call reaches the game or another seat before the call ends."""

    clock = Stopwatch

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
        self.watch = self.clock(self.scheduler)
        self.agents = AgentSeats(recorder, saved, health)
        self.drafts = Drafts(self.agents.interpreters)
        self.away = Absences(saved, self.scheduler, changed)
        self._messages = sum(seat == HOST and move.verb == GIVE_FLOOR.verb for seat, move in game.history)
        self.beliefs = Beliefs(game, recorder, self.agents, saved, lambda: self.call)
        self.floor: Floor | None = None
        self.answers = Answers(game, self.agents, self.watch, changed)
        self.opened = self.limit = 0.0
        self._call: int | None = None
        self._timer: Timer | None = None
        for chair in saved.chairs:
            self.seat_agent(chair.seat, chair.agent)

    @property
    def call(self) -> int:
        """The open call's number. Each message of open talk takes two batches, which must not show."""
        return self.game.batch - 2 * self._messages

    @property
    def secret(self) -> bool:
        return bool(self.game.topic and self.game.topic.secret)

    @property
    def talking(self) -> bool:
        """Whether the open call is a stretch of open talk, the whole table's or the teams'."""
        return GIVE_FLOOR in self.game.rules.host and self.game.topic in GIVE_FLOOR.interrupts

    @property
    def guesses(self) -> dict[int, list[int]]:
        return {line["seat"]: line["bots"] for line in self.recorder.record.extras if line["type"] == "guess"}

    # Who plays

    def seat_agent(self, seat: int, name: str) -> None:
        if seat in self.agents:  # what it was about to do must not pass for its successor's move
            self.answers.pop(seat, None)
        self.agents.fill(seat, name)
        self.answers.asked.discard(seat)
        if self.floor:
            self.floor.forget(seat)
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

    def view_for(self, seat: int, slot: str = "") -> View:
        """A person's view, with the decision that their page shows."""
        return speaking_view(self.game.view(seat))

    def take_move(self, seat: int, message: MakeMove) -> None:
        view = self.view_for(seat)
        own = seat in self.answers and not self.answers[seat].reply.fault
        stale = message.turn != view.turn or message.call not in (None, self.call) or message.slot
        if stale or own or view.decision is None or view.decision.idle:
            raise IllegalMove("that decision has already been made")
        self._check_running()
        if self.floor:
            self.floor.check_rate(seat)
        move = self.drafts.as_meant(view, message.move, message.misheard)
        self.away.misses[seat] = 0
        if self.floor:
            self.floor.post(seat, move)
        else:
            self._keep(seat, move)

    def _check_running(self) -> None:
        if not self.watch.running:
            raise IllegalMove("the game is not running")

    def _keep(self, seat: int, move: Move) -> None:
        self.answers[seat] = Answer(Reply(move), self.watch.time)
        if self.secret:
            self.saved.call.moves[seat] = move

    def has_move(self, seat: int, message: MakeMove) -> bool:
        """Whether the person has made this very move, so that a page may send one again when in doubt."""
        if message.turn == self.game.turns[seat]:
            made = self.answers[seat].reply if seat in self.answers else None
        else:
            own = [played for played in self.recorder.record.moves if played.seat == seat]
            made = own[message.turn] if message.turn in range(len(own)) else None
        return bool(made and not made.fault and message.repeats(made.move))

    def owes(self, seat: int) -> bool:
        return not self.floor and seat in self.game.pending and not self.game.pending[seat].idle

    def take_ready(self, seat: int, call: int, ready: bool) -> None:
        """One that comes after its call has ended does no harm."""
        if (self.secret or self.floor) and call == self.call:
            if ready and self.owes(seat):
                raise IllegalMove("you have a move to make")
            self.saved.call.ready = sorted({*self.saved.call.ready} - {seat}) + [seat] * ready

    def take_guess(self, seat: int, bots: set[int]) -> None:
        guess = sorted(bots & set(self.game.rules.seats) - {seat})
        if self.saved.stage == "guessing" and seat not in self.guesses:
            self.recorder.add({"type": "guess", "seat": seat, "bots": guess})
        elif self.guesses.get(seat) != guess:
            raise IllegalMove("that cannot be done now")

    def intervene(self, move: Move) -> None:
        self.game.submit(HOST, move)
        self.recorder.follow(self.game)

    def resume(self) -> None:
        """The host ends a pause."""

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
        if self._call != self.call:
            self._open()
        if not self.watch.running:
            return inf
        self._ask_agents()
        now, deadline = self.watch.time, self._closes()
        if self.floor and now < deadline:
            wake = self.floor.step()
            return wake if wake is None else min(wake, deadline)
        dues = {} if self.secret else {seat: answer.due for seat, answer in self.answers.items()}
        if now >= deadline:
            self._close()
        elif due := [seat for seat, time in dues.items() if time <= now]:
            self._submit(due[0], self.answers.pop(due[0]).reply)
        else:
            return min([deadline, *dues.values()])
        return None

    def _step_guessing(self) -> float | None:
        """After a hidden game, people have some time to guess who was a bot."""
        saved = self.saved
        if self._call != -1:
            self._call, self.opened, self.limit = -1, self.watch.time, self._guessing_time()
            self._end()
        owing = saved.hidden and set(saved.people) - self.away.offline - self.guesses.keys()
        deadline = self.opened + self.limit
        saved.stage = "guessing" if owing and self.watch.time < deadline else "over"
        return deadline if saved.stage == "guessing" else None

    def _guessing_time(self) -> float:
        return 2 * self.saved.pace.turn

    def _end(self) -> None:
        """The game has come to its end."""

    def _open(self) -> None:
        game, saved = self.game, self.saved
        self._call, self.opened = self.call, self.watch.time
        self.limit = self._limit()
        if self.talking:
            kind = TeamTalk if self.secret else DayTalk
            self.floor = kind(game, self.agents, self.watch, self._manner(), self._speak, self.changed)
        if (self.secret or self.floor) and saved.call.batch != self.call:
            saved.call = SecretCall(batch=self.call)
        self.answers = Answers(game, self.agents, self.watch, self.changed, self.limit)
        for seat, move in saved.call.moves.items() if self.secret else ():
            if seat in game.pending:
                self.answers[seat] = Answer(Reply(move), 0)

    def _limit(self) -> float:
        """A Polish late window needs no time here, since its last call follows."""
        pace = self.saved.pace
        if floor_is_free(self.game):
            return 0 if self.game.table.get(None, CLOCKED) else pace.talk
        return pace.secret if self.secret else pace.turn

    def _manner(self) -> Manner:
        return Manner(self.saved.pace.bot, self.saved.hidden)

    def _closes(self) -> float:
        """When the open call ends: at its limit, or sooner because everyone is ready."""
        early = inf
        if isinstance(self.floor, DayTalk):
            people = {seat for seat in self.game.waiting if seat not in self.agents and seat not in self.away}
            ready = people <= {*self.saved.call.ready}
            self.floor.hurried = ready and bool(people)
            if ready:
                early = self.floor.quiet_from(self.saved.pace.turn * (SHORT_WAIT if people else 1))
        elif self.secret and self.saved.short_nights and self._all_confirmed():
            early = self.opened + shortest_call(self.agents)
        return min(early, self.opened + self.limit)

    def _all_confirmed(self) -> bool:
        movers = set(filter(self.owes, self.saved.people))
        people = {seat for seat in self.saved.people if seat not in self.away and takes_part(self.game, seat)}
        return movers | people <= {*self.answers, *self.saved.call.ready}

    def _close(self) -> None:
        """Time is up."""
        secret, talking = self.secret, self.talking
        self._leave_floor()
        if floor_is_free(self.game):
            end_talk(self.game)
            self.recorder.follow(self.game)
            return
        for seat, decision in list(self.game.pending.items()):
            if decision.idle or talking:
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

    def _leave_floor(self) -> None:
        if self.floor:
            self.floor.close()
        self.floor = None

    def _speak(self, seat: int, reply: Reply) -> None:
        game = self.game
        before = game.topic, game.period
        speak(game, seat, reply.move)
        self._messages += 1
        self.recorder.follow(game, reply.fault)
        if (game.topic, game.period) != before:  # the words have ended the talk, as a Mutant's can
            self._leave_floor()
            self._call, self.saved.call = None, SecretCall()

    def _submit(self, seat: int, reply: Reply) -> None:
        self.game.submit(seat, reply.move)
        self.recorder.follow(self.game, reply.fault)

    # Agents and the stand-in

    def _ask_agents(self) -> None:
        if self.saved.beliefs:
            self.beliefs.probe(slow=False)
        if not self.floor:
            self.answers.gather(self.away)
        if self.saved.beliefs:
            self.beliefs.probe(slow=True)

    def _answer_late(self, seat: int, optional: bool) -> Reply:
        if seat not in self.agents:
            if self.saved.when_late == "forfeit":
                return Reply(FORFEIT, LATE)
            if optional:
                return Reply(PASS, LATE)
        return self.agents.stand_in(self.game.view(seat), LATE)
