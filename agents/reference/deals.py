"""Every deal of a small game as an array, and the hard logic that rules deals out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import factorial, prod

import numpy as np
from numpy.typing import NDArray

from ...rules import Event, Rules
from ...rules.analysis.suspicion import is_hidden
from ...rules.core.dealing import ACQUAINTED
from ...rules.core.declarations import INFORMED, Role

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

PLAIN, KILLER, INFORMER, PROTECTOR, HELPER = range(5)
KINDS = ("plain", "killer", "informer", "protector", "helper")
"""Roles are weighed by kind. A helper, such as the Possessed, wins with the killers but is not one."""
HIDDEN = (KILLER, HELPER)
POWERS = (INFORMER, PROTECTOR)
MOST_DEALS = 5000
_ROLES = {
    "finnish": {"mafia", "angel", "sheriff", "villager"},
    "plain": {"mafia", "doctor", "villager"},
    "mini": {"mafia", "detective", "villager"},
    "werewolf": {"werewolf", "villager", "seer", "doctor", "witch", "hunter", "possessed"},
}
RULESETS = tuple(_ROLES)


def covers(rules: Rules) -> bool:
    """Whether `reference` weighs every deal of these rules, with a model that was fitted to them."""
    if covers not in rules.cache:
        ours = not rules.paths and set(rules.cast) <= _ROLES.get(rules.id, set())
        dealt = Counter(kind_of(rules, rules.role[role]) for role in rules.cast)
        size = factorial(len(rules.cast)) // prod(map(factorial, dealt.values()))
        simple = dealt[INFORMER] <= 1 and dealt[PROTECTOR] <= 1 and dealt[KILLER] > 0
        rules.cache[covers] = ours and simple and size <= MOST_DEALS and len(rules.cast) <= 12
    return rules.cache[covers]


def kind_of(rules: Rules, role: Role) -> int:
    purposes = {ability.purpose for ability in role.abilities}
    if is_hidden(rules, role.side):
        return KILLER if "harm" in purposes or ACQUAINTED in role.traits else HELPER
    if "inform" in purposes or INFORMED in role.traits:
        return INFORMER
    return PROTECTOR if "help" in purposes else PLAIN


class Deals:
    """The ways to share out the kinds of a cast: a row a deal, and a column a seat."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.dealt = rules, Counter(rules.cast)
        self.kind = {role.id: kind_of(rules, role) for role in rules.roles}
        self.role = {self.kind[role]: role for role, _ in reversed(self.dealt.most_common())}
        """The commonest role of each kind in the cast."""
        self.cast = sorted(self.kind[role] for role in rules.cast)
        self.has_powers = len({*self.cast} - {*HIDDEN}) > 1
        """Without any, an honest player has only one role to claim, and the claim says nothing."""
        self.mass_claim = sum(self.dealt[r] == 1 and self.kind[r] not in HIDDEN for r in self.dealt) >= 3
        """With three roles of one holder each, all claim at once: it leaves the killers few to hide among."""
        self.informed = any(INFORMED in rules.role[role].traits for role in self.dealt)
        """Whether the informer is told who the killers are, and so has no checks to count."""
        self.killers = self.cast.count(KILLER)
        deals = _arrangements(self.cast, tuple(rules.seats), [PLAIN] * len(self.cast))
        self.kinds = np.array(sorted(deals, key=lambda deal: [kind in HIDDEN for kind in deal]))
        self.holds = [(self.kinds == kind).astype(np.float64) for kind in range(len(KINDS))]
        self.hidden = self.holds[KILLER] + self.holds[HELPER]
        self.teams: Floats = np.unique(self.hidden, axis=0)
        """The ways to seat the hidden side. The deals of each lie together, in this order."""
        self.everything: Mask = np.ones(len(self.kinds), np.bool_)
        self.fits = {word: self._fitting_kinds(word) for word in rules.finding}
        """For each finding, the kinds of which it can be true."""
        words = [word for word in rules.finding if word not in rules.role and word not in rules.side]
        self.innocent = words[0] if words else next(side.id for side in rules.sides if not side.hidden)
        """The finding for one who is no killer."""
        honest = [role for kind, role in sorted(self.role.items()) if kind in (PLAIN, PROTECTOR)]
        self.results = [self.role[KILLER], *(words or honest)]
        """The findings that an informer can get."""
        columns = self.kinds.T
        self.cells = [[actor * len(KINDS) + target for target in columns] for actor in columns]
        """For two seats, each deal's place in a table of the one's kind by the other's."""
        self._owners = {
            ability.id: role.id for role in rules.roles for ability in role.abilities if role.id in self.dealt
        }
        self._findings: dict[tuple[int, str], Mask] = {}

    @staticmethod
    def of(rules: Rules) -> Deals:
        if Deals not in rules.cache:
            rules.cache[Deals] = Deals(rules)
        return rules.cache[Deals]

    def _fitting_kinds(self, word: str) -> Mask:
        finding, fits = self.rules.finding[word], np.zeros(len(KINDS), np.bool_)
        for role in self.dealt:
            fits[self.kind[role]] |= finding.fits(role, self.rules.role[role].side)
        return fits

    def where(self, seat: int, word: str) -> Mask:
        """The deals in which a finding can be true of a seat."""
        if (seat, word) not in self._findings:
            self._findings[seat, word] = self.fits[word][self.kinds[:, seat]]
        return self._findings[seat, word]

    def proved_by(self, event: Event) -> Mask | None:
        """The deals that one event leaves possible, or None if it rules out none."""
        kind, word = event.kind, event.word
        if kind == "role":
            return self.kinds[:, event.targets[0]] == self.kind[word]
        if kind in ("side", "finding"):
            return self.where(event.targets[0], word)
        if kind == "move" and event.public and event.actor is not None and word in self._owners:
            return self.where(event.actor, self._owners[word])
        if kind == "status":
            implied = self.rules.cause[event.value].implies
        else:
            implied = getattr(self.rules.notice[word], "implies", "") if kind == "notice" else ""
        return self.where(event.targets[0], implied) if implied and event.targets else None

    def by_team(self, weights: Floats) -> Floats:
        """Each team's chance, for each row of the deals' weights."""
        teams = weights.reshape(-1, len(self.teams), len(self.kinds) // len(self.teams)).sum(axis=2)
        return teams / teams.sum(axis=1, keepdims=True)

    def count(self, kind: int, seats: Sequence[int]) -> Floats:
        """In each deal, how many of these seats are of one kind."""
        return self.holds[kind][:, list(seats)].sum(axis=1)

    def going_on(self, living: Sequence[int]) -> Mask:
        """The deals in which neither side has won."""
        killers = self.count(KILLER, living)
        return (killers > 0) & (2 * killers < len(living))

    def after_night(self, awake: Sequence[int], dead: Sequence[int]) -> Mask:
        """The killers strike an outsider every night, and only a protector can stop them."""
        if dead:
            return self.count(KILLER, dead) < len(dead)
        return self.count(PROTECTOR, awake) > 0


def narrow(possible: Mask, fact: Mask | None) -> Mask:
    """A fact that no deal fits, as after a move that the host has skipped, is left out."""
    if fact is None:
        return possible
    both = possible & fact
    return both if both.any() else possible


def _arrangements(cast: list[int], free: tuple[int, ...], deal: list[int]) -> Iterator[list[int]]:
    if not cast or cast[-1] == PLAIN:
        yield deal
        return
    kind, many = cast[-1], cast.count(cast[-1])
    for seats in combinations(free, many):
        dealt = [kind if seat in seats else held for seat, held in enumerate(deal)]
        yield from _arrangements(cast[:-many], tuple(seat for seat in free if seat not in seats), dealt)
