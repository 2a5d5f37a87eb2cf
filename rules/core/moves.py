"""Moves, and the decisions that list the legal ones."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, product
from math import prod
from operator import contains
from random import Random
from typing import Any, NamedTuple

Arg = int | str
"""A seat, or a word such as a role id."""
Args = tuple[Arg, ...]

from_fields: Any = tuple.__new__  # pyright: ignore[reportUnknownVariableType]
"""Builds a named tuple from all of its fields in order. The engine uses it for each event, offer, decision
and intent, where the usual constructors would add about 5% to the time of a game."""

MAX_ACTS = 2
MAX_TEXT = 2000
ACT_FORMS = {"claim": ("ROLE",), "report": ("", "FINDING"), "accuse": ("",), "defend": ("",), "intend": ("",)}
"""Each speech act's arguments: the name of a word, or nothing for a player."""


class Act(NamedTuple):
    """A typed speech act: `claim ROLE`, `report X FINDING`, `accuse X`, `defend X` or `intend X`."""

    verb: str
    args: Args


class Move(NamedTuple):
    """A verb with its arguments. A spoken move may also carry acts and free text."""

    verb: str
    args: Args = ()
    acts: tuple[Act, ...] = ()
    text: str = ""

    def __str__(self) -> str:
        return write_move(self)


def write_args(args: Args, names: Sequence[str] = ()) -> list[str]:
    """Each argument as text, with players by name, or by seat if there are no names."""
    return [names[arg] if isinstance(arg, int) and 0 <= arg < len(names) else str(arg) for arg in args]


def write_move(move: Move, names: Sequence[str] = ()) -> str:
    """The move in the notation, with players by name, or by seat if there are no names."""
    parts = [" ".join([part.verb, *write_args(part.args, names)]) for part in (move, *move.acts)]
    written = "; ".join(parts[1:] if move.verb == "say" and move.acts else parts)
    return f"{written}: {move.text}" if move.text else written


PASS = Move("pass")
FORFEIT = Move("forfeit")
SKIP = Move("skip")
"""The host's way to drop a decision without penalty. No seat can submit it."""


class Offer(NamedTuple):
    """Every legal use of one ability: a choice for each argument, less the barred combinations."""

    verb: str
    ability: str
    choices: tuple[Args, ...] = ()
    barred: frozenset[Args] = frozenset()
    distinct: bool = False
    unordered: bool = False
    spoken: bool = False
    limit: str = ""

    @property
    def size(self) -> int:
        """How many combinations there are, the illegal ones included."""
        return prod(map(len, self.choices))

    def allows(self, args: Args) -> bool:
        """Whether these arguments are legal."""
        if len(args) != len(self.choices) or not all(map(contains, self.choices, args)):
            return False
        return args not in self.barred and not (self.distinct and len(set(args)) < len(args))

    def following(self, prefix: Args) -> Args:
        """The next arguments that can still lead to a legal move."""
        choices = self.choices[len(prefix)]
        if not self.barred and not self.distinct:
            return choices
        return tuple([arg for arg in choices if self.can_finish((*prefix, arg))])

    def can_finish(self, prefix: Args) -> bool:
        """Whether some legal arguments begin with these."""
        if len(prefix) == len(self.choices):
            return self.allows(prefix)
        return any(self.can_finish((*prefix, arg)) for arg in self.choices[len(prefix)])

    def lists(self, args: Args) -> bool:
        """Whether `args` is legal and in the one order under which it is listed."""
        return self.allows(args) and not (self.unordered and list(args) != sorted(args))

    def uses(self) -> Iterator[Args]:
        """The legal arguments; those of an unordered move are given in one order."""
        return filter(self.lists, product(*self.choices))


PASS_OFFER = Offer("pass", "pass")
IDLE = (PASS_OFFER,)


class Decision(NamedTuple):
    """What one seat is asked: the topic's id, its offers, and the acts that a spoken move may carry."""

    topic: str
    offers: tuple[Offer, ...]
    acts: tuple[Offer, ...] = ()

    @property
    def idle(self) -> bool:
        """The seat is called only so that nobody can tell who is really awake."""
        return self.offers == IDLE

    @property
    def optional(self) -> bool:
        """Whether `pass` is offered."""
        return self.offers[-1] == PASS_OFFER

    @property
    def forced(self) -> Move | None:
        """The only legal move, if there is just one."""
        if len(self.offers) != 1 or self.offers[0].spoken:
            return None
        moves = self.moves()
        first = next(moves)
        return first if next(moves, None) is None else None

    def offer_for(self, move: Move) -> Offer | None:
        """The offer that allows a move's verb and arguments, if any."""
        for offer in self.offers:
            if offer.verb == move.verb and offer.allows(move.args):
                return offer
        return None

    def allows_act(self, act: Act) -> bool:
        """Whether a spoken move may carry this act."""
        return any(offer.verb == act.verb and offer.allows(act.args) for offer in self.acts)

    def moves(self) -> Iterator[Move]:
        """The legal moves. A speech is listed once for each act; second acts and text are not listed."""
        for offer, is_act in self._listed():
            for args in offer.uses():
                yield _move(offer, args, is_act)

    def draw(self, rng: Random) -> Move:
        """One of `moves()`, uniformly, without listing them all."""
        listed = self._listed()
        weights = list(accumulate([offer.size for offer, _ in listed]))
        while True:
            offer, is_act = listed[bisect(weights, rng.random() * weights[-1], 0, len(listed) - 1)]
            args = tuple(map(rng.choice, offer.choices))
            if offer.lists(args):
                return _move(offer, args, is_act)

    def _listed(self) -> list[tuple[Offer, bool]]:
        listed: list[tuple[Offer, bool]] = []
        for offer in self.offers:
            listed += [(act, True) for act in self.acts] if offer.verb == "say" else [(offer, False)]
        return listed


def _move(offer: Offer, args: Args, is_act: bool) -> Move:
    return Move("say", acts=(Act(offer.verb, args),)) if is_act else Move(offer.verb, args)


class Intent(NamedTuple):
    """A move that the engine has accepted. At night it can be blocked, turned or reordered."""

    actor: int
    verb: str
    ability: str
    args: Args = ()
    acts: tuple[Act, ...] = ()
    text: str = ""
    rank: float = 0
    """Its place in the night's order."""
    tags: tuple[str, ...] = ()
    """What has happened to it, such as having been turned once."""

    @property
    def made(self) -> bool:
        """Whether it is a real move, and no pass or forfeit."""
        return self.verb not in ("pass", "forfeit")

    @property
    def targets(self) -> tuple[int, ...]:
        """The seats among its arguments."""
        return seats_in(self.args)

    @property
    def target(self) -> int:
        """The first seat among its arguments."""
        return seats_in(self.args)[0]

    @property
    def word(self) -> str:
        """The first word among its arguments."""
        return next(arg for arg in self.args if isinstance(arg, str))


@lru_cache(maxsize=4096)
def seats_in(args: Args) -> tuple[int, ...]:
    """The seats among these arguments."""
    return tuple([int(arg) for arg in args if not isinstance(arg, str)])
