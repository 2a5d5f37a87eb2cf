"""What each page is shown: the one exit for a table's state."""

from collections import Counter
from functools import cached_property

from ...evals.records.people import LATE, events_of, stand_in_moves
from ...rules import HOST, Event, Offer, View
from .clients import Viewer
from .describe import describe_acts, describe_decision, describe_game
from .ending import describe_ending, describe_standings
from .forum_game import ForumGame
from .forum_pages import describe_deadline, describe_due
from .host_page import describe_hosting, host_offers
from .live_game import LiveGame
from .remarks import remarks_for
from .saved import Chair
from .setup import Json
from .short_nights import takes_part
from .transcript import Transcript

PUBLIC = -2
"""The seat of the view that holds only public events."""


class PageState:
    """A page's state is a few named parts. A page is sent a part only when it differs from the last."""

    def __init__(self, live: LiveGame) -> None:
        self.live, self.game, self.saved, self.record = live, live.game, live.saved, live.recorder.record
        self.present: list[int] = []
        """A seat for each connection that has one."""
        self.scores: dict[int, list[Json]] = {}
        self.trouble = ""
        own = {"names": self.game.names, "slow_reader": live.drafts.slow}
        self._handbook = describe_game(self.game.rules.public) | own
        self._transcripts: dict[int, Transcript] = {}
        self._public = View(self.game.rules.public, PUBLIC)
        self._public.events, self._public.decision = (), None
        self._read = 0
        self._extras_read = Counter[int]()
        self._forum = live if isinstance(live, ForumGame) else None
        self._dues: dict[int, tuple[object, list[Json]]] = {}
        self._stand_ins: tuple[object, list[int], list[Event]] = None, [], []

    def time_left(self) -> float:
        return round(max(0, self.live.opened + self.live.limit - self.live.watch.time), 1)

    def common_parts(self) -> Json:
        """The parts that are the same for everyone."""
        return {
            "game": self._handbook,
            "table": self._table(),
            "sitters": self._sitters(),
            "clock": self._clock(),
            "deadline": self._forum and describe_deadline(self._forum),
            "waiting": self._waiting(),
            "ready": self._ready(),
            "standings": describe_standings(self.game, self.saved),
        }

    def own_parts(self, viewer: Viewer) -> tuple[Json, list[Json]]:
        """A viewer's own parts, and the lines of their story so far."""
        seat = None if viewer.chair is None else self.saved.chairs[viewer.chair].seat
        if seat is not None:
            view = self.game.view(seat)
        else:
            view = (
                self.game.view(HOST)
                if viewer.host_token and self.saved.host_sees_all
                else self._public_view()
            )
        transcript = self._transcript(view)
        parts = {
            "period": [view.phase, view.number],
            "seats": transcript.seats,
            "card": transcript.card,
            "me": None if seat is None else self._me(seat),
            "missed": None if seat is None else self._unseen(seat),
            "decision": None if seat is None else self._decision(seat),
            "ahead": [] if seat is None else self._ahead(seat),
            "host": self._host(viewer.host_token) if viewer.host_token else None,
            "ending": self._ending(seat),
        }
        return parts, transcript.lines

    def _transcript(self, view: View) -> Transcript:
        transcript = self._transcripts.get(view.seat) or self._transcripts.setdefault(view.seat, Transcript())
        remarks = list(remarks_for(self.record, view.seat, self._extras_read[view.seat]))
        self._extras_read[view.seat] = len(self.record.extras)
        transcript.follow(view, self._made_for_others()[1], remarks)
        return transcript

    def lines_of(self, seat: int) -> int:
        return len(self._transcript(self.game.view(seat)).lines)

    def _public_view(self) -> View:
        view = self._public
        for _, event in self.game.log[self._read :]:
            if event.public:
                view.learn(event)
                view.events += (event,)
        self._read = len(self.game.log)
        return view

    # For everyone

    def _table(self) -> Json:
        saved = self.saved
        return {
            "stage": saved.stage,
            "paused": saved.paused,
            "hidden": saved.hidden,
            "beliefs": saved.beliefs,
            "host_sees_all": saved.host_sees_all,
            "number": len(saved.earlier) + 1,
            "short_nights": saved.short_nights,
            "timetable": saved.timetable and saved.timetable.model_dump(mode="json"),
            # A host can open a link that they reissue, so everyone is told of each.
            "replaced": [
                None if saved.hidden else line["seat"]
                for line in self.record.extras
                if line["type"] == "sitter"
            ],
        }

    def _sitters(self) -> list[Json] | None:
        if self.saved.masked:
            return None
        return [self._sitter(chair) for chair in sorted(self.saved.chairs, key=lambda chair: chair.seat)]

    def _sitter(self, chair: Chair) -> Json:
        return {
            "agent": chair.agent,
            "kind": self.live.config.kind(chair.agent),
            # Over days, who looks in at night could tell who has a move.
            "here": not chair.human or (chair.joined if self._forum else chair.seat in self.present),
            "away": chair.human and not self.saved.ended and chair.seat in self.live.away,
            "label": chair.label,
        }

    def _clock(self) -> Json | None:
        live, topic = self.live, self.game.topic
        if self.saved.stage not in ("playing", "guessing"):
            return None
        return {
            "batch": live.call,
            "talk": live.floor is not None,
            "topic": topic.id if topic else "",
            "secret": live.secret,
            "limit": live.limit,
            "running": live.watch.running,
        }

    def _waiting(self) -> tuple[int, ...]:
        """Who answers first would tell who is awake, or who is a bot."""
        saved, live = self.saved, self.live
        if (
            saved.stage != "playing"
            or live.secret
            or live.floor
            or (saved.masked and len(live.answers.called) > 1)
        ):
            return ()
        if self._forum and self._forum.held_open():
            return ()
        return self.game.waiting

    def _ready(self) -> list[int]:
        """Those who are ready to vote. Never shown in a secret call, nor where it would tell the people."""
        shown = self.live.floor and not (self.live.secret or self.saved.masked or self._forum)
        return sorted(self.saved.call.ready) if shown else []

    # For a seat

    def _me(self, seat: int) -> Json:
        live = self.live
        return {
            "seat": seat,
            "away": seat in live.away,
            "answered": seat in live.answers
            or (seat in live.answers.called and seat not in self.game.pending),
            "ready": self.saved.call.batch == live.call and seat in self.saved.call.ready,
            "read": self.saved.chair_at(seat).lines_read,
            "in_call": self.saved.short_nights and live.secret and takes_part(self.game, seat),
            "devices": self.present.count(seat),
            "belief_due": self.saved.beliefs and live.beliefs.due(seat),
        }

    def _decision(self, seat: int) -> Json | None:
        live = self.live
        if self.saved.stage != "playing" or seat in live.answers or seat in live.away:
            return None
        decision = describe_decision(live.view_for(seat))
        if decision and live.floor:
            question = "Your team's private thread." if live.secret else "The talk is open."
            decision |= {"open": True, "question": question, "title": "Team" if live.secret else "Talk"}
        return decision and decision | {"call": live.call}

    def _ahead(self, seat: int) -> list[Json]:
        if not self._forum or not (dues := self._forum.dues(seat)):
            return []
        state = self._forum.call, self._forum.sent(seat)
        if seat not in self._dues or self._dues[seat][0] != state:
            self._dues[seat] = state, [describe_due(self._forum, seat, slot) for slot in dues]
        return self._dues[seat][1]

    def _made_for_others(self) -> tuple[list[int], list[Event]]:
        """The numbers of the moves that the stand-in or the clock has made, and their events."""
        # The messages of open talk add none, and there can be thousands of them.
        moment = self.live.call, self.game.period, self.game.waiting
        if self._stand_ins[0] != moment:
            moves = stand_in_moves(self.record)
            events = [self.game.log[place][1] for place in events_of(self.record, moves)]
            self._stand_ins = moment, moves, events
        return self._stand_ins[1:]

    def missed(self, seat: int) -> list[int]:
        """The numbers of the moves that were made in a seat's name."""
        return [number for number in self._made_for_others()[0] if self.record.moves[number].seat == seat]

    def _unseen(self, seat: int) -> Json | None:
        numbers = self.missed(seat)
        moves = [self._missed_move(number) for number in numbers[self.saved.chair_at(seat).missed_seen :]]
        return {"count": len(numbers), "moves": moves} if moves else None

    def _missed_move(self, number: int) -> Json:
        _, move, fault = self.record.moves[number]
        _, before = self.record.log[self.record.moved_at[number] - 1]
        return {
            "when": self.game.rules.period_name(before.period),
            "late": fault.startswith(LATE),
            "verb": move.verb,
            "args": move.args,
            "acts": describe_acts(move.acts),
            "said": move.text,
        }

    def _ending(self, seat: int | None) -> Json | None:
        if self.saved.stage in ("waiting", "playing"):
            return None
        return self._common_ending | {
            "guess": None if seat is None else self.live.guesses.get(seat),
            "scores": None if seat is None else self.scores.get(seat),
        }

    @cached_property
    def _common_ending(self) -> Json:
        return describe_ending(self.game)

    # For the host

    def host_offers(self) -> list[Offer]:
        return host_offers(
            self.live, self.game.known[HOST] if self.saved.host_sees_all else self._public_view()
        )

    def _host(self, token: str) -> Json:
        sitters = [self._sitter(chair) for chair in self.saved.chairs]
        return describe_hosting(self.live, sitters, self.host_offers(), token) | {"trouble": self.trouble}
