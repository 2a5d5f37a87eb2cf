"""From a notebook to each player's chance of being on a hidden side, by adding up log odds."""

from collections import Counter
from math import copysign, exp
from operator import mul

from ...rules.analysis.suspicion import guilt, is_hidden
from .notebook import Notebook
from .traits import Traits

CAUGHT_LYING = 3.5


def certainties(notes: Notebook) -> dict[int, float]:
    """Those whose guilt (1) or innocence (0) is known."""
    rules, guilty = notes.rules, guilt(notes.rules)
    found = {seat: guilty[word] for seat, word in (notes.implied | notes.findings).items()}
    by_role = {seat: side for seat, role in notes.roles.items() if (side := rules.role[role].side)}
    sides = {seat: float(is_hidden(rules, side)) for seat, side in (by_role | notes.sides).items()}
    return {seat: chance for seat, chance in found.items() if chance in (0, 1)} | sides


def hidden_left(notes: Notebook, sure: dict[int, float]) -> float:
    """About how many hidden players are still to be found."""
    rules = notes.rules
    # A role without a side of its own got one by lot.
    by_lot = sum(not rules.role[role].side for role in notes.roles.values())
    return max(0.7, Traits.of(rules).hidden_seats + by_lot / 2 + notes.inferred.converts - sum(sure.values()))


def weigh(notes: Notebook) -> list[float]:
    if notes.weighed is None:
        notes.weighed = _weigh(notes)
    return notes.weighed


def _weigh(notes: Notebook) -> list[float]:
    rules, traits, guilty = notes.rules, Traits.of(notes.rules), guilt(notes.rules)
    sure = certainties(notes)
    odds = [-1.5 * (seat in notes.killed) for seat in rules.seats]
    for seat, word in notes.findings.items():
        odds[seat] += traits.force[word]
    for seat, word in notes.unsigned.items():
        odds[seat] += 0.8 * traits.force[word]
    for seats, word in notes.leads:
        for seat in seats:
            odds[seat] += 2 * (guilty[word] - 0.5)
    weigh_claims(notes, traits, odds)
    for (speaker, subject), word in notes.reports.items():
        if subject in sure and abs(guilty[word] - sure[subject]) > 0.8:
            odds[speaker] += CAUGHT_LYING
    sure = dict.fromkeys(notes.absent, 0.0) | sure
    unknown = [seat for seat in rules.seats if seat not in sure]
    left = hidden_left(notes, sure)
    groups = [(unknown, left)]
    if notes.inferred.tally:
        seats, hidden = notes.inferred.tally
        among = max(0.01, hidden - sum(sure.get(seat, 0) for seat in seats))
        rest = [seat for seat in unknown if seat not in seats]
        groups = [([seat for seat in unknown if seat in seats], among), (rest, max(0.7, left - among))]
    first = sure | _chances_in(groups, odds)
    for (speaker, subject), word in notes.reports.items():
        placed = notes.claims.get(speaker) in traits.informers or speaker in notes.inferred.witnesses
        trust = (1 - first[speaker]) * (1 if placed else 0.15)
        odds[subject] += trust * traits.force[word]
    # Attacking the innocent is suspect. It is measured from the average, so that to speak first is not.
    usual = min(1, left / max(1, len(unknown)))
    wrong = [0.3 * (usual - first[seat]) for seat in rules.seats]
    for seat in unknown:
        odds[seat] += sum(map(mul, notes.attacks[seat], wrong))
    for speaker, subject in notes.defences:
        odds[speaker] += 0.6 * (first[subject] - usual) * (speaker != subject)
    chances = sure | _chances_in(groups, odds)
    return [chances[seat] for seat in rules.seats]


def weigh_claims(notes: Notebook, traits: Traits, odds: list[float]) -> None:
    claimed = Counter(role for seat, role in notes.claims.items() if seat not in notes.roles)
    taken = Counter(notes.roles.values())
    for seat, role in notes.claims.items():
        free = traits.dealt[role] - taken[role]
        if role in traits.hidden:
            odds[seat] += 2
        elif not notes.rules.role[role].side:
            continue
        elif free <= 0:
            odds[seat] += CAUGHT_LYING
        elif claimed[role] > free:
            odds[seat] += 1 / free
        else:
            odds[seat] -= 1.3 * traits.weight.get(role, 0)
    for seat in notes.turncoats:
        odds[seat] += 0.8


def _chances_in(groups: list[tuple[list[int], float]], odds: list[float]) -> dict[int, float]:
    return {
        seat: chance for seats, total in groups for seat, chance in chances_of(odds, seats, total).items()
    }


def chances_of(odds: list[float], seats: list[int], total: float) -> dict[int, float]:
    """Shift the odds until the chances add up to about the number still to be found."""
    if not seats:
        return {}
    total = min(total, len(seats) - 0.3)
    ratios = [exp(odds[seat]) if -8 < odds[seat] < 8 else exp(copysign(8, odds[seat])) for seat in seats]
    scale = total / (len(seats) - total) * len(seats) / sum(ratios)
    chances = [scale * ratio / (1 + scale * ratio) for ratio in ratios]
    for _ in range(8):
        found = sum(chances)
        if abs(total - found) < 0.005:
            break
        scale *= exp(max(-2, min(2, (total - found) / (found - sum(map(mul, chances, chances))))))
        chances = [scale * ratio / (1 + scale * ratio) for ratio in ratios]
    return dict(zip(seats, chances, strict=True))
