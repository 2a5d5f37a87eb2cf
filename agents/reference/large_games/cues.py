"""What the listener hears of each player, as numbers that mean the same in every game."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from ....rules import Event, Rules
from ....rules.core.events import ALIVE, DAY, JAILED
from ...heuristic.evidence import certainties, weigh
from ...heuristic.notebook import Notebook
from ...heuristic.traits import Traits

Floats = NDArray[np.float64]
CUES = (
    "constant", "average", "rules of thumb", "days",
    "attacks the trusted", "attacked by the trusted", "attacked by the killed", "votes with the suspect",
    "votes alone", "defends the suspect", "defended by the trusted",
    "claims to inform", "claims a power", "claims no power", "contested", "turncoat",
    "own result", "reported by the trusted", "unsigned report", "back from jail",
)  # fmt: skip


class Minutes(Notebook):
    """A notebook that also keeps who is in play, and each day's open votes."""

    def __init__(self, rules: Rules, *, public_only: bool = False) -> None:
        super().__init__(rules, public_only=public_only)
        self.status = dict.fromkeys(rules.seats, ALIVE)
        self.freed: set[int] = set()
        self.ballots: list[dict[int, int]] = [{}]
        """For each day, against whom each player last voted."""

    def _note(self, event: Event) -> None:
        super()._note(event)
        if event.kind == "status":
            self.freed.update(event.targets if self.status[event.target] == JAILED else ())
            self.status[event.target] = event.word
        elif event.kind == "period" and event.word == DAY and self.ballots[-1]:
            self.ballots.append({})
        elif event.kind == "ballot" and event.public and self.rules.ability[event.word].votes_against:
            assert event.actor is not None
            self.ballots[-1].update((event.actor, target) for target in event.targets)


def in_doubt(notes: Minutes) -> list[int]:
    """The players in play whose side the hard facts leave open."""
    sure = certainties(notes)
    return [seat for seat, status in notes.status.items() if status == ALIVE and seat not in sure]


def cues(notes: Minutes, seats: list[int]) -> Floats:
    """A row for each of these seats. Who is trusted or suspect is judged by the rules of thumb."""
    traits, size = Traits.of(notes.rules), len(notes.rules.seats)
    first = np.array(weigh(notes))
    average = first[seats].mean()
    suspect, trusted = first - average, 1 - first
    attacks, defences = np.array(notes.attacks, np.float64), np.zeros((size, size))
    for (speaker, subject), times in notes.defences.items():
        defences[speaker, subject] = min(2, times) * (speaker != subject)
    reported = np.zeros(size)
    for (speaker, subject), word in notes.reports.items():
        reported[subject] += trusted[speaker] ** 2 * traits.force[word]
    company, alone = _voting(notes, suspect)
    claims = [notes.claims.get(seat, "") for seat in range(size)]
    taken = Counter(notes.roles.get(seat) or claims[seat] for seat in range(size))
    power = np.array([traits.weight.get(role, -1) for role in claims])
    columns = (
        np.ones(size), np.full(size, _log_odds(average)), _log_odds(first), np.full(size, notes.nights / 5),
        -attacks @ suspect, trusted @ attacks / len(seats), attacks[list(notes.killed)].sum(axis=0) / 3,
        company, alone, defences @ suspect, np.minimum(2, trusted @ defences),
        power == 1, (power > 0) & (power < 1), power == 0,
        [bool(role) and taken[role] > traits.dealt[role] for role in claims],
        [seat in notes.turncoats for seat in range(size)],
        [traits.force.get(notes.findings.get(seat, ""), 0) for seat in range(size)], reported,
        [traits.force.get(notes.unsigned.get(seat, ""), 0) for seat in range(size)],
        [seat in notes.freed for seat in range(size)],
    )  # fmt: skip
    return np.array(columns, np.float64).T[seats]


def _voting(notes: Minutes, suspect: Floats) -> tuple[Floats, Floats]:
    """Summed over the days: how suspect each player's fellow voters are, and whether it left the majority."""
    company, alone = np.zeros(len(suspect)), np.zeros(len(suspect))
    for ballots in filter(None, notes.ballots):
        voters, targets = np.array(list(ballots.items())).T
        sizes = np.bincount(targets)
        others = np.bincount(targets, suspect[voters])[targets] - suspect[voters]
        company[voters] += others / sizes[targets]
        alone[voters] += sizes[targets] < sizes.max()
    return company, alone / max(1, len(notes.ballots)) ** 0.5


def _log_odds(chances: Floats | np.float64) -> Floats:
    return np.log((chances + 0.01) / (1.01 - chances))
