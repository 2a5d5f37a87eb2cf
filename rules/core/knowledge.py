"""What one seat knows. It is built from that seat's events and from nothing else."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self, TypeVar

from .events import ALIVE, HOST, Audience, Event, Outcome
from .moves import Decision, Move

if TYPE_CHECKING:
    from .declarations import Mark
    from .ruleset import Rules

T = TypeVar("T")
FOLDED = frozenset({"period", "role", "side", "status", "mark", "forget"})
"""The kinds of event that change a seat's knowledge."""


class Dated:
    """Something that is at one period of a game."""

    __slots__ = ()
    rules: Rules
    period: int

    @property
    def phase(self) -> str:
        """`day` or `night`."""
        return self.rules.period(self.period)[0]

    @property
    def number(self) -> int:
        """The number of this day or night."""
        return self.rules.period(self.period)[1]


@lru_cache(maxsize=2048)
def _after_change(before: tuple[str, ...], seat: int, new: str) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """Each seat's status, and the living. Every seat learns the same change, so it is worked out once."""
    after = (*before[:seat], new, *before[seat + 1 :])
    return after, tuple(seat for seat, status in enumerate(after) if status == ALIVE)


@lru_cache(maxsize=4096)
def _without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple([other for other in seats if other != seat])


class Knowledge(Dated):
    """The present as one seat knows it. Legal moves are functions of this, so they cannot leak."""

    __slots__ = ("facts", "living", "period", "rules", "seat", "status")

    def __init__(self, rules: Rules, seat: int, events: Iterable[Event] = ()) -> None:
        self.rules = rules
        self.seat = seat
        self.period = 0
        self.status: tuple[str, ...] = (ALIVE,) * len(rules.seats)
        self.living = tuple(rules.seats)
        """The seats that are alive and free."""
        self.facts: dict[tuple[str, int | None], Any] = {}
        """Roles, sides and marks by (`role`, `side` or the mark's id, seat)."""
        for event in events:
            self.learn(event)

    def learn(self, event: Event) -> None:
        """Take in an event that this seat was told."""
        kind = event.kind
        if kind == "mark":
            key = event.word, event.targets[0] if event.targets else None
            if event.value:
                self.facts[key] = event.value
            else:
                self.facts.pop(key, None)
        elif kind == "period":
            self.period = event.period
        elif kind == "status":
            self.status, self.living = _after_change(self.status, event.targets[0], event.word)
        elif kind in ("role", "side"):
            self.facts[kind, event.targets[0]] = event.word
        elif kind == "forget" and self.seat != HOST:
            for fact in ("role", "side"):
                self.facts.pop((fact, event.target), None)

    @property
    def role(self) -> str:
        """This seat's role, or nothing for the host and for a seat that is still empty."""
        return self.facts.get(("role", self.seat), "")

    @property
    def side(self) -> str:
        """This seat's side, or nothing if it has no role."""
        return self.facts.get(("side", self.seat), "")

    @property
    def alive(self) -> bool:
        """Whether this seat is alive and free."""
        return self.seat in self.living

    @property
    def others(self) -> tuple[int, ...]:
        """The other seats that are alive and free."""
        return _without(self.living, self.seat)

    @property
    def allies(self) -> tuple[int, ...]:
        """The other seats, in play or not, last known to be on this seat's side."""
        side = self.side
        return tuple(s for s in self.rules.seats if s != self.seat and side and self.side_of(s) == side)

    @property
    def accused(self) -> tuple[int, ...]:
        """The seats that stand accused now, as the ruleset declares it."""
        return tuple(self.rules.accused(self))

    def role_of(self, seat: int) -> str:
        """A seat's role as last known, or nothing."""
        return self.facts.get(("role", seat), "")

    def side_of(self, seat: int) -> str:
        """A seat's side as last known, or nothing."""
        return self.facts.get(("side", seat), "")

    def with_status(self, *statuses: str) -> tuple[int, ...]:
        """The seats that are announced to have any of these statuses."""
        return tuple([seat for seat, status in enumerate(self.status) if status in statuses])

    def get(self, seat: int | None, mark: Mark[T]) -> T:
        """A seat's mark, or with None the table's, as far as this seat has been told."""
        return self.facts.get((mark.id, seat), mark.empty)

    def own(self, mark: Mark[T]) -> T:
        """This seat's mark."""
        return self.facts.get((mark.id, self.seat), mark.empty)

    @classmethod
    def copy_of(cls, known: Knowledge) -> Self:
        """An independent copy, as an object of this class."""
        copy = object.__new__(cls)
        copy.rules = known.rules
        copy.seat = known.seat
        copy.period = known.period
        copy.status = known.status
        copy.living = known.living
        copy.facts = known.facts.copy()
        return copy


class View(Knowledge):
    """All that a seat may know at one moment, with its legal moves. It holds no link to the game."""

    __slots__ = ("decision", "earlier_turns", "events", "log", "names", "outcome", "turn")

    names: tuple[str, ...]
    events: tuple[Event, ...]
    log: list[tuple[Audience, Event]]
    """The events with their audiences. Only the host's view has this."""
    decision: Decision | None
    """What the seat is being asked, if anything."""
    turn: int
    """How many decisions the seat has answered, idle calls and bids aside."""
    earlier_turns: int
    """How many of those were before this day or night."""
    outcome: Outcome | None

    @property
    def turn_in_period(self) -> int:
        """How many decisions the seat has answered in this period. It tells the round, as no event does."""
        return self.turn and self.turn - self.earlier_turns

    @property
    def legal_moves(self) -> list[Move]:
        """The moves of the open decision, as `Decision.moves` lists them."""
        return list(self.decision.moves()) if self.decision else []

    def _contents(self) -> tuple[Any, ...]:
        return self.seat, self.rules, self.names, self.turn, self.events, self.decision, self.outcome

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash(self._contents())

    def __repr__(self) -> str:
        return f"View{self._contents()!r}"

    def __str__(self) -> str:
        from ..text.narration import describe_view

        return describe_view(self)
