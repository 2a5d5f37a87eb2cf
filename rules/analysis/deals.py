"""The deals that fit a seat's hard facts, counted exactly, for `finnish`, `plain` and `mini`.

The seats are dealt one by one, those who left first and in order. After the last to leave, the roles
still in hand are those of the living, so "the game went on" and "a protector was alive" are tests of
the hand alone. Deals that share a hand are counted together, which makes a table of any size quick.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from ..core.errors import SetupError
from ..core.knowledge import View
from ..core.ruleset import Rules
from .facts import HardFacts
from .suspicion import is_hidden

_COUNTED = {
    "finnish": {"mafia", "angel", "sheriff", "villager"},
    "plain": {"mafia", "doctor", "villager"},
    "mini": {"mafia", "detective", "villager"},
}
Hand = tuple[int, ...]
"""How many of each role are still to be dealt."""


class Deck:
    """A cast by role. Sets of its roles are bits."""

    def __init__(self, rules: Rules) -> None:
        dealt = Counter(sorted(rules.cast))
        self.roles, self.hand = tuple(dealt), tuple(dealt.values())
        roles = [rules.role[role] for role in self.roles]

        def bits(chosen: list[bool]) -> int:
            return sum(1 << index for index, yes in enumerate(chosen) if yes)

        self.every = (1 << len(roles)) - 1
        self.hidden = bits([is_hidden(rules, role.side) for role in roles])
        self.protectors = bits([any(a.purpose == "help" for a in role.abilities) for role in roles])
        self.role = {role: 1 << index for index, role in enumerate(self.roles)}
        self.side = {side: bits([role.side == side for role in roles]) for side in rules.side}
        self.finding = {
            word: bits([finding.fits(role.id, role.side) for role in roles])
            for word, finding in rules.finding.items()
        }
        self.counted = set(dealt) <= _COUNTED.get(rules.id, set()) and held(self.hand, self.protectors) < 2

    @staticmethod
    def of(rules: Rules) -> Deck:
        if Deck not in rules.cache:
            rules.cache[Deck] = Deck(rules)
        return rules.cache[Deck]


class Limits(NamedTuple):
    """What the facts ask of a deal."""

    allowed: tuple[int, ...]
    """The roles that each seat may hold."""
    exits: tuple[int, ...]
    guarded: frozenset[int]
    """The numbers of exits after which a protector was alive."""
    ending: int
    """0 while the game goes on, 1 if the hidden side has won and -1 if it has lost."""


def is_counted(rules: Rules) -> bool:
    """Whether the functions here apply: a classic game with its own roles and at most one protector."""
    return Deck.of(rules).counted


def held(hand: Hand, roles: int) -> int:
    return sum([count for index, count in enumerate(hand) if roles >> index & 1])


def limits_of(facts: HardFacts) -> Limits:
    rules = facts.rules
    deck = Deck.of(rules)
    allowed = [deck.every] * len(rules.seats)
    for (name, seat), word in facts.facts.items():
        if seat is not None and name in ("role", "side"):
            allowed[seat] &= (deck.role if name == "role" else deck.side)[word]
    for word, (seat, *_) in facts.findings:
        allowed[seat] &= deck.finding[word]
    quiet = facts.quiet if deck.protectors else ()
    for _, saved, attacked in quiet:
        if saved is not None:
            allowed[saved] &= ~deck.hidden
        if attacked is not None and not getattr(rules.options, "angel_self_save", True):
            allowed[attacked] &= ~deck.protectors
    ending = (1 if is_hidden(rules, facts.winners[0]) else -1) if facts.winners else 0
    return Limits(tuple(allowed), facts.exits, frozenset([night[0] for night in quiet]), ending)


class _Tally:
    """For each place in the order of dealing and each hand: every role that can go there, the hand that
    it leaves, and the number of ways to finish."""

    def __init__(self, deck: Deck, allowed: tuple[int, ...], exits: int, guarded: frozenset[int], end: int):
        self.deck, self.allowed, self.exits, self.guarded, self.ending = deck, allowed, exits, guarded, end
        self.ways: dict[Hand, list[tuple[int, Hand, int]]] = {}
        self.total = self._count(0, deck.hand)
        self.by_place: list[list[int]] = []
        """How many of the deals give each role to each place."""
        reached = {deck.hand: 1} if self.total else {}
        for _ in allowed:
            following: Counter[Hand] = Counter()
            self.by_place.append([0] * len(deck.roles))
            for hand, before in reached.items():
                for role, rest, after in self.ways[hand]:
                    following[rest] += before
                    self.by_place[-1][role] += before * after
            reached = following

    def _count(self, place: int, hand: Hand) -> int:
        if place <= self.exits and not self._fits(place, hand):
            return 0
        if place == len(self.allowed):
            return 1
        if hand not in self.ways:
            rests = [
                (role, (*hand[:role], left - 1, *hand[role + 1 :]))
                for role, left in enumerate(hand)
                if left and self.allowed[place] >> role & 1
            ]
            counted = [(role, rest, self._count(place + 1, rest)) for role, rest in rests]
            self.ways[hand] = [way for way in counted if way[2]]
        return sum(way[2] for way in self.ways[hand])

    def _fits(self, exits: int, living: Hand) -> bool:
        if exits in self.guarded and not held(living, self.deck.protectors):
            return False
        hidden = held(living, self.deck.hidden)
        if self.ending and exits == self.exits:
            return (hidden > 0) == (self.ending > 0)
        return not exits or 0 < 2 * hidden < sum(living)


_tally = lru_cache(maxsize=4096)(_Tally)


def _count(known: View | HardFacts) -> tuple[_Tally, list[int]]:
    """The tally, and the seat at each of its places."""
    facts = known if isinstance(known, HardFacts) else HardFacts.of(known)
    deck = Deck.of(facts.rules)
    if not deck.counted:
        raise SetupError("deals are counted only in finnish, plain and mini, with their own roles")
    allowed, exits, guarded, ending = limits_of(facts)
    # Sorted, so that tables which differ only in who sits where share one tally.
    order = [*exits, *sorted(facts.living, key=allowed.__getitem__)]
    return _tally(deck, tuple([allowed[seat] for seat in order]), len(exits), guarded, ending), order


def count_deals(view: View | HardFacts) -> int:
    """How many deals fit. None do only if the host has skipped a compulsory move."""
    return _count(view)[0].total


def role_chances(view: View | HardFacts) -> list[dict[str, float]]:
    """For each seat, the share of the fitting deals that give it each role; impossible roles are left out."""
    tally, order = _count(view)
    chances: list[dict[str, float]] = [{} for _ in order]
    for seat, counts in zip(order, tally.by_place, strict=True):
        chances[seat] = {role: n / tally.total for role, n in zip(tally.deck.roles, counts, strict=True) if n}
    return chances


def hidden_chances(view: View | HardFacts) -> list[float] | None:
    """For each seat, the share of the fitting deals that put it on the hidden side; None if none fits."""
    tally, order = _count(view)
    if not tally.total:
        return None
    chances = [0.0] * len(order)
    for seat, counts in zip(order, tally.by_place, strict=True):
        chances[seat] = held(tuple(counts), tally.deck.hidden) / tally.total
    return chances


def draw_deal(view: View | HardFacts, rng: Random) -> tuple[str, ...]:
    """Each seat's role in one of the fitting deals, all of which are equally likely."""
    tally, order = _count(view)
    if not tally.total:
        raise SetupError("no deal fits this view, since the host has skipped a compulsory move")
    deal, hand = [""] * len(order), tally.deck.hand
    for seat in order:
        ways = tally.ways[hand]
        role, hand, _ = rng.choices(ways, [way[2] for way in ways])[0]
        deal[seat] = tally.deck.roles[role]
    return tuple(deal)


def fitting_deals(view: View | HardFacts) -> Iterator[tuple[str, ...]]:
    """Every fitting deal. A large table has very many: see `count_deals`."""
    tally, order = _count(view)
    deal = [""] * len(order)

    def complete(place: int, hand: Hand) -> Iterator[tuple[str, ...]]:
        if place == len(order):
            yield tuple(deal)
            return
        for role, rest, _ in tally.ways[hand]:
            deal[order[place]] = tally.deck.roles[role]
            yield from complete(place + 1, rest)

    return complete(0, tally.deck.hand) if tally.total else iter(())
