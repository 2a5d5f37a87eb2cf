"""What the listener has heard of each player, as numbers that mean the same in every game."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....rules.analysis.suspicion import guilt
from ....rules.core.events import ALIVE, JAILED
from ...heuristic.evidence import certainties, hidden_left, weigh
from ...heuristic.traits import Traits
from .minutes import DEEDS, Minutes

Floats = NDArray[np.floating[Any]]
TIES = (*DEEDS, "report guilty", "report innocent", "claim the same")
LIES = ("claim of a taken role", "turncoat", "disproved report", "too many reports")
FACTS = (
    *LIES, "in doubt", "in play", "known hidden", "known innocent", "killed", "jailed", "freed",
    "side by lot", "claims to inform", "claims a power", "claims no power", "contested",
    "claimed when pressed", "nights since its claim", "witness", "own result", "leads", "unsigned report",
    "counted by the host", "nights", "share in play", "share heard today", "hidden left",
)  # fmt: skip
_PLACE = {fact: place for place, fact in enumerate(FACTS)}
IN_DOUBT, IN_PLAY, _LEFT = _PLACE["in doubt"], _PLACE["in play"], _PLACE["hidden left"]
_STANDINGS = [_PLACE[fact] for fact in ("known hidden", "known innocent", "killed")]
SIZE = len(FACTS) + 4 + 2 * len(TIES) * (2 + len(_STANDINGS))
"""How many cues a player has. The first are the `LIES`."""


class Heard(NamedTuple):
    """One seat's notes as arrays. Those of many moments may be stacked along a first axis."""

    facts: Floats
    """By player and fact."""
    ties: Floats
    """By tie, by whom and to whom."""
    thumb: Floats
    """Each player's chance of being hidden, by the rules of thumb."""


def heard_in(notes: Minutes) -> Heard:
    traits, size, sure = Traits.of(notes.rules), len(notes.status), certainties(notes)
    facts, ties = np.zeros((size, len(FACTS)), np.float32), np.zeros((len(TIES), size, size), np.float32)
    ties[: len(DEEDS)] = notes.deeds
    cells = [*_standing(notes, sure), *_claims(notes, ties[-1]), *_results(notes, sure)]
    for fact, seat, value in cells:
        facts[seat, _PLACE[fact]] += value
    for (speaker, subject), word in notes.reports.items():
        force, placed = traits.force[word], notes.claims.get(speaker) in traits.informers
        # From one who could have no result, a report is a mere opinion.
        if placed or speaker in notes.inferred.witnesses:
            ties[-2 - (force > 0), speaker, subject] = abs(force) / 2
        else:
            ties[TIES.index("accuse" if force > 0 else "defend"), speaker, subject] += abs(force) / 2
    # The seat's own words tell it nothing.
    ties[:, notes.seat] = 0
    living = notes.status.count(ALIVE)
    talk = len(notes.heard_today) / max(1, living)
    facts[:, -4:] = min(2, notes.nights / 5), living / size, min(1, talk), hidden_left(notes, sure) / size
    facts[:, IN_DOUBT] = [seat not in sure and seat not in notes.absent for seat in range(size)]
    facts[:, IN_PLAY] = [status == ALIVE for status in notes.status]
    return Heard(facts, ties, np.array(weigh(notes), np.float32))


Cells = list[tuple[str, int, float]]
"""Facts, each with its player and its value."""


def _standing(notes: Minutes, sure: dict[int, float]) -> Cells:
    return [
        *(("known hidden" if hidden else "known innocent", seat, 1) for seat, hidden in sure.items()),
        *(("killed", seat, 1) for seat in notes.killed),
        *(("jailed", seat, 1) for seat, status in enumerate(notes.status) if status == JAILED),
        *(("freed", seat, 1) for seat in notes.freed),
        *(("side by lot", seat, 1) for seat, role in notes.roles.items() if not notes.rules.role[role].side),
        *(("witness", seat, 1) for seat in notes.inferred.witnesses),
    ]


def _claims(notes: Minutes, rivals: Floats) -> Cells:
    traits, taken = Traits.of(notes.rules), Counter(notes.roles.values())
    cells: Cells = [("turncoat", seat, 1) for seat in notes.turncoats]
    claimants: dict[str, list[int]] = {}
    for seat, role in notes.claims.items():
        if seat not in notes.roles and role in traits.weight:
            claimants.setdefault(role, []).append(seat)
    for role, seats in claimants.items():
        free, weight = traits.dealt[role] - taken[role], traits.weight[role]
        kind = "claims to inform" if weight == 1 else "claims a power" if weight else "claims no power"
        for seat in seats:
            cells.append((kind, seat, 1))
            cells.append(("claimed when pressed", seat, seat in notes.pressed))
            cells.append(
                ("nights since its claim", seat, weight * min(3, notes.nights - notes.claimed_on[seat]))
            )
            if free <= 0:
                cells.append(("claim of a taken role", seat, 1))
            elif len(seats) > free:
                # Who claimed first is no cue: the bots' liars mostly do, so a counterclaim would pay.
                cells.append(("contested", seat, 1 / free))
                rivals[seat, [other for other in seats if other != seat]] = 1 / free
    return cells


def _results(notes: Minutes, sure: dict[int, float]) -> Cells:
    force, guilty = Traits.of(notes.rules).force, guilt(notes.rules)
    told = Counter(speaker for speaker, _ in notes.reports)
    disproved = {
        speaker
        for (speaker, subject), word in notes.reports.items()
        if subject in sure and abs(guilty[word] - sure[subject]) > 0.8
    }
    counted, hidden = notes.inferred.tally or ((), 0)
    return [
        *(("disproved report", seat, 1) for seat in disproved),
        *(("too many reports", seat, 1) for seat, count in told.items() if count > 2 * notes.nights),
        *(("own result", seat, force[word]) for seat, word in notes.findings.items()),
        *(("unsigned report", seat, force[word]) for seat, word in notes.unsigned.items()),
        *(("leads", seat, guilty[word] - 0.5) for seats, word in notes.leads for seat in seats),
        *(("counted by the host", seat, 0.5 + hidden / len(counted)) for seat in counted),
    ]


def cues(heard: Heard, chances: Floats) -> Floats:
    """A row for each player: the facts, and its ties weighed by how the other party now stands."""
    facts, ties, chance = heard.facts, heard.ties, chances[..., None]
    doubt = facts[..., IN_DOUBT, None]
    among = doubt * facts[..., IN_PLAY, None]
    average = _total(among * chance) / (_total(among) + 0.01)
    excess = 10 * (_total(doubt * chance) / chances.shape[-1] - facts[..., _LEFT, None])
    standing = np.concatenate([np.ones_like(chance), 2 * (chance - average), facts[..., _STANDINGS]], -1)
    both_ways = np.concatenate([ties, ties.swapaxes(-1, -2)], -3) @ standing[..., None, :, :]
    by_player = np.arcsinh(both_ways).swapaxes(-2, -3).reshape(*chances.shape, -1)
    beliefs = log_odds(chance), log_odds(heard.thumb[..., None]), log_odds(average) + 0 * chance, excess
    return np.concatenate([facts, *beliefs, by_player], -1)


def log_odds(chances: Floats) -> Floats:
    return np.log((chances + 0.01) / (1.01 - chances))


def _total(column: Floats) -> Floats:
    return column.sum(axis=-2, keepdims=True)
