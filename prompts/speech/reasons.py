"""True things that can be said for or against a player, from the events that the whole table has seen.

Some are left out, since they would hint at a side. The Mafia have more grudges such as `Bo came after me`,
and the town has more cause to say who led or followed a push.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...rules import Event, Rules
from ...rules.core.events import ALIVE, DEAD, NIGHT
from .lexicon import lexicon_of
from .titles import describe, title


class Reason(NamedTuple):
    """The rest of a sentence whose subject is the player."""

    weight: float
    words: str


class Vote(NamedTuple):
    period: int
    target: int
    promised: int | None
    """Whom the voter had last named that day as the one to vote against."""


class History:
    """What the table has seen, as one speaker would tell it. Only public events are read."""

    def __init__(self, rules: Rules, names: Sequence[str], events: Sequence[Event], speaker: int) -> None:
        self.rules, self.names, self.speaker = rules, names, speaker
        self.today = 0
        self.claims: list[tuple[int, str]] = []
        self.reports: dict[tuple[int, int], str] = {}
        self.stances: dict[tuple[int, int], str] = {}
        """What one player last did to another: `accuse`, `intend` or `defend`."""
        self.plans: defaultdict[int, list[int]] = defaultdict(list)
        """Each player's targets today."""
        self.votes: defaultdict[int, list[Vote]] = defaultdict(list)
        self.speakers: set[int] = set()
        self.talk: list[str] = []
        self.spoken_today: list[int] = []
        self.asker: int | None = None
        """Who made the last speech today, if it was a question and no act."""
        self.last_victims: list[int] | None = None
        """Who has died since the last night began, once there has been one."""
        self.first_talk: int | None = None
        self.out: set[int] = set()
        self.victims: list[int] = []
        self.guilty: dict[int, bool] = {}
        """Of the players whose role or side was announced."""
        for event in events:
            if event.public:
                self._learn(event)

    def _learn(self, event: Event) -> None:
        rules, actor = self.rules, event.actor
        if event.kind == "period":
            self.today = event.period
            self.plans.clear()
            self.spoken_today, self.asker = [], None
            if rules.period(event.period)[0] == NIGHT:
                self.last_victims = []
        elif event.kind == "speech" and actor is not None:
            self._learn_speech(actor, event)
        elif event.kind == "ballot" and actor is not None and len(event.targets) == 1:
            ability = rules.ability[event.word]
            if ability.votes_against and ability.verb == "vote":
                promised = self.plans[actor][-1] if self.plans.get(actor) else None
                self.votes[actor].append(Vote(event.period, event.targets[0], promised))
        elif event.kind == "status":
            (self.out.discard if event.word == ALIVE else self.out.add)(event.targets[0])
            if event.word == DEAD and rules.period(event.period)[0] == NIGHT:
                self.victims.append(event.targets[0])
            if event.word == DEAD and self.last_victims is not None:
                self.last_victims.append(event.targets[0])
        elif event.kind in ("role", "side"):
            side = rules.side.get(rules.role[event.word].side if event.kind == "role" else event.word)
            if side and (side.hidden or side.uninformed):
                self.guilty[event.targets[0]] = side.hidden
        elif event.kind == "forget":
            self.guilty.pop(event.targets[0], None)

    def _learn_speech(self, actor: int, event: Event) -> None:
        self.speakers.add(actor)
        self.talk.append(event.text)
        self.spoken_today.append(actor)
        self.asker = actor if event.text.endswith("?") and not event.acts else None
        self.first_talk = event.period if self.first_talk is None else self.first_talk
        for verb, (subject, *rest) in event.acts:
            if isinstance(subject, str):
                self.claims += [(actor, subject)] * (self.claimed(actor) != subject)
            elif verb == "report":
                self.reports[actor, subject] = str(rest[0])
            else:
                self.stances[actor, subject] = verb
                if verb == "intend" and self.plans[actor][-1:] != [subject]:
                    self.plans[actor].append(subject)

    def claimed(self, seat: int) -> str:
        return next((role for claimer, role in reversed(self.claims) if claimer == seat), "")

    def rivals(self, seat: int, role: str) -> list[int]:
        """The others who claim a role of which there is only one."""
        claimers = dict.fromkeys(other for other, said in self.claims if said == role and other != seat)
        return [other for other in claimers if self.claimed(other) == role] * (
            self.rules.cast.count(role) == 1
        )

    def backers(self, seat: int) -> list[int]:
        """Those who mean to vote against the seat today, the speaker aside."""
        return [other for other, plan in self.plans.items() if plan[-1:] == [seat] and other != self.speaker]

    def against(self, seat: int) -> list[Reason]:
        return [
            *self._bad_claims(seat),
            *self._reported(seat, "EVIL"),
            *self._bad_votes(seat),
            *self._bad_talk(seat),
        ]

    def in_favour(self, seat: int) -> list[Reason]:
        reasons = list(self._reported(seat, "GOOD"))
        role = self.claimed(seat)
        if self.rules.cast.count(role) == 1 and not self.rivals(seat, role) and self._kind(role) == "GOOD":
            reasons.append(Reason(3, f"claimed to be {title(self.rules, role)} and has no rival"))
        for vote in self.votes.get(seat, ()):
            if self.guilty.get(vote.target):
                reasons.append(Reason(4, f"voted against {self._name(vote.target)}, who was guilty"))
        if (votes := self.votes.get(seat)) and votes[-1].promised == votes[-1].target:
            reasons.append(Reason(1, f"promised a vote against {self._name(votes[-1].target)} and cast it"))
        return reasons

    def _name(self, seat: int) -> str:
        return "me" if seat == self.speaker else self.names[seat]

    def _kind(self, word: str) -> str:
        return lexicon_of(self.rules).declared(word).kind

    def _bad_claims(self, seat: int) -> Iterator[Reason]:
        role = self.claimed(seat)
        if not role:
            return
        named = title(self.rules, role)
        if self._kind(role) == "EVIL":
            yield Reason(9, f"told us outright about being {named}")
        if earlier := [said for claimer, said in self.claims if claimer == seat and said != role]:
            yield Reason(6, f"claimed to be {title(self.rules, earlier[-1])} and then {named}")
        for rival in self.rivals(seat, role):
            if rival != self.speaker and self.claims.index((rival, role)) < self.claims.index((seat, role)):
                yield Reason(3, f"claimed to be {named} only after {self.names[rival]} did")
            else:
                yield Reason(3, f"is not the only one who claims to be {named}")

    def _reported(self, seat: int, kind: str) -> Iterator[Reason]:
        for (reporter, subject), finding in self.reports.items():
            said = describe(self.rules, finding)
            if subject == seat and reporter not in (seat, self.speaker) and self._kind(finding) == kind:
                yield Reason(3, f"was called {said} by {self.names[reporter]}")
            elif (reporter, subject) == (self.speaker, seat) and self._kind(finding) == kind:
                yield Reason(8, "is the player I reported on")
            if reporter != seat or self._kind(finding) == "OTHER":
                continue
            guilty = self._kind(finding) == "EVIL"
            if subject in self.guilty and (self.guilty[subject] == guilty) == (kind == "GOOD"):
                ending = "and that came true" if kind == "GOOD" else "and that turned out wrong"
                yield Reason(7, f"called {self._name(subject)} {said}, {ending}")

    def _bad_votes(self, seat: int) -> Iterator[Reason]:
        own = {vote[:2] for vote in self.votes.get(self.speaker, ())}
        for vote in self.votes.get(seat, [])[-2:]:
            target = self._name(vote.target)
            if vote.promised is not None and vote.promised != vote.target:
                yield Reason(2, f"talked of {self._name(vote.promised)} and then voted against {target}")
            if vote[:2] in own:
                continue  # the speaker cannot blame a vote that they cast too
            if self.guilty.get(vote.target) is False:
                yield Reason(3, f"voted against {target}, who was innocent")
            elif vote.target in self.out and vote.target not in self.guilty:
                yield Reason(0.7, f"voted against {target}")
            for other, votes in self.votes.items():
                suspected = self.guilty.get(other) or self.stances.get((self.speaker, other)) in (
                    "accuse",
                    "intend",
                )
                if suspected and other != seat and any(vote[:2] == theirs[:2] for theirs in votes):
                    yield Reason(3 if other in self.guilty else 1.5, f"voted with {self.names[other]}")

    def _bad_talk(self, seat: int) -> Iterator[Reason]:
        for (actor, subject), verb in self.stances.items():
            if actor == seat and verb == "defend" and subject != seat and self.guilty.get(subject):
                yield Reason(4, f"spoke up for {self._name(subject)}, who was guilty")
            elif actor == seat and verb != "defend" and subject in self.victims:
                yield Reason(1.5, f"went after {self.names[subject]}, who then died in the night")
            elif subject == seat and verb != "defend" and actor in self.victims:
                yield Reason(2.5, f"was named by {self.names[actor]}, who then died in the night")
        if len(plan := self.plans.get(seat, [])) > 1:
            yield Reason(2, f"went from {self._name(plan[-2])} to {self._name(plan[-1])} within a day")
        if self.first_talk is not None and self.first_talk < self.today and seat not in self.speakers:
            yield Reason(2, "has said nothing to the table all game")
