"""The hard facts of one seat: what it knows for certain, leaving out all that players merely say."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ..core.events import ABSENT, ALIVE, Event
from ..core.knowledge import FOLDED, Knowledge, View
from ..core.ruleset import Rules

HARD = FOLDED | {"finding", "notice", "move", "outcome"}
"""The kinds of event that can hold a hard fact."""
_QUIET_NIGHT = "quiet_night"


class HardFacts(Knowledge):
    """A seat's knowledge, with its results and with what the exits and the quiet nights imply."""

    __slots__ = ("_tonight", "exits", "findings", "quiet", "winners")

    def __init__(self, rules: Rules, seat: int, events: Iterable[Event] = ()) -> None:
        self.findings: tuple[tuple[str, tuple[int, ...]], ...] = ()
        """Each holds for at least one of its seats."""
        self.exits: tuple[int, ...] = ()
        """The seats that have left play, in order."""
        self.quiet: tuple[tuple[int, int | None, int | None], ...] = ()
        """For each night without a death: the exits before it, whom this seat saved, whom its team chose."""
        self.winners: tuple[str, ...] = ()
        self._tonight: tuple[Event, ...] = ()
        super().__init__(rules, seat, events)

    @staticmethod
    def of(view: View) -> HardFacts:
        return HardFacts(view.rules, view.seat, [event for event in view.events if event.kind in HARD])

    def learn(self, event: Event) -> None:
        super().learn(event)
        match event.kind:
            case "period":
                self._tonight = ()
            case "move":
                self._tonight += (event,)
            case "finding":
                self.findings += ((event.word, event.targets),)
            case "status":
                self._learn_status(event)
            case "forget":
                self.findings = tuple(found for found in self.findings if event.targets[0] not in found[1])
            case "notice" if event.word == _QUIET_NIGHT:
                self.quiet += ((len(self.exits), self._chosen("help"), self._chosen("harm")),)
            case "outcome":
                self.winners = event.value
            case _:
                pass

    def _learn_status(self, event: Event) -> None:
        self.exits = tuple(seat for seat in self.exits if seat != event.targets[0])
        if event.word not in (ALIVE, ABSENT):
            self.exits += event.targets
        if implied := self.rules.cause[event.value].implies:
            self.findings += ((implied, event.targets),)

    def _chosen(self, purpose: str) -> int | None:
        """Tonight's most picked target among the moves of one purpose; in a tie, the latest."""
        abilities = self.rules.ability
        picks = [e.targets[0] for e in self._tonight if e.targets and abilities[e.word].purpose == purpose]
        return max(reversed(picks), key=Counter(picks).__getitem__, default=None)
