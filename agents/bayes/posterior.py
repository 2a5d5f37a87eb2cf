"""The deals that fit the hard facts, weighed by the cues: all in a small game, a sample in a large."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb, log

import numpy as np
from numpy.typing import NDArray

from ...rules import Rules
from ...rules.analysis.baseline import Doubt, baseline, doubt_of
from ...rules.analysis.deals import Deck, Limits, count_deals, fitting_deals, is_counted, limits_of
from ...rules.analysis.facts import HardFacts
from .hearsay import Cue
from .kinds import HIDDEN, KINDS, Kinds, is_classic
from .likelihoods import Floats, likelihood, side_terms

MOST_DEALS = 3000
SAMPLES = 1024


class AllDeals:
    """Every deal of a small game, and what is worth keeping about them from game to game."""

    def __init__(self, rules: Rules) -> None:
        self.deck, kinds = Deck.of(rules), Kinds.of(rules).of_role
        deals = list(fitting_deals(HardFacts(rules, 0)))
        self.bits = np.array([[self.deck.role[role] for role in deal] for deal in deals])
        self.kinds = np.array([[kinds[role] for role in deal] for deal in deals])
        self.hidden = (self.kinds == HIDDEN).astype(np.float64)
        self.weights: dict[str, dict[Cue, Floats]] = {}
        self.fitting = lru_cache(maxsize=4096)(self._fitting)

    @staticmethod
    def of(rules: Rules) -> AllDeals | None:
        if AllDeals not in rules.cache:
            small = is_classic(rules) and 0 < count_deals(HardFacts(rules, 0)) <= MOST_DEALS
            rules.cache[AllDeals] = AllDeals(rules) if small else None
        return rules.cache[AllDeals]

    def _fitting(self, limits: Limits) -> NDArray[np.intp]:
        found = np.flatnonzero((self.bits & limits.allowed).all(axis=1))
        living = np.ones(len(limits.allowed))
        for gone in range(len(limits.exits) + 1):
            if gone:
                living[limits.exits[gone - 1]] = 0
            if gone in limits.went_on:
                hidden = self.hidden[found] @ living
                found = found[(hidden > 0) & (2 * hidden < len(living) - gone)]
            if gone in limits.guarded:
                found = found[(self.bits[found] & self.deck.protectors) @ living > 0]
        return found


class Exact:
    kinds = len(KINDS)

    def __init__(self, rules: Rules, deals: AllDeals, trust: str) -> None:
        self.table, self.deals, self.trust = rules.id, deals, trust
        self._weights = deals.weights.setdefault(trust, {})
        self._total = np.zeros(len(deals.kinds))

    def add(self, cues: Sequence[Cue]) -> None:
        for cue in cues:
            weights = self._weights.get(cue)
            if weights is None:
                what, actor, target = cue
                table, kinds = likelihood(self.table, self.kinds, self.trust, what), self.deals.kinds
                weights = self._weights[cue] = table[kinds[:, actor], kinds[:, target]]
            self._total += weights

    def chances(self, facts: HardFacts) -> list[float]:
        fitting = self.deals.fitting(limits_of(facts))
        if not len(fitting):
            return baseline(facts)
        total = self._total[fitting]
        weights = np.exp(total - total.max())
        return (weights @ self.deals.hidden[fitting] / weights.sum()).tolist()


class Sampled:
    """Weighs sides alone. A cue ties two players, so a deal's log weight is quadratic in who is hidden."""

    kinds = 2

    def __init__(self, rules: Rules, trust: str, table: str = "") -> None:
        usual = "classic" if is_classic(rules) else "werewolf" if is_counted(rules) else "large"
        self.table, self.trust = table or usual, trust
        seats = len(rules.seats)
        self._single, self._pair = np.zeros(seats), np.zeros((seats, seats))
        self._counted = is_classic(rules)
        self._recruits = any(ability.purpose == "recruit" for ability in rules.ability.values())

    def add(self, cues: Sequence[Cue]) -> None:
        for what, actor, target in cues:
            by_actor, by_target, by_both = side_terms(self.table, self.trust, what)
            if actor == target:
                self._single[actor] += by_actor + by_target + by_both
            else:
                self._single[actor] += by_actor
                self._single[target] += by_target
                self._pair[actor, target] += by_both
                self._pair[target, actor] += by_both

    def chances(self, facts: HardFacts) -> list[float]:
        doubt = doubt_of(facts)
        seats = doubt.unknown + doubt.loose
        if not (doubt.hidden or doubt.loose):
            return baseline(facts)
        chances = np.array([doubt.sure.get(seat, 0.0) for seat in facts.rules.seats])
        single = (self._single + self._pair @ chances)[seats]
        single += [log(doubt.odds.get(seat, 1)) for seat in seats]
        pair = self._pair[np.ix_(seats, seats)]
        odds = _proposal(single, pair, len(doubt.unknown), doubt.hidden)
        drawn = (_lots(len(seats)) < odds).astype(np.float64)
        total = drawn @ (single - odds) + 0.5 * np.einsum("ij,ij->i", drawn @ pair, drawn)
        weights = np.exp(total - total.max()) * self._fit(facts, doubt, seats, drawn)
        if not weights.any():
            return baseline(facts)
        # A sample proves nothing, so it never gives a certainty.
        chances[seats] = np.clip(weights @ drawn / weights.sum(), 0.002, 0.998)
        return chances.tolist()

    def _fit(self, facts: HardFacts, doubt: Doubt, seats: list[int], drawn: Floats) -> Floats:
        """The prior weight of each draw, by its number of hidden players and by the leads."""
        unknown = len(doubt.unknown)
        by_count = np.zeros(unknown + 2)
        by_count[doubt.hidden] = 1 / comb(unknown, doubt.hidden)
        if self._recruits and facts.period > 1 and doubt.hidden < unknown:
            by_count[doubt.hidden + 1] = 0.3 / comb(unknown, doubt.hidden + 1)
        weights = by_count[(drawn[:, :unknown] @ np.ones(unknown)).astype(np.intp)]
        for lead in doubt.leads:
            weights *= drawn @ np.array([float(seat in lead) for seat in seats]) > 0
        if self._counted and facts.exits and not facts.winners:
            known = sum(doubt.sure.get(seat, 0) for seat in facts.living)
            living = known + drawn @ np.array([float(seat in facts.living) for seat in seats])
            weights *= 2 * living < len(facts.living)
        return weights


def posterior(rules: Rules, trust: str) -> Exact | Sampled:
    deals = AllDeals.of(rules)
    return Exact(rules, deals, trust) if deals else Sampled(rules, trust)


@cache
def _lots(seats: int) -> Floats:
    """The same lots every time, so that beliefs differ by the evidence alone. Each column is stratified."""
    steps = (np.arange(SAMPLES) + 0.5) / SAMPLES
    lots = np.tile(np.log(steps / (1 - steps))[:, None], seats)
    return np.random.default_rng(0).permuted(lots, axis=0)


def _proposal(single: Floats, pair: Floats, counted: int, hidden: int) -> Floats:
    """Log odds for drawing each seat by itself: a mean field, held loose enough to reach rival stories."""
    wanted = min(counted - 0.3, max(0.3, hidden))
    chances, odds, shift = np.full(len(single), 0.3), single, np.zeros(len(single))
    for _ in range(6):
        field = single + pair @ chances
        odds = np.clip(0.7 * (field - field.mean()) + shift, -3.5, 3.5)
        fresh = 1 / (1 + np.exp(-odds))
        chances = (chances + fresh) / 2
        if counted:
            shift[:counted] += 4 * (wanted - fresh[:counted].sum()) / counted
    return odds
