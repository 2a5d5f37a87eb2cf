"""Each player's chance of being on a hidden side by the hard facts alone: the zero of the scores."""

from itertools import combinations
from math import comb
from typing import NamedTuple

from ..core.events import ABSENT
from ..core.knowledge import View
from .deals import hidden_chances, is_counted
from .facts import HardFacts
from .suspicion import guilt, is_hidden

_MOST_LEADS = 6


class Doubt(NamedTuple):
    """The hard facts about sides alone, for a game whose deals are not counted."""

    sure: dict[int, float]
    """1 for those known to be on a hidden side, 0 for those known not to be."""
    loose: list[int]
    """Seats outside the cast's sides, such as Travellers, each of which is hidden with an even chance."""
    unknown: list[int]
    hidden: int
    """How many of the `unknown` are taken to be on a hidden side."""
    leads: list[frozenset[int]]
    """Sets of the `unknown` with at least one hidden player in each."""
    odds: dict[int, float]
    """The factor by which results that prove nothing change a seat's odds."""


def baseline(known: View | HardFacts) -> list[float]:
    """By seat. It is 0 or 1 just for those whose side is known; exact where `is_counted`, else estimated."""
    facts = known if isinstance(known, HardFacts) else HardFacts.of(known)
    exact = hidden_chances(facts) if is_counted(facts.rules) else None
    return exact or _estimate(doubt_of(facts), len(facts.rules.seats))


def doubt_of(facts: HardFacts) -> Doubt:
    """What a seat's hard facts say about sides."""
    rules, guilty = facts.rules, guilt(facts.rules)
    dealt = sum(is_hidden(rules, rules.role[role].side) for role in rules.cast)
    prior = min(0.9, max(0.1, dealt / len(rules.cast)))
    sure: dict[int, float] = {}
    odds: dict[int, float] = {}
    for word, seats in facts.findings:
        chance = guilty[word]
        if len(seats) == 1 and chance in (0, 1):
            sure[seats[0]] = chance
        elif len(seats) == 1:
            odds[seats[0]] = chance / (1 - chance) * (1 - prior) / prior
    sideless = {s for s in rules.seats if facts.role_of(s) and not rules.role[facts.role_of(s)].side}
    for seat in rules.seats:
        role = facts.role_of(seat)
        if side := facts.side_of(seat) or (role and rules.role[role].side):
            sure[seat] = float(is_hidden(rules, side))
        elif facts.status[seat] == ABSENT:
            sure[seat] = 0.0
    unknown = [seat for seat in rules.seats if seat not in sure and seat not in sideless]
    groups: list[tuple[int, ...]] = [
        seats for word, seats in facts.findings if len(seats) > 1 and guilty[word] == 1
    ]
    # The game goes on, so a hidden player is in play.
    groups.append(tuple(seat for seat in facts.living if seat not in sideless))
    leads = [
        frozenset(seats).intersection(unknown)
        for seats in groups
        if not any(sure.get(seat, seat in sideless) for seat in seats)
    ]
    leads = [lead for lead in dict.fromkeys(leads) if lead][-_MOST_LEADS:]
    left = dealt - sum(chance == 1 for seat, chance in sure.items() if seat not in sideless)
    hidden = min(len(unknown), max(0, left))
    # Players can change sides, so the cast's number is raised until it fits the facts.
    while not _count(len(unknown), hidden, leads)[0]:
        hidden += 1
    return Doubt(sure, sorted(sideless - sure.keys()), unknown, hidden, leads, odds)


def _count(seats: int, hidden: int, leads: list[frozenset[int]]) -> tuple[int, int, dict[int, int]]:
    """By inclusion and exclusion: the sets that meet every lead, those of them that hold a given seat
    outside the leads, and how many fewer hold each seat inside."""
    total = holding = 0
    fewer: dict[int, int] = {}
    for size in range(len(leads) + 1):
        for missed in combinations(leads, size):
            barred = frozenset[int]().union(*missed)
            free, sign = seats - len(barred), (-1) ** size
            total += sign * comb(free, hidden)
            each = sign * comb(free - 1, hidden - 1) if free and hidden else 0
            holding += each
            for seat in barred:
                fewer[seat] = fewer.get(seat, 0) + each
    return total, holding, fewer


def _estimate(doubt: Doubt, seats: int) -> list[float]:
    total, holding, fewer = _count(len(doubt.unknown), doubt.hidden, doubt.leads)
    chances = {seat: (holding - fewer.get(seat, 0)) / total for seat in doubt.unknown}
    chances |= dict.fromkeys(doubt.loose, 0.5)
    for seat, factor in doubt.odds.items():
        if 0 < (chance := chances.get(seat, 0)) < 1:
            chances[seat] = chance * factor / (chance * factor + 1 - chance)
    chances |= doubt.sure
    return [chances[seat] for seat in range(seats)]
