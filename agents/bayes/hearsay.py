"""What a seat has heard and seen others do, as cues whose likelihood depends on the deal."""

from collections.abc import Sequence

from ...rules import Act, Event, Rules
from ...rules.analysis.facts import HARD, HardFacts
from ...rules.analysis.suspicion import is_hidden
from ...rules.core.events import DAY, NIGHT
from .kinds import HIDDEN, KINDS, POWERS, Kinds, is_classic

Cue = tuple[str, int, int]
"""What happened, by whom and to whom. A cue about one player names that player twice."""
_MOST_STANCES = 3
"""Each player's accusations and defences count only this many times a day, so that shouting gains nothing."""


class Hearsay:
    """A seat's own words and votes are noted, but give no cue: they tell it nothing."""

    def __init__(self, rules: Rules, seat: int) -> None:
        self.rules, self.seat, self.kinds = rules, seat, Kinds.of(rules)
        self.read = 0
        self.facts = HardFacts(rules, seat)
        self.changes = 0
        """Rises with every change of the hard facts."""
        self.cues: list[Cue] = []
        self.claims: dict[int, str] = {}
        self.reports: dict[tuple[int, int], str] = {}
        self.plans: dict[int, int] = {}
        """Whom each player has last meant to vote against today."""
        self.spoken: set[int] = set()
        self.on_trial: tuple[int, ...] = ()
        self.nights: list[tuple[int, ...]] = []
        """Who was in play as each night began."""
        self._confessed: set[int] = set()
        self._today: dict[int, set[tuple[str, int]]] = {}

    def catch_up(self, events: Sequence[Event]) -> None:
        for event in events[self.read :]:
            kind, actor = event.kind, event.actor
            if kind == "speech":
                # What a hidden team says in private is no news to it, and no part of its cover.
                if actor is None:
                    self._read_paper(event.acts)
                elif event.public or not is_hidden(self.rules, self.facts.side):
                    for act in event.acts:
                        self._hear(actor, act)
                    self.spoken.add(actor)
            elif kind == "ballot":
                if actor is not None and event.public and self.rules.ability[event.word].votes_against:
                    self._see_vote(actor, event.targets)
            elif kind in HARD:
                self._learn(event)
        self.read = len(events)

    def claimed(self, seat: int) -> int | None:
        """The kind of role that a player claims."""
        return self.kinds.of_role[self.claims[seat]] if seat in self.claims else None

    def _cue(self, what: str, actor: int, target: int | None = None) -> None:
        # The likelihoods come from play in which nobody confesses, so they say nothing of one who has.
        if actor != self.seat and not (self._confessed and self._confessed & {actor, target}):
            self.cues.append((what, actor, actor if target is None else target))

    def _learn(self, event: Event) -> None:
        facts = self.facts
        facts.learn(event)
        if event.kind == "mark":
            if event.public and not event.targets and self.rules.mark[event.word].holds == "seats":
                self._see_list(event)
            return
        self.changes += 1
        if event.kind == "status" and event.targets[0] in facts.exits:
            self._cue(f"left by {facts.phase}", event.targets[0])
        elif event.kind == "period" and event.word == NIGHT:
            self.nights.append(facts.living)
        elif event.kind == "period" and event.word == DAY:
            self._begin_day()

    def _see_list(self, _event: Event) -> None:
        """Any public list of players may have changed who stands accused."""
        earlier, self.on_trial = self.on_trial, self.facts.accused
        for seat in self.on_trial:
            if seat not in earlier:
                self._cue("tried", seat)

    def _begin_day(self) -> None:
        living = self.facts.living
        self.plans, self._today = {}, {}
        victims = [seat for last in self.nights[-1:] for seat in last if seat not in living]
        # To outlive the night is suspicious only if the killers chose somebody who mattered less.
        passed_over = victims and not any(self.claimed(seat) in POWERS for seat in victims)
        for seat in living:
            kind = self.claimed(seat)
            if kind not in POWERS:
                self._cue("in play" if self.spoken else "in play at first", seat)
            elif passed_over:
                self._cue("passed over", seat)

    def _hear(self, speaker: int, act: Act) -> None:
        if act.verb == "claim":
            self._hear_claim(speaker, str(act.args[0]))
            if self.claimed(speaker) == HIDDEN:
                self._confessed.add(speaker)
        elif act.verb == "report":
            self._hear_report(speaker, int(act.args[0]), str(act.args[1]))
        else:
            self._take_stance(act.verb, speaker, int(act.args[0]))

    def _read_paper(self, acts: Sequence[Act]) -> None:
        for subject, word in [act.args for act in acts if act.verb == "report"]:
            self._cue(f"printed {self.kinds.of_finding[str(word)]}", int(subject))

    def _hear_claim(self, speaker: int, role: str) -> None:
        kinds, earlier = self.kinds, self.claims.get(speaker)
        if role == earlier or role not in kinds.of_role:
            return
        self.claims[speaker] = role
        if earlier:
            # Only the first change is weighed, since it is a lie already.
            if ("turncoat", speaker, speaker) not in self.cues:
                self._cue("turncoat", speaker)
                self._cue(f"claim {KINDS[kinds.of_role[role]]}", speaker)
            return
        kind = KINDS[kinds.of_role[role]]
        self._cue(f"claim {kind}", speaker)
        if speaker in self.spoken:
            self._cue(f"late claim {kind}", speaker)
        holders = sum(self.facts.role_of(seat) == role for seat in self.rules.seats if seat != speaker)
        if holders >= kinds.dealt[role] > 0 or self.facts.role_of(speaker) not in ("", role):
            self._cue("impossible claim", speaker)
        elif kinds.dealt[role] == 1:
            for rival in [seat for seat, claim in self.claims.items() if claim == role and seat != speaker]:
                self._cue("counterclaim", speaker, rival)

    def _hear_report(self, speaker: int, subject: int, word: str) -> None:
        meaning, earlier = self.kinds.of_finding[word], self.reports.get((speaker, subject))
        self.reports[speaker, subject] = word
        cue = (f"report {meaning}", speaker, subject)
        if earlier and cue in self.cues:
            return
        self._cue(*cue)
        results = len(self.nights) * (1 if is_classic(self.rules) else 2)
        if not earlier and sum(pair[0] == speaker for pair in self.reports) == results + 1:
            self._cue("too many reports", speaker)

    def _take_stance(self, verb: str, actor: int, target: int) -> None:
        if verb in ("intend", "vote"):
            self.plans[actor] = target
        taken = self._today.setdefault(actor, set())
        if (verb, target) in taken or (verb != "vote" and len(taken) >= _MOST_STANCES) or actor == target:
            return
        taken.add((verb, target))
        self._cue(f"{verb} in a feud" if self.feud(actor, target) else verb, actor, target)

    def feud(self, one: int, other: int) -> bool:
        """Their words set them against each other already."""
        claim, meanings = self.claims.get(one), self.kinds.of_finding
        if claim and claim == self.claims.get(other) and self.kinds.dealt[claim] == 1:
            return True
        return any(
            meanings.get(self.reports.get(pair, "")) == "hidden" for pair in ((one, other), (other, one))
        )

    def _see_vote(self, voter: int, targets: tuple[int, ...]) -> None:
        if voter in self.on_trial:
            return
        for target in targets:
            fresh = ("vote", target) not in self._today.get(voter, ())
            self._take_stance("vote", voter, target)
            if fresh and target in self.on_trial:
                for spared in self.on_trial:
                    if spared != target:
                        self._cue("spare", voter, spared)
