"""What advice can read from a view's events. Bare knowledge has none, and gives no answer."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from ....rules.core import Args, Knowledge, View
from ....rules.core.events import NIGHT, Event
from .kinds import Worth as Worth


class Clues:
    def __init__(self, me: int) -> None:
        self.me = me
        self.events: tuple[Event, ...] = ()
        self.words: defaultdict[int, set[str]] = defaultdict(set)
        """What each player has claimed, or has been found or reported to be."""
        self.found: defaultdict[int, set[str]] = defaultdict(set)
        self.tried: defaultdict[str, list[int]] = defaultdict(list)
        """At whom this seat has aimed each ability."""
        self.advocates: set[int] = set()
        """Those who have defended another player."""
        self.news: list[tuple[str, object]] = []
        """The notices that this seat has had, with their values."""

    def catch_up(self, events: tuple[Event, ...]) -> None:
        for event in events[len(self.events) :]:
            if event.acts:
                self._hear(event)
            elif event.kind == "finding":
                self.words[event.targets[0]].add(event.word)
                self.found[event.targets[0]].add(event.word)
            elif event.kind == "notice":
                self.news.append((event.word, event.value))
            elif event.kind == "move" and event.actor == self.me:
                self.tried[event.word] += event.targets
        self.events = events

    def _hear(self, speech: Event) -> None:
        for verb, args in speech.acts:
            if verb == "report":
                self.words[int(args[0])].add(str(args[1]))
            elif verb == "claim" and speech.actor is not None:
                self.words[speech.actor].add(str(args[0]))
            elif verb == "defend" and speech.actor is not None and speech.actor != args[0]:
                self.advocates.add(speech.actor)


class _Readings(threading.local):
    """Each seat's latest reading, since its next view nearly always continues the last."""

    def __init__(self) -> None:
        self.by_seat: dict[int, Clues] = {}


_readings = _Readings()


def clues(known: Knowledge) -> Clues:
    events, found = events_of(known), _readings.by_seat.get(known.seat)
    if found and found.events is events:
        return found
    if not found or events[: len(found.events)] != found.events:
        found = _readings.by_seat[known.seat] = Clues(known.seat)
    found.catch_up(events)
    return found


def events_of(known: Knowledge) -> tuple[Event, ...]:
    return known.events if isinstance(known, View) else ()


def since(known: Knowledge, periods: int) -> Iterator[Event]:
    """The events of this period and of so many before it, the latest first."""
    return takewhile(lambda event: event.period >= known.period - periods, reversed(events_of(known)))


def aimed_last_night(known: Knowledge, *abilities: str) -> list[int]:
    recent = since(known, 1 + (known.phase == NIGHT))
    moves = [event for event in recent if event.kind == "move" and event.period < known.period]
    return [
        seat for move in moves if move.actor == known.seat and move.word in abilities for seat in move.targets
    ]


def seems(known: Knowledge, seat: int, *words: str) -> bool:
    return known.role_of(seat) in words or not clues(known).words[seat].isdisjoint(words)


def is_found(known: Knowledge, seat: int, *words: str) -> bool:
    """Whether the seat knows this at first hand."""
    return known.role_of(seat) in words or not clues(known).found[seat].isdisjoint(words)


def tried(known: Knowledge, ability: str) -> list[int]:
    return clues(known).tried[ability]


def is_gone(known: Knowledge, role: str) -> bool:
    """Whether everyone who was dealt a role is known to be out of play."""
    out = sum(known.role_of(seat) == role for seat in known.rules.seats if seat not in known.living)
    return role in known.rules.role and out >= known.rules.cast.count(role)


def has_just_moved(known: Knowledge) -> bool:
    """Whether the last thing that a seat has seen is a move of its own, as in a second round of orders."""
    events = events_of(known)
    return bool(events) and events[-1].kind == "move" and events[-1].actor == known.seat


def focus(known: Knowledge, spared: Sequence[int] = ()) -> int | None:
    """A player on whom all who know the same can agree without a word, a different one each night."""
    seats = [seat for seat in known.living if seat not in spared]
    return seats[7 * known.number % len(seats)] if seats else None


def look_for(ability: str, *roles: str, base: float | None = 0.3) -> Worth:
    """The worth of a search: best on one who seems to be sought, and useless on one who is known not to be.

    `base` is its worth on a stranger, or None if there may be nobody to find.
    """

    def rate(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
        seat = int(args[0])
        if not foes[seat]:
            return -0.5
        if is_found(known, seat, *roles) and tried(known, ability).count(seat) < 3:
            return 1.0
        if seems(known, seat, *roles) and seat not in tried(known, ability):
            return 1.0
        if seat in tried(known, ability) or known.role_of(seat) or base is None:
            return -0.2
        return base + 0.3 * min(foes[seat], 0.6)

    return rate


def _latest_first(known: Knowledge, actor: int) -> Iterator[Event]:
    return (event for event in reversed(events_of(known)) if event.actor == actor)


def supposed_role(known: Knowledge, seat: int) -> str:
    """The role that a player is known to hold, or else has last claimed."""
    acts = (act for event in _latest_first(known, seat) for act in event.acts)
    return known.role_of(seat) or next((str(act.args[0]) for act in acts if act.verb == "claim"), "")


def last_targets(known: Knowledge, ability: str) -> tuple[int, ...]:
    """At whom this seat last used an ability."""
    return next((event.targets for event in _latest_first(known, known.seat) if event.word == ability), ())
