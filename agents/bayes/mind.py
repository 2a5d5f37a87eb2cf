"""One seat's beliefs, and on a hidden side the beliefs of the player whom it pretends to be."""

from random import Random

from ...rules import Event, View
from ...rules.analysis.deals import count_deals, is_counted
from ...rules.analysis.facts import HARD, HardFacts
from ...rules.analysis.suspicion import is_hidden
from .hearsay import Hearsay
from .kinds import HIDDEN, PLAIN
from .posterior import Exact, Sampled


class Mind:
    """All of it follows from the seat's events and its seed, however often it is brought up to date."""

    def __init__(self, heard: Hearsay, posterior: Exact | Sampled, seed: int) -> None:
        self.heard, self.posterior = heard, posterior
        self._seed, self._weighed = seed, 0
        self._events: tuple[Event, ...] = ()
        self._chances: dict[tuple[object, ...], list[float]] = {}
        self._covers: dict[tuple[object, ...], HardFacts] = {}
        self._whims: dict[int, list[float]] = {}

    def follows(self, view: View) -> bool:
        """Whether the view continues the one that was seen last."""
        known = len(self._events)
        return (
            view.seat == self.heard.seat
            and view.rules is self.heard.rules
            and view.events[:known] == self._events
        )

    def catch_up(self, view: View) -> None:
        self._events = view.events
        self.heard.catch_up(view.events)
        if self._weighed < len(self.heard.cues):
            self.posterior.add(self.heard.cues[self._weighed :])
            self._weighed = len(self.heard.cues)
            self._chances.clear()

    def suspicion(self) -> list[float]:
        """Each seat's chance of being on a hidden side."""
        key = (self.heard.changes,)
        if key not in self._chances:
            self._chances[key] = self.posterior.chances(self.heard.facts)
        return self._chances[key]

    def story(self) -> tuple[str, tuple[tuple[int, str], ...]]:
        """The role that the seat has claimed, else a plain one, and the results that it has reported."""
        heard = self.heard
        role = heard.claims.get(heard.seat) or heard.kinds.role.get(PLAIN, "")
        told = tuple([(subject, word) for (by, subject), word in heard.reports.items() if by == heard.seat])
        return ("", ()) if heard.kinds.of_role.get(role) == HIDDEN else (role, told)

    def cover(self, role: str, results: tuple[tuple[int, str], ...]) -> HardFacts:
        """The hard facts of an honest player in this seat who had this role and these results."""
        heard, key = self.heard, (self.heard.changes, role, results)
        if key not in self._covers:
            public = [event for event in self._events if event.public and event.kind in HARD]
            facts = self._covers[key] = HardFacts(heard.rules, heard.seat, public)
            honest = next(side for side in heard.rules.side if not is_hidden(heard.rules, side))
            facts.findings += tuple(
                (word, (seat,)) for seat, word in (*results, (heard.seat, role or honest))
            )
        return self._covers[key]

    def feigned(self, role: str, results: tuple[tuple[int, str], ...]) -> list[float]:
        """What that player would suspect. A story that events have disproved gives way to no story."""
        key = self.heard.changes, role, results
        if key not in self._chances:
            facts = self.cover(role, results)
            disproved = is_counted(facts.rules) and not count_deals(facts)
            self._chances[key] = self.posterior.chances(self.cover("", ()) if disproved else facts)
        return self._chances[key]

    def whims(self, period: int) -> list[float]:
        """A number from 0 to 1 for each seat, fixed for the period, so that ties fall one way all day."""
        if period not in self._whims:
            rng = Random(self._seed * 1009 + period)
            self._whims[period] = [rng.random() for _ in self.heard.rules.seats]
        return self._whims[period]
