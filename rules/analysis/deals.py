"""The deals that fit a seat's hard facts, counted exactly, in a ruleset that declares its `killers`.

The seats are dealt one by one, those who left first and in order. After each of those, the roles still
in hand are those of the living, so "the game went on" and "a protector was alive" are tests of the hand
alone. Deals that share a hand are counted together, which makes a table of any size quick.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from ..core.declarations import Ability, Role
from ..core.errors import SetupError
from ..core.knowledge import Knowledge, View
from ..core.ruleset import Rules
from .facts import HardFacts
from .suspicion import is_hidden

Hand = tuple[int, ...]
"""How many of each role are still to be dealt."""
_State = tuple[Hand, bool]
"""The hand, and whether the next place cannot go to a killer."""


class Deck:
    """A cast by role. Sets of its roles are bits."""

    def __init__(self, rules: Rules) -> None:
        dealt = Counter(sorted(rules.cast))
        self.roles, self.hand = tuple(dealt), tuple(dealt.values())

        def bits(test: Callable[[Role], bool]) -> int:
            return sum(1 << index for index, role in enumerate(self.roles) if test(rules.role[role]))

        def able(test: Callable[[Ability], bool]) -> int:
            return bits(lambda role: any(test(ability) for ability in role.abilities))

        self.every = (1 << len(dealt)) - 1
        self.role = {role: 1 << index for index, role in enumerate(self.roles)}
        self.side = {side: bits(lambda role, side=side: role.side == side) for side in rules.side}
        self.finding = {
            word: bits(lambda role, finding=finding: finding.fits(role.id, role.side))
            for word, finding in rules.finding.items()
        }
        self.hidden = bits(lambda role: is_hidden(rules, role.side))
        self.killers = self.finding.get(rules.ruleset.killers, 0)
        self.protectors = able(lambda ability: ability.purpose == "help")
        self.attackers = able(lambda it: it.purpose == "harm" and it.seen != "table") & ~self.killers
        """The others who can kill in secret."""
        self.last_moves = bool(bits(lambda role: bool(role.on_exit or rules.on_exit))) or any(
            ability.purpose not in ("talk", "vote") for ability in rules.common
        )
        """Whether a move may come between an exit and the check for a win."""
        # With two who save or kill, or one who blocks or recruits, a night's victims prove too little.
        self.counted = (
            bool(rules.ruleset.killers)
            and not rules.plugged_in
            and held(self.hand, self.protectors | self.attackers) < 2
            and not able(lambda ability: ability.purpose in ("hinder", "recruit", "other"))
        )
        self.never_self = {
            purpose: able(lambda it, purpose=purpose: it.purpose == purpose and _spares_maker(rules, it))
            for purpose in ("help", "harm") * self.counted
        }
        """By purpose, the roles that cannot aim such a move at themselves."""

    @staticmethod
    def of(rules: Rules) -> Deck:
        """The deck of these rules, which is made once."""
        if Deck not in rules.cache:
            rules.cache[Deck] = Deck(rules)
        return rules.cache[Deck]


def _spares_maker(rules: Rules, ability: Ability) -> bool:
    choices = ability.aims[0].choices(Knowledge(rules, 0)) if ability.aims else ()
    return bool(choices) and 0 not in choices


class Limits(NamedTuple):
    """What the facts ask of a deal."""

    allowed: tuple[int, ...]
    """The roles that each seat may hold."""
    exits: tuple[int, ...]
    guarded: frozenset[int]
    """The numbers of exits after which a protector was alive."""
    ending: int
    """0 while the game goes on, 1 if the hidden side has won and -1 if it has lost."""
    went_on: frozenset[int] = frozenset()
    """The numbers of exits after which nobody had won."""
    doubles: frozenset[int] = frozenset()
    """The numbers of exits before a night with two victims: an attacker was alive, and one was no killer."""


def is_counted(rules: Rules) -> bool:
    """Whether the functions here apply: `killers` is declared, and the cast keeps its promise."""
    return Deck.of(rules).counted


def held(hand: Hand, roles: int) -> int:
    """How many of these roles are in the hand."""
    return sum([count for index, count in enumerate(hand) if roles >> index & 1])


def limits_of(facts: HardFacts) -> Limits:
    """What a seat's facts ask of a deal, in a game that `is_counted`."""
    rules = facts.rules
    deck = Deck.of(rules)
    allowed = [deck.every] * len(rules.seats)
    for (name, seat), word in facts.facts.items():
        if seat is not None and name in ("role", "side"):
            allowed[seat] &= (deck.role if name == "role" else deck.side)[word]
    for word, seats in facts.findings:
        if len(seats) == 1 and not rules.finding[word].mark:
            allowed[seats[0]] &= deck.finding[word]
    guarded, doubles = set[int](), set[int]()
    for _, earlier, victims, saved, attacked in facts.nights:
        if not victims and deck.protectors:
            guarded.add(earlier)
            if saved is not None:
                allowed[saved] &= ~deck.killers
            if attacked is not None:
                allowed[attacked] &= ~deck.never_self["help"]
        elif len(victims) == 1:
            allowed[victims[0]] &= ~deck.killers
        elif len(victims) == 2:
            doubles.add(earlier)
            if attacked in victims:
                # Whoever made one of the two attacks knows that the other victim fell to the other.
                is_killer = deck.role.get(facts.role, 0) & deck.killers
                other = victims[1 - victims.index(attacked)]
                allowed[other] &= ~(deck.never_self["harm"] & deck.attackers if is_killer else deck.killers)
    ending = (1 if is_hidden(rules, facts.winners[0]) else -1) if facts.winners else 0
    judged = facts.exits and not ending and not deck.last_moves
    went_on = facts.went_on | {len(facts.exits)} if judged else facts.went_on
    return Limits(tuple(allowed), facts.exits, frozenset(guarded), ending, went_on, frozenset(doubles))


class _Tally:
    """For each state in the order of dealing: every role that can go to the next place, the state that
    follows, and the number of ways to finish. Its limits are by place, not by seat."""

    def __init__(self, deck: Deck, limits: Limits) -> None:
        self.deck, self.limits = deck, limits
        self.start: _State = deck.hand, False
        self.ways: dict[_State, list[tuple[int, _State, int]]] = {}
        self.total = self._count(0, self.start)
        self.by_place: list[list[int]] = []
        """How many of the deals give each role to each place."""
        reached = {self.start: 1} if self.total else {}
        for _ in limits.allowed:
            following: Counter[_State] = Counter()
            self.by_place.append([0] * len(deck.roles))
            for state, before in reached.items():
                for role, rest, after in self.ways[state]:
                    following[rest] += before
                    self.by_place[-1][role] += before * after
            reached = following

    def _count(self, place: int, state: _State) -> int:
        (hand, no_killer), limits, killers = state, self.limits, self.deck.killers
        if place <= len(limits.exits) and not self._fits(place, hand):
            return 0
        if place == len(limits.allowed):
            return 1
        if state not in self.ways:
            self.ways[state] = []
            allowed = limits.allowed[place] & ~(killers if no_killer else 0)
            for role, left in enumerate(hand):
                if left and allowed >> role & 1:
                    first_of_two = place in limits.doubles and bool(killers >> role & 1)
                    rest = (*hand[:role], left - 1, *hand[role + 1 :]), first_of_two
                    if ways := self._count(place + 1, rest):
                        self.ways[state].append((role, rest, ways))
        return sum(way[2] for way in self.ways[state])

    def _fits(self, exits: int, living: Hand) -> bool:
        deck, limits = self.deck, self.limits
        if exits in limits.guarded and not held(living, deck.protectors):
            return False
        if exits in limits.doubles and not held(living, deck.attackers):
            return False
        killers = held(living, deck.killers)
        if limits.ending and exits == len(limits.exits):
            return (killers > 0) == (limits.ending > 0)
        return exits not in limits.went_on or 0 < 2 * killers < sum(living)


_tally = lru_cache(maxsize=4096)(_Tally)


def _count(known: View | HardFacts) -> tuple[_Tally, list[int]]:
    """The tally, and the seat at each of its places."""
    facts = known if isinstance(known, HardFacts) else HardFacts.of(known)
    deck = Deck.of(facts.rules)
    if not deck.counted:
        raise SetupError(
            f"deals cannot be counted in this game of {facts.rules.id}: it takes a ruleset that declares its"
            " killers, with its own roles, and at most one other player who saves or kills at night"
        )
    limits = limits_of(facts)
    # Sorted, so that tables which differ only in who sits where share one tally.
    order = [*limits.exits, *sorted(facts.living, key=limits.allowed.__getitem__)]
    allowed = tuple([limits.allowed[seat] for seat in order])
    return _tally(deck, limits._replace(allowed=allowed, exits=tuple(range(len(limits.exits))))), order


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
    deal, state = [""] * len(order), tally.start
    for seat in order:
        ways = tally.ways[state]
        role, state, _ = rng.choices(ways, [way[2] for way in ways])[0]
        deal[seat] = tally.deck.roles[role]
    return tuple(deal)


def fitting_deals(view: View | HardFacts) -> Iterator[tuple[str, ...]]:
    """Every fitting deal. A large table has very many: see `count_deals`."""
    tally, order = _count(view)
    deal = [""] * len(order)

    def complete(place: int, state: _State) -> Iterator[tuple[str, ...]]:
        if place == len(order):
            yield tuple(deal)
            return
        for role, rest, _ in tally.ways[state]:
            deal[order[place]] = tally.deck.roles[role]
            yield from complete(place + 1, rest)

    return complete(0, tally.start) if tally.total else iter(())
