"""A game over days: deadlines at set hours, moves that are sent in advance, and no stand-in for people."""

from collections.abc import Collection
from copy import copy
from math import inf

from ...agents import Reply
from ...evals.records.people import LATE
from ...rules import FORFEIT, PASS, IllegalMove, Move, MoveError, View
from ...rules.core.events import DAY
from ...rules.core.moves import write_move
from ...rules.mechanics.floor import CLOCKED, speeches_left
from ...rules.open_talk import floor_is_free
from ...rules.text.legality import read_legal_move
from .agent_seats import Answer
from .ahead import REPEATED, SUPPOSED, Due, look_ahead
from .floor import Manner
from .live_game import LiveGame
from .messages import MakeMove
from .remarks import remark
from .saved import Deadline, SentMove
from .short_nights import SHORTEST_CALL
from .timetable import Timetable
from .timing import WallClock

LATE_WINDOW = {"polish-full": 30 * 60}
"""PL-5: the seconds at the end of a day in which a vote counts half."""
SLOWER = 60
"""A bot's pause is in minutes here."""


class ForumGame(LiveGame):
    """The calls of a deadline are played one after another when it comes, from the moves that were sent."""

    clock = WallClock
    _dues: tuple[int, dict[int, dict[str, Due]]] = -1, {}

    @property
    def timetable(self) -> Timetable:
        assert self.saved.timetable
        return self.saved.timetable

    @property
    def deadline(self) -> Deadline | None:
        return self.saved.deadlines[-1] if self.saved.deadlines and self.saved.stage == "playing" else None

    @property
    def late_from(self) -> float | None:
        """When today's votes begin to count half, if they have yet to."""
        deadline, window = self.deadline, LATE_WINDOW.get(self.game.rules.id)
        early = floor_is_free(self.game) and not self.game.table.get(None, CLOCKED)
        return deadline.ends - window if deadline and deadline.main and window and early else None

    def dues(self, seat: int) -> dict[str, Due]:
        """What a seat may send before the deadline."""
        if not self.deadline or self.deadline.passed or not self.held_open():
            return {}
        if self._dues[0] != self.call:
            self._dues = self.call, look_ahead(self.game)[1]
        return self._dues[1][seat]

    def sent(self, seat: int) -> dict[str, Move]:
        return {
            sent.slot: sent.move
            for sent in (self.deadline.moves if self.deadline else ())
            if sent.seat == seat
        }

    def held_open(self) -> bool:
        """Other calls, such as a defence, take each move as it comes."""
        return bool(self.floor or self.secret or (self.game.topic and self.game.topic.ballot))

    # Who plays

    def attend(self, present: Collection[int], onlookers: bool) -> None:
        saved = self.saved
        self.watch.run(saved.stage in ("playing", "guessing") and not saved.paused)
        # Who looks in at night could tell who has a move.
        if saved.stage == "playing" and self.game.phase == DAY:
            for seat in present:
                saved.chair_at(seat).last_day = self.game.number

    # What people do

    def view_for(self, seat: int, slot: str = "") -> View:
        view = super().view_for(seat)
        if slot or (not self.floor and (self.held_open() or (self.deadline and self.deadline.passed))):
            view, due = copy(view), self.dues(seat).get(slot)
            view.decision = due and due.decision
        return view

    def take_move(self, seat: int, message: MakeMove) -> None:
        if not message.slot:
            self._check_vote_is_left(seat, message.verb)
            super().take_move(seat, message)
            return
        deadline, due = self.deadline, self.dues(seat).get(message.slot)
        if not (deadline and due and message.call == deadline.number):
            raise IllegalMove("the deadline for that move has passed")
        self._check_running()
        if due.final and message.slot in self.sent(seat):
            raise IllegalMove("your vote is final")
        move = self.drafts.as_meant(self.view_for(seat, message.slot), message.move, message.misheard)
        kept = [sent for sent in deadline.moves if (sent.seat, sent.slot) != (seat, message.slot)]
        deadline.moves = [*kept, SentMove(seat=seat, slot=message.slot, move=move)]

    def _check_vote_is_left(self, seat: int, verb: str) -> None:
        """A Polish vote uses the floor, and its last call comes only when the deadline has passed."""
        view = self.view_for(seat)
        if floor_is_free(self.game) and view.decision and speeches_left(view) == 1:
            offers, abilities = view.decision.offers, self.game.rules.ability
            votes = [o.verb for o in offers if o.verb != "pass" and abilities[o.ability].purpose == "vote"]
            if votes and verb not in votes:
                raise IllegalMove("your last message of the day is kept for your vote")

    def has_move(self, seat: int, message: MakeMove) -> bool:
        if not message.slot:
            return super().has_move(seat, message)
        deadlines = (deadline for deadline in self.saved.deadlines if deadline.number == message.call)
        moves = (
            sent.move for d in deadlines for sent in d.moves if (sent.seat, sent.slot) == (seat, message.slot)
        )
        # One that can still be changed is simply taken again, since its acts may differ.
        due = self.dues(seat).get(message.slot)
        return (not due or due.final) and any(map(message.repeats, moves))

    def owes(self, seat: int) -> bool:
        sent = self.sent(seat)
        return any(not due.decision.optional and slot not in sent for slot, due in self.dues(seat).items())

    # What the host does

    def extend(self, minutes: int) -> None:
        deadline = self.deadline
        if not deadline or deadline.passed:
            raise IllegalMove("there is no deadline to extend now")
        deadline.ends += 60 * minutes
        hours, rest = divmod(minutes, 60)
        length = " ".join([f"{hours} h"] * bool(hours) + [f"{rest} min"] * bool(rest))
        remark(self.recorder, "deadline", f"The host has extended the deadline by {length}.")

    def resume(self) -> None:
        """A deadline that has come during a pause is set anew."""
        deadline = self.deadline
        if deadline and not deadline.passed and deadline.ends <= self.watch.time:
            deadline.ends = self._ends(deadline.main)

    def tell_story(self, text: str) -> None:
        """At night it waits for the morning's report."""
        self.saved.story = text
        if self.game.phase == DAY:
            self._publish_story()

    def _publish_story(self) -> None:
        if self.saved.story:
            remark(self.recorder, "story", self.saved.story)
            self.saved.story = ""

    # The clock

    def _open(self) -> None:
        game, last = self.game, self.deadline
        assert game.topic
        if not (last and last.period == game.period and last.reaches(self.call, game.topic)):
            self._set_deadline(last)
        super()._open()

    def _set_deadline(self, last: Deadline | None) -> None:
        game = self.game
        assert game.topic
        after_main = bool(last and last.period == game.period and (last.main or last.after_main))
        main = not after_main and (game.phase != DAY or floor_is_free(game) or game.topic.ballot)
        topics = look_ahead(game)[0] if main or game.topic.secret or game.topic.ballot else [game.topic.id]
        deadline = Deadline(
            number=self.call, call=self.call, period=game.period, topics=topics, ends=self._ends(main),
            main=main, after_main=after_main, at_move=len(game.history),
        )  # fmt: skip
        # After a crash the record may be ahead of what was noted as used.
        played = game.history[last.at_move :] if last else []
        for sent in last.moves if last else ():
            if not (sent.used or sent.topic in SUPPOSED or (sent.seat, sent.move) in played):
                self._tell_void(sent.seat, sent.move)
        self.saved.deadlines = [*self.saved.deadlines[-1:], deadline]
        if game.phase == DAY or (after_main and self._dawn_is_told()):
            self._publish_story()

    def _dawn_is_told(self) -> bool:
        """Whether the table has been told anything since the night's last move."""
        record = self.recorder.record
        return bool(record.moved_at) and any(event.public for _, event in record.log[record.moved_at[-1] :])

    def _ends(self, main: bool) -> float:
        now = self.watch.time
        return self.timetable.end_of(self.game.phase, now) if main else now + self.timetable.reply

    def _limit(self) -> float:
        """After the deadline, a call takes a time that is the same whichever agents have a move in it."""
        assert self.deadline
        slow = self.agents.slow
        least = 0 if self.talking or not self.agents else self.saved.pace.turn if slow else SHORTEST_CALL
        return max(least, 0 if self.deadline.passed else (self.late_from or self.deadline.ends) - self.opened)

    def _manner(self) -> Manner:
        spacing = self.limit / (4 * max(1, len(self.agents)))
        return Manner(SLOWER * self.saved.pace.bot, self.saved.hidden, spacing)

    def _guessing_time(self) -> float:
        """It begins anew after a restart."""
        return 12 * 60 * 60

    def _step(self) -> float | None:
        if self._call != self.call:
            self._open()
        deadline = self.deadline
        assert deadline
        if self.watch.running:
            short = self.saved.short_nights and self.secret and self._all_confirmed()
            deadline.passed |= short or self.watch.time >= deadline.ends
        self.limit = self._limit()
        if deadline.passed and not self.floor:
            self._hand_in(deadline)
        wake = super()._step()
        return wake if wake is None or deadline.passed else min(wake, deadline.ends)

    def _closes(self) -> float:
        assert self.deadline
        return self.opened + self.limit if self.deadline.passed or self.late_from else inf

    def _hand_in(self, deadline: Deadline) -> None:
        """Each person's sent move becomes their answer to the open call."""
        for seat, decision in self.game.pending.items():
            settled = seat in (self.saved.call.moves if seat in self.agents else self.answers)
            if decision.idle or settled:
                continue
            unused = (sent for sent in deadline.moves if sent.seat == seat and not sent.used)
            of_topic = (sent for sent in unused if sent.topic == decision.topic)
            if sent := min(of_topic, key=lambda sent: (sent.move == PASS, sent.slot), default=None):
                sent.used = True
            if sent and self._still_legal(seat, sent.move):
                self._keep(seat, sent.move)
            elif seat not in self.agents:
                self.answers[seat] = Answer(self._answer_late(seat, decision.optional), 0)

    def _still_legal(self, seat: int, move: Move) -> bool:
        try:
            read_legal_move(self.game.view(seat), move)
        except MoveError:
            self._tell_void(seat, move)
            return False
        return True

    def _tell_void(self, seat: int, move: Move) -> None:
        if move != PASS:
            written = write_move(Move(move.verb, move.args), self.game.names)
            remark(self.recorder, "void", f"Your move “{written}” could not be made at the deadline.", seat)

    def _answer_late(self, seat: int, optional: bool) -> Reply:
        if seat in self.agents:
            return super()._answer_late(seat, optional)
        # An order can be asked for that was never offered: a second one, or one that a story has paid for.
        unasked = self.game.pending[seat].topic in REPEATED
        return Reply(PASS if optional else FORFEIT, "" if unasked and optional else LATE)

    def _note_miss(self, seat: int) -> None:
        if seat in self.agents:
            super()._note_miss(seat)

    def _end(self) -> None:
        self._publish_story()
