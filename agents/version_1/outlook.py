"""How one seat sees the table at one decision."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from ...rules import View
from ...rules.analysis.suspicion import guilt, is_hidden
from .evidence import weigh
from .notebook import Notebook
from .traits import Traits


class Outlook:
    """`suspicion` is the seat's own; `reputation` is what the table has reason to think."""

    def __init__(
        self, view: View, notes: Notebook, table_notes: Notebook, suspicion: Sequence[float], rng: Random
    ) -> None:
        self.view, self.notes, self.suspicion, self.rng = view, notes, suspicion, rng
        rules, me = view.rules, view.seat
        self.traits = traits = Traits.of(rules)
        self.hidden = is_hidden(rules, view.side)
        self.friends = {me, *view.allies}
        self.weight = [traits.weight.get(view.role_of(s) or notes.claims.get(s, ""), 0) for s in rules.seats]
        self.table_notes = table_notes
        self.claimed = table_notes.claims.get(me, "")
        self.reputation = reputation = weigh(table_notes) if self.hidden else suspicion
        self.whim = [0.06 * rng.random() for _ in rules.seats]
        self.urgency = min(0.5, 0.05 * max(0, view.period - notes.last_exit - 2))
        """Grows while nobody leaves, so that a careful table still ends its game."""
        self.exposers = [
            speaker
            for (speaker, subject), word in notes.reports.items()
            if subject in self.friends and speaker not in self.friends and guilt(rules)[word] > 0.5
        ]
        foe = [0.8 + 0.2 * self.danger(s) for s in rules.seats] if self.hidden else suspicion
        self.foe = [0.0 if s in self.friends else foe[s] for s in rules.seats]
        """Each player's chance of being against this seat. To a hidden side, more so the more dangerous."""
        backing = Counter(target for seat, target in notes.aims_today.items() if seat != me)
        base = (
            [0.6 * r + 0.3 * (s in self.exposers) for s, r in enumerate(reputation)]
            if self.hidden
            else suspicion
        )
        self.blame = [
            -1.0 if s in self.friends else base[s] + self.whim[s] + self._wagon(s, backing[s])
            for s in rules.seats
        ]
        """How much this seat wants each player voted out."""
        self.scapegoat = max(view.others, key=self.blame.__getitem__, default=None)

    def _wagon(self, seat: int, backers: int) -> float:
        """Votes are wasted unless they gather, but never on a player known to be a friend."""
        share = backers / max(1, len(self.view.living))
        return 0.6 * share * (1 if self.hidden else min(1, 4 * self.suspicion[seat]))

    def danger(self, seat: int) -> float:
        """To a hidden side: a player who matters, is trusted, or has found one of its members."""
        return 0.4 * self.weight[seat] + 0.25 * (1 - self.reputation[seat]) + 0.2 * (seat in self.exposers)
