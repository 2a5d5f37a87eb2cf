"""A game as its host has told it. The engine runs ahead of the room, so this keeps what is yet to be said."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from ....evals.records import Header, Recorder
from ....rules import Decision, Event, Move, Offer, View
from ....rules.core.guide import Cue
from ....rules.core.moves import SKIP
from ....rules.text.narration import fill
from ..page_state import PUBLIC
from ..wording import NAMES
from .setup import RoomSetup, guide_of, usual_times


class Hosting:
    def __init__(self, setup: RoomSetup, header: Header) -> None:
        self.setup = setup
        self.deal(header)
        self.guide = guide_of(self.rules)
        self.cues: dict[str, Cue] = {cue.topic.id: cue for cue in self.guide.cues}
        self.times = {key: seconds for key, (_, seconds) in usual_times(self.rules).items()} | setup.times
        self.free = self.guide.free if setup.free is None else setup.free
        self.dealt = False
        self.said = 0
        """How much of the log the room has heard. Pages other than the host's are built from that part."""
        self.heard = [0] * len(self.rules.seats)
        """How much of it each player has been told in private."""
        self.eyes_closed = False
        self.announced: list[tuple[str, list[str]]] = []
        """What the room has heard, each time with its day or night."""

    def deal(self, header: Header) -> None:
        self.game = header.new_game()
        self.rules = self.game.rules
        self.recorder = Recorder(header)
        self.recorder.follow(self.game)
        self._text = ""
        self._public, self._folded = View(self.rules.public, PUBLIC), 0
        self._public.events, self._public.decision = (), None

    @property
    def start(self) -> int:
        """The place in the log where the deal ends and the first day or night begins."""
        return next(place for place, (_, event) in enumerate(self.game.log) if event.kind == "period")

    def record_text(self) -> str:
        self._text += self.recorder.drain().decode()
        return self._text

    def public_view(self) -> View:
        """What the room knows."""
        view = self._public
        told = [event for _, event in self.game.log[self._folded : self.said] if event.public]
        for event in told:
            view.learn(event)
        view.events, self._folded = (*view.events, *told), self.said
        return view

    def view(self, seat: int, until: int) -> View:
        """What a player knew at a place in the log."""
        return self.recorder.record.view(seat, until)

    def fill(
        self, phrase: str, actor: int | None = None, targets: Sequence[int] = (), value: str = ""
    ) -> str:
        """A phrase of the guide's, with names as pages take them."""
        return fill(phrase, Event("notice", 0, True, actor, tuple(targets), value=value), self.rules, NAMES)

    def submit(self, seat: int, move: Move) -> None:
        if move == SKIP:
            self.game.skip(seat)
        else:
            self.game.submit(seat, move)
        self.recorder.follow(self.game)

    def asks(self, *topics: str) -> bool:
        return self.game.topic is not None and self.game.topic.id in topics

    def upcoming(self, *topics: str) -> dict[int, Decision]:
        """Each player's next decision on the first of these topics, if nobody moves until then.

        The engine asks one player at a time where a room asks all at once.
        """
        game, found = self.game.clone(), dict[int, Decision]()
        while game.topic and game.topic.id in topics:
            if game.topic.id == topics[0]:
                if not found.keys().isdisjoint(game.pending):
                    break
                found |= game.pending
            for seat in game.waiting:
                game.skip(seat)
        return found

    def play(self, topic: str, moves: Mapping[int, Iterable[Move]]) -> None:
        """Make each player's moves as the engine asks for them, until it asks for one more."""
        left = {seat: deque(own) for seat, own in moves.items()}
        while self.asks(topic) and all(left.get(seat) for seat in self.game.waiting):
            for seat in self.game.waiting:
                self.submit(seat, left[seat].popleft())

    def answer_all(self, move: Move) -> None:
        for seat in self.game.waiting:
            self.submit(seat, move)


def only_talk(decision: Decision) -> bool:
    """Whether a decision is no more than words, which a room leaves out of the record."""
    return not decision.idle and all(offer.spoken or offer.verb == "pass" for offer in decision.offers)


def moves_of(decision: Decision) -> list[Offer]:
    """The moves that a host enters."""
    return [offer for offer in decision.offers if not offer.spoken and offer.verb != "pass"]
