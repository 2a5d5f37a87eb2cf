"""From a notebook to each player's chance of being on a hidden side, by adding up log odds."""

from itertools import compress
from operator import mul

from ...rules.analysis.suspicion import guilt, is_hidden
from ..heuristic.evidence import CAUGHT_LYING, chances_of, weigh_claims
from .notebook import Notebook
from .traits import Traits


def certainties(notes: Notebook) -> dict[int, float]:
    """Those whose guilt (1) or innocence (0) is known."""
    guilty = guilt(notes.rules)
    found = {seat: guilty[word] for seat, word in (notes.implied | notes.findings).items()}
    sides = {seat: float(is_hidden(notes.rules, side)) for seat, side in notes.sides.items()}
    return {seat: chance for seat, chance in found.items() if chance in (0, 1)} | sides


def weigh(notes: Notebook) -> list[float]:
    rules, traits, guilty = notes.rules, Traits.of(notes.rules), guilt(notes.rules)
    sure = certainties(notes)
    odds = [0.0] * len(rules.seats)
    for seat, word in notes.findings.items():
        odds[seat] += 4 * (guilty[word] - 0.4)
    for seats, word in notes.leads:
        for seat in seats:
            odds[seat] += 2 * (guilty[word] - 0.5)
    weigh_claims(notes, traits, odds)
    for (speaker, subject), word in notes.reports.items():
        if subject in sure and abs(guilty[word] - sure[subject]) > 0.8:
            odds[speaker] += CAUGHT_LYING
    sure = dict.fromkeys(notes.absent, 0.0) | sure
    unknown = [seat for seat in rules.seats if seat not in sure]
    # A role without a side of its own got one by lot.
    by_lot = sum(not rules.role[role].side for role in notes.roles.values())
    left = max(0.7, traits.hidden_seats + by_lot / 2 - sum(sure.values()))
    first = chances_of(odds, unknown, left) | sure
    for (speaker, subject), word in notes.reports.items():
        trust = (1 - first[speaker]) * (1 if notes.claims.get(speaker) in traits.informers else 0.15)
        odds[subject] += trust * (4 * guilty[word] - 1.6)
    # Attacking the innocent is suspect, and so, a little, is being attacked by them.
    wrong = [0.3 * (0.3 - first[seat]) for seat in rules.seats]
    telling = [0.08 * (0.6 - first[seat]) for seat in rules.seats]
    for seat in unknown:
        odds[seat] += sum(map(mul, notes.attacks[seat], wrong)) + sum(
            compress(telling, [row[seat] for row in notes.attacks])
        )
    for speaker, subject in notes.defences:
        odds[speaker] += 0.6 * (first[subject] - 0.3) * (speaker != subject)
    chances = chances_of(odds, unknown, left) | sure
    return [chances[seat] for seat in rules.seats]
