"""The hard facts of one seat: what it knows for certain, leaving out all that players merely say."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..core.events import ABSENT, ALIVE, NIGHT, Event
from ..core.knowledge import FOLDED, Knowledge, View
from ..core.ruleset import Rules

HARD = FOLDED | {"finding", "notice", "move", "outcome"}
"""The kinds of event that can hold a hard fact."""
QUIET_NIGHT = "quiet_night"
"""The id of the notice that nobody has died in the night."""


class Night(NamedTuple):
    """What a seat knows of a night whose result has been announced."""

    period: int
    earlier_exits: int
    victims: tuple[int, ...]
    """Those who left, but not those whom their exits took along."""
    saved: int | None
    """Whom this seat protected."""
    attacked: int | None
    """Whom this seat or its team chose to harm."""


class HardFacts(Knowledge):
    """A seat's knowledge, with its results and with what the exits and the nights imply."""

    __slots__ = ("_this_period", "exits", "findings", "nights", "went_on", "winners")

    def __init__(self, rules: Rules, seat: int, events: Iterable[Event] = ()) -> None:
        self.findings: tuple[tuple[str, tuple[int, ...]], ...] = ()
        """Each holds for at least one of its seats."""
        self.exits: tuple[int, ...] = ()
        """The seats that have left play, in order."""
        self.went_on: frozenset[int] = frozenset()
        """The numbers of exits after which a period ended with no winner."""
        self.nights: tuple[Night, ...] = ()
        self.winners: tuple[str, ...] = ()
        self._this_period: tuple[Event, ...] = ()
        super().__init__(rules, seat, events)

    @staticmethod
    def of(view: View) -> HardFacts:
        """The hard facts in a view."""
        return HardFacts(view.rules, view.seat, [event for event in view.events if event.kind in HARD])

    @property
    def quiet(self) -> tuple[tuple[int, int | None, int | None], ...]:
        """For each night without a victim: the exits before it, whom this seat saved, whom its team chose."""
        return tuple((n.earlier_exits, n.saved, n.attacked) for n in self.nights if not n.victims)

    def learn(self, event: Event) -> None:
        super().learn(event)
        match event.kind:
            case "period" | "outcome":
                self.winners, self._this_period = event.winners, ()
                if self.exits and not self.winners:
                    self.went_on |= {len(self.exits)}
            case "notice" if event.word == QUIET_NIGHT:
                self._note_night()
            case "move" if not event.public:
                self._this_period += (event,)
            case "finding":
                self.findings += ((event.word, event.targets),)
            case "notice" if implied := self.rules.notice[event.word].implies:
                self.findings += ((implied, event.targets),)
            case "status":
                self._learn_status(event)
            case "forget":
                self.findings = tuple(found for found in self.findings if event.target not in found[1])
            case _:
                pass

    def _learn_status(self, event: Event) -> None:
        self.exits = tuple(seat for seat in self.exits if seat != event.target)
        if event.word not in (ALIVE, ABSENT):
            self.exits += event.targets
            self._this_period += (event,)
            if self.phase == NIGHT:
                self._note_night()
        if implied := self.rules.cause[event.cause].implies:
            self.findings += ((implied, event.targets),)

    def _note_night(self) -> None:
        left = [event for event in self._this_period if event.kind == "status"]
        victims = tuple(event.target for event in left if event.cause == left[0].cause)
        night = Night(
            self.period, len(self.exits) - len(left), victims, self._chosen("help"), self._chosen("harm")
        )
        self.nights = (*(earlier for earlier in self.nights if earlier.period < self.period), night)

    def _chosen(self, purpose: str) -> int | None:
        """Tonight's most picked target among the moves of one purpose; in a tie, the latest."""
        moves = [event for event in self._this_period if event.kind == "move" and event.targets]
        picks = [move.target for move in moves if self.rules.ability[move.word].purpose == purpose]
        return max(reversed(picks), key=Counter(picks).__getitem__, default=None)
