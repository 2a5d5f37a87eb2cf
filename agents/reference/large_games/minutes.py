"""The listener's notes: those of `heuristic`, and what each player has done in public to each other."""

from collections import Counter

import numpy as np

from ....rules import Act, Event, Rules, View
from ....rules.core.events import ALIVE, JAILED
from ...heuristic.notebook import Notebook
from ...heuristic.outlook import QUORUM
from ...heuristic.traits import Traits

DEEDS = ("intend", "accuse", "defend", "name first", "dissent", "vote", "spare")
"""To dissent is to name another than the table's suspect, and to spare is not to vote against that player."""
_MOST_OPINIONS = 4
"""For each player in a day, so that shouting gains nothing."""


class Minutes(Notebook):
    """A confession is believed. Of later acts from its maker or about its maker, only intents count."""

    def __init__(self, rules: Rules, *, public_only: bool = False) -> None:
        super().__init__(rules, public_only=public_only)
        self.seat = 0
        self.status = [ALIVE for _ in rules.seats]
        self.freed: set[int] = set()
        self.confessed: set[int] = set()
        self.claimed_on: dict[int, int] = {}
        """How many nights had gone by at each player's first claim."""
        self.pressed: set[int] = set()
        """Those who claimed only when the table had turned on them."""
        self.deeds = np.zeros((len(DEEDS), len(rules.seats), len(rules.seats)), np.float32)
        """On how many days each was done, by whom and to whom."""
        self._today: set[tuple[str, int, int]] = set()
        self._opinions: Counter[int] = Counter()
        self._backers: Counter[int] = Counter()

    def catch_up(self, view: View) -> None:
        self.seat = view.seat
        super().catch_up(view)

    def _note(self, event: Event) -> None:
        kind, actor = event.kind, event.actor
        if kind == "status":
            self.freed.update(event.targets if self.status[event.target] == JAILED else ())
            self.status[event.target] = event.word
        elif kind == "period":
            self._end_day()
        elif kind == "speech":
            # The order of a speech's acts means nothing, so claims are heard first.
            event = (
                event._replace(acts=tuple(sorted(event.acts, key=_is_no_claim))) if event.acts[1:] else event
            )
        elif actor is not None and kind in ("ballot", "move") and self._is_open_attack(event):
            self._count("vote" if kind == "ballot" else "name first", actor, event.target)
            self.weighed = None
        super()._note(event)
        if kind == "speech" and actor is not None and event.public:
            for verb, args in event.acts:
                if verb in DEEDS:
                    self._hear_opinion(verb, actor, int(args[0]))

    def _is_open_attack(self, event: Event) -> bool:
        """A vote against a player, or such a move as a nomination."""
        ability = self.rules.ability[event.word]
        return event.public and bool(event.targets) and (ability.votes_against or ability.purpose == "harm")

    def _note_act(self, speaker: int, act: Act) -> None:
        if speaker in self.confessed and act.verb != "intend":
            return
        if act.verb == "claim":
            role = str(act.args[0])
            if speaker not in self.claimed_on:
                self.claimed_on[speaker] = self.nights
                self.pressed.update([speaker] * (self._backers[speaker] >= QUORUM))
            if role in Traits.of(self.rules).hidden:
                self.confessed.add(speaker)
                self.implied.setdefault(speaker, role)
        elif act.args[0] in self.confessed and act.verb != "intend":
            return
        super()._note_act(speaker, act)

    def _note_attack(self, speaker: int, subject: int) -> None:
        if self.confessed.isdisjoint((speaker, subject)):
            super()._note_attack(speaker, subject)

    def _hear_opinion(self, verb: str, speaker: int, subject: int) -> None:
        if self._opinions[speaker] >= _MOST_OPINIONS or not self._count(verb, speaker, subject):
            return
        self._opinions[speaker] += 1
        if verb == "intend":
            backers = self._backers
            if backers[subject] < QUORUM - 1:
                self._count("name first", speaker, subject)
            suspect = max(backers, key=backers.__getitem__, default=subject)
            if backers[subject] < backers[suspect] >= QUORUM:
                self._count("dissent", speaker, suspect)
            backers[subject] += 1

    def _count(self, deed: str, actor: int, target: int) -> bool:
        """Whether it is news."""
        key = deed, actor, target
        if key in self._today or actor == target or actor in self.confessed or target in self.confessed:
            return False
        self._today.add(key)
        self.deeds[DEEDS.index(deed), actor, target] += 1
        return True

    def _end_day(self) -> None:
        votes = [(actor, target) for deed, actor, target in sorted(self._today) if deed == "vote"]
        for suspect, _ in Counter(target for _, target in votes).most_common(1):
            for seat, status in enumerate(self.status):
                if status == ALIVE and (seat, suspect) not in votes:
                    self._count("spare", seat, suspect)
        self._today, self._opinions, self._backers = set(), Counter(), Counter()


def _is_no_claim(act: Act) -> bool:
    return act.verb != "claim"
