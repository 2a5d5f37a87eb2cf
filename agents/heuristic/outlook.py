"""How one seat sees the table at one decision."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from random import Random

from ...rules import View
from ...rules.analysis.suspicion import guilt, is_hidden
from ...rules.core import Ability
from .advice import advice_for
from .notebook import Notebook
from .traits import Traits

LOYALTY = 0.45
"""How much guiltier than others a partner must look before a hidden player turns on it in public."""
CERTAIN = 0.85
"""A suspicion that needs no more debate."""
QUORUM = 3
"""So many backers make a player the table's suspect."""


class Outlook:
    """`suspicion` is the seat's own. `professed` is what it shows, which under cover is its cover's."""

    def __init__(
        self,
        view: View,
        notes: Notebook,
        table_notes: Notebook,
        suspicion: Sequence[float],
        professed: Sequence[float],
        seed: int,
        *,
        guarded: bool = False,
    ) -> None:
        self.guarded = guarded
        self.view, self.notes, self.table_notes = view, notes, table_notes
        self.suspicion, self.professed = suspicion, professed
        self.rng = Random(seed + view.turn)
        rules, me = view.rules, view.seat
        self.traits = traits = Traits.of(rules)
        self.advice = advice_for(rules)
        self.hidden = is_hidden(rules, view.side)
        self.covert = view.side not in traits.open_sides
        self.blind = self.hidden and view.role in traits.blind
        """Helps a team that it does not know, and takes those whom the table suspects for its friends."""
        self.friends = {me, *view.allies}
        self.weight = [traits.weight.get(view.role_of(s) or notes.claims.get(s, ""), 0) for s in rules.seats]
        self.claimed = table_notes.claims.get(me, "")
        whims = Random(seed * 1009 + view.period)
        self.whim = [0.06 * whims.random() for _ in rules.seats]
        """Fixed for the period, so that a seat votes as it has spoken."""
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
        self.backing = Counter(target for seat, target in notes.aims_today.items() if seat != me)

    @cached_property
    def professed_foe(self) -> Sequence[float]:
        """`foe` as the seat shows it. A partner is given up only when lost."""
        if not self.hidden:
            return self.foe
        if self.blind:
            chances = [0.6 * (1 - p) + 0.3 * w for p, w in zip(self.professed, self.weight, strict=True)]
            return [0.0 if seat in self.friends else chance for seat, chance in enumerate(chances)]
        team = self.friends.intersection(self.view.living)
        near = 2 * len(team) >= len(self.view.living) - 2
        # When the win is near, the team stands by a partner for as long as its votes could match the others'.
        quorum = max(QUORUM, len(team) + 1) if near else QUORUM
        shielded = {seat for seat in self.friends if not self._is_lost(seat, quorum)}
        loyalty = 1 if near else LOYALTY
        return [max(0.0, p - loyalty * (seat in shielded)) for seat, p in enumerate(self.professed)]

    def _is_lost(self, partner: int, quorum: int) -> bool:
        """Found out, or the table's suspect. To stand by such a player would be noticed."""
        if not self.advice.disowns or partner == self.view.seat:
            return False
        return self.professed[partner] >= CERTAIN or self.backing[partner] >= max(
            quorum, *self.backing.values(), 0
        )

    @cached_property
    def front_runner(self) -> int | None:
        """The suspect of a table that agrees early."""
        seat, backers = next(iter(self.backing.most_common(1)), (None, 0))
        return seat if self.advice.agrees_early and backers >= QUORUM and seat != self.view.seat else None

    def foes_for(self, ability: Ability) -> Sequence[float]:
        """A move that the table sees, and that could be left unmade, is made as the cover would make it."""
        return self.professed_foe if ability.seen == "table" and not ability.compulsory else self.foe

    @cached_property
    def blame(self) -> list[float]:
        """How much this seat wants each player voted out."""
        view, foe = self.view, self.professed_foe
        spared = {view.seat, *self.advice.immune(view), *(s for s in self.friends if not foe[s])}
        worst = max([foe[seat] for seat in view.living if seat not in spared], default=0) or 1
        # Each names a suspect before following others, or the first to speak would choose for the table.
        opening = view.seat not in self.notes.heard_today and bool(view.decision and view.decision.acts)
        ignored = 0 if not opening else 1 if self.advice.agrees_early else len(view.living)
        pull = [0.6 / max(1, len(view.living)) * max(0, self.backing[s] - ignored) for s in view.rules.seats]
        # Votes are wasted unless they gather, but only on one of the likeliest.
        wagon = [pull[seat] * min(1, foe[seat] / worst) ** 2 for seat in view.rules.seats]
        return [-1.0 if s in spared else foe[s] + self.whim[s] + wagon[s] for s in view.rules.seats]

    @cached_property
    def scapegoat(self) -> int | None:
        return max(self.view.others, key=self.blame.__getitem__, default=None)

    @cached_property
    def leaving(self) -> frozenset[int]:
        return frozenset(self.advice.leaving(self.view))

    def danger(self, seat: int) -> float:
        """To a hidden side: a player who matters, is trusted, or has found one of its members."""
        return 0.4 * self.weight[seat] + 0.25 * (1 - self.professed[seat]) + 0.2 * (seat in self.exposers)

    def picked(self, ability: Ability) -> tuple[int, ...]:
        """Whom a partner has just picked for the same move."""
        last = self.view.events[-1]
        same = (last.kind, last.word, last.period) == ("move", ability.id, self.view.period)
        return last.targets if same and last.actor != self.view.seat else ()
