"""What advice can read from a view's events. Bare knowledge has none, and gives no answer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ....rules.core import Args, Knowledge, View
from ....rules.core.events import Event
from .kinds import Worth as Worth


class Clues:
    def __init__(self, events: tuple[Event, ...], me: int) -> None:
        self.events, self.me = events, me
        self.words: defaultdict[int, set[str]] = defaultdict(set)
        """What each player has claimed, or has been found or reported to be."""
        self.tried: defaultdict[str, list[int]] = defaultdict(list)
        """At whom this seat has aimed each ability."""
        self.news: list[tuple[str, object]] = []
        """The notices that this seat has had, with their values."""
        for event in events:
            if event.acts:
                self._hear(event)
            elif event.kind == "finding":
                self.words[event.targets[0]].add(event.word)
            elif event.kind == "notice":
                self.news.append((event.word, event.value))
            elif event.kind == "move" and event.actor == me:
                self.tried[event.word] += event.targets

    def _hear(self, speech: Event) -> None:
        for verb, args in speech.acts:
            if verb == "report":
                self.words[int(args[0])].add(str(args[1]))
            elif verb == "claim" and speech.actor is not None:
                self.words[speech.actor].add(str(args[0]))


# A bot rates every use of a move from one view, so the latest reading is kept.
_latest = [Clues((), 0)]


def clues(known: Knowledge) -> Clues:
    events, found = known.events if isinstance(known, View) else (), _latest[0]
    if found.events is not events or found.me != known.seat:
        _latest[0] = found = Clues(events, known.seat)
    return found


def seems(known: Knowledge, seat: int, *words: str) -> bool:
    return known.role_of(seat) in words or not clues(known).words[seat].isdisjoint(words)


def tried(known: Knowledge, ability: str) -> list[int]:
    return clues(known).tried[ability]


def is_gone(known: Knowledge, role: str) -> bool:
    """Whether everyone who was dealt a role is known to be out of play."""
    out = sum(known.role_of(seat) == role for seat in known.rules.seats if seat not in known.living)
    return role in known.rules.role and out >= known.rules.cast.count(role)


def has_just_moved(known: Knowledge) -> bool:
    """Whether the last thing that a seat has seen is a move of its own, as in a second round of orders."""
    events = known.events if isinstance(known, View) else ()
    return bool(events) and events[-1].kind == "move" and events[-1].actor == known.seat


def focus(known: Knowledge, spared: Sequence[int] = ()) -> int | None:
    """A player on whom all who know the same can agree without a word, a different one each night."""
    seats = [seat for seat in known.living if seat not in spared]
    return seats[7 * known.number % len(seats)] if seats else None


def look_for(ability: str, *roles: str, base: float = 0.3) -> Worth:
    """The worth of a search: best on one who seems to be sought, and useless on one already searched."""

    def rate(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
        seat = int(args[0])
        if not foes[seat]:
            return -0.5
        if seems(known, seat, *roles) and tried(known, ability).count(seat) < 3:
            return 1.0
        return 0.02 if seat in tried(known, ability) else base + 0.3 * min(foes[seat], 0.6)

    return rate


def _latest_first(known: Knowledge, actor: int) -> Iterator[Event]:
    events = known.events if isinstance(known, View) else ()
    return (event for event in reversed(events) if event.actor == actor)


def supposed_role(known: Knowledge, seat: int) -> str:
    """The role that a player is known to hold, or else has last claimed."""
    acts = (act for event in _latest_first(known, seat) for act in event.acts)
    return known.role_of(seat) or next((str(act.args[0]) for act in acts if act.verb == "claim"), "")


def last_targets(known: Knowledge, ability: str) -> tuple[int, ...]:
    """At whom this seat last used an ability."""
    return next((event.targets for event in _latest_first(known, known.seat) if event.word == ability), ())
