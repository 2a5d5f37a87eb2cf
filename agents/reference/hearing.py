"""What the whole table has heard and seen, as cues, and the weight that they give each deal."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from ...rules import Act, Event, Knowledge, Rules
from ...rules.core.events import DAY, NIGHT
from .cues import CLAIMS, INDEX, Context, Cue
from .deals import HIDDEN, INFORMER, KILLER, KINDS, PLAIN, PROTECTOR, Deals, Floats, Mask, narrow
from .listener import Listener

_MOST_STANCES = 4
"""Each player's accusations, defences and intents count only this many times a day."""
_LEADS = (1e-9, 0.03, 0.1, 0.25)
_CHANCES = (0.1, 0.27, 0.42, 0.62)
_NO_CLAIM, _PLAIN_CLAIM, _INFORMER_CLAIM, _CONFESSED = map(
    CLAIMS.index, ("none", "plain", "informer", "hidden")
)
_DERIVED = ("weights", "chances", "closed")


class Hearing:
    """The table at one moment, from public events alone. `after` gives the next moment, and changes nothing.

    It holds no secret, so the seats of one game share it, and each event is weighed once. Its dicts are
    shared with earlier moments: they are replaced, never edited. What is repeated counts once.
    """

    def __init__(self, rules: Rules, listener: Listener) -> None:
        self.rules, self.deals, self.listener = rules, Deals.of(rules), listener
        self.earlier: Hearing | None = None
        self.cues: list[Cue] = []
        """Those that this moment has added."""
        self.known = Knowledge(rules, 0)
        self.living: tuple[int, ...] = self.known.living
        self.accused: tuple[int, ...] = ()
        self.possible: Mask = self.deals.everything
        self.evidence: Floats = np.zeros(len(self.possible))
        self.day = 0
        self.nights: tuple[tuple[int, ...], ...] = ()
        """Who was in play as each night began."""
        self.quiet_nights: tuple[int, ...] = ()
        self.claims: dict[int, str] = {}
        self.claimed = (_NO_CLAIM,) * len(rules.seats)
        """Each seat's claim, as an index of `CLAIMS`."""
        self.contested = frozenset[int]()
        self.challengers = frozenset[int]()
        """Those who have claimed a role after another player."""
        self.lapses = frozenset[tuple[str, int]]()
        """The fixed cues that count once against a player, with that player."""
        self.reports: dict[tuple[int, int], str] = {}
        self.plans: dict[int, int] = {}
        """Whom each player has last meant to vote against today."""
        self._intents: tuple[int, ...] = ()
        """The day's intents in order: whose, against whom, whose, and so on."""
        self.stances: dict[int, tuple[tuple[str, int], ...]] = {}
        self.speeches: dict[int, int] = {}
        self.ballots = frozenset[tuple[int, int]]()
        self.talking = False
        self._guesses: dict[int, int] = {}
        """How many reports a player had made before claiming to be the informer. They may be opinions."""
        self._shot = frozenset[int]()
        self._before = [0.0] * len(rules.seats)
        self._voting = False
        self._later: WeakValueDictionary[Any, Hearing] | None = None

    @cached_property
    def weights(self) -> Floats:
        """Each deal's chance, to somebody who knows only what is public."""
        weights = np.exp(self.evidence - self.evidence.max()) * self.possible
        return weights / weights.sum()

    @cached_property
    def chances(self) -> list[float]:
        """Each seat's chance of being on a hidden side, likewise."""
        return (self.weights @ self.deals.hidden).tolist()

    @cached_property
    def closed(self) -> Hearing:
        """The table if the day's talk ends here. Only then can it tell who has kept silent."""
        later = self._next()
        later.earlier = self.earlier
        later.cues += self.cues
        later._close()
        return later

    @property
    def last_chance(self) -> bool:
        """Whether one wrong vote could lose the game."""
        return len(self.living) - 2 <= 2 * self.deals.killers

    @property
    def opening(self) -> tuple[int, ...]:
        """The day's first intent, from which the table draws its lot; nothing until that is known.

        With no informer the lot decides most votes, so it takes three: too many for a script to hit on.
        """
        needed = 2 * (1 if INFORMER in self.deals.cast else 3)
        return () if self.talking and len(self._intents) < needed else self._intents[:needed]

    def last_intent(self, among: Sequence[int]) -> int | None:
        """Whom the last of these players to say so today means to vote against."""
        intents = zip(self._intents[-2::-2], self._intents[::-2], strict=True)
        return next((target for actor, target in intents if actor in among), None)

    def after(self, event: Event) -> Hearing:
        """The table once it has seen this public event."""
        if event.kind == "mark" and self.rules.mark[event.word].holds == "data":
            return self
        if self._later is None:
            self._later = WeakValueDictionary()
        key = event[:8]
        later = self._later.get(key)
        if later is None:
            later = self._next(voting=event.kind == "ballot")
            later._see(event)
            self._later[key] = later
        return later

    def foresee(self, speaker: int, speeches: Sequence[Sequence[Act]]) -> Floats:
        """Each team's chance after each of several speeches."""
        evidence: list[Floats] = []
        for acts in speeches:
            later = self._next()
            later._hear(speaker, acts)
            evidence.append(later.evidence)
        return self.deals.by_team(np.exp(np.array(evidence) - self.evidence.max()) * self.possible)

    def victims(self) -> list[int]:
        """Those who have left play since the last night began, other than by a shot."""
        return [seat for seat in self.nights[-1] if seat not in self.living and seat not in self._shot]

    def told(self, speaker: int) -> list[tuple[int, str]]:
        """The subjects and findings of a player's reports."""
        return [(subject, word) for (by, subject), word in self.reports.items() if by == speaker]

    def story(self, speaker: int, kind: int) -> Mask:
        """The deals that make true all that a player has said, if it claims a role of this kind."""
        story = self.possible & (self.deals.kinds[:, speaker] == kind)
        for subject, word in self.told(speaker) if kind == INFORMER else ():
            story &= self.deals.where(subject, word)
        return story

    def verdict(self, speaker: int, subject: int) -> int:
        """What one player has reported of another: 0 for nothing, 1 for innocent, 2 for guilty."""
        word = self.reports.get((speaker, subject))
        return 0 if word is None else 1 + (self.meaning(word) == "guilty")

    def meaning(self, word: str) -> str:
        """What a finding says of its subject: guilty, innocent, or the kind of its role."""
        fits = self.deals.fits[word]
        if fits[PLAIN] or fits[INFORMER] or fits[PROTECTOR]:
            return KINDS[self.deals.kind[word]] if word in self.deals.kind else "innocent"
        return "innocent" if self.deals.kind.get(word, KILLER) not in HIDDEN else "guilty"

    def rivals(self, one: int, other: int) -> bool:
        """Whether two players claim a role that only one can hold."""
        claim = self.claims.get(one)
        return one != other and claim == self.claims.get(other) and self.deals.dealt[claim or ""] == 1

    def _next(self, voting: bool = False) -> Hearing:
        later = object.__new__(Hearing)
        state = later.__dict__ = self.__dict__.copy()
        for name in _DERIVED:
            state.pop(name, None)
        later.earlier, later.cues, later._later, later._voting = self, [], None, voting
        # Ballots are cast at once, so all are judged by what was believed before the first.
        if not (voting and self._voting):
            later._before = self.chances
        return later

    def _cue(self, what: str, actor: int, target: int | None = None) -> None:
        target = actor if target is None else target
        claimed, chances, plan = self.claimed, self._before, self.plans.get(actor)
        # One who has confessed has nothing to lose, so it can neither frame nor clear another.
        if what != "confession" and _CONFESSED in (claimed[actor], claimed[target]):
            return
        if actor == target or target not in self.living:
            lead = 5 + (actor == target)
        else:
            choices = self.accused if target in self.accused else self.living
            lead = bisect(_LEADS, max([chances[seat] for seat in choices if seat != actor]) - chances[target])
        context = Context(
            INDEX[what],
            claimed[actor],
            claimed[target],
            actor in self.contested,
            target in self.contested,
            self.verdict(actor, target),
            self.verdict(target, actor),
            min(2, max(0, self.day - 1)),
            self.last_chance,
            3 if actor in self.accused else min(2, self.speeches.get(actor, 0)),
            min(3, len(self.stances.get(actor, ()))),
            0 if plan is None else 1 if plan == target else 2,
            self.plans.get(target) == actor or ("accuse", actor) in self.stances.get(target, ()),
            min(3, [*self.plans.values()].count(target) - (plan == target)),
            lead,
            bisect(_CHANCES, chances[target]),
            bisect(_CHANCES, chances[actor]),
            min(3, (len(self.claims) + 1) // 2),
        )
        self.cues.append(Cue(context, actor, target))
        self.evidence = self.evidence + self.listener.table(context).take(self.deals.cells[actor][target])

    def _see(self, event: Event) -> None:
        kind, actor = event.kind, event.actor
        if kind == "speech":
            if actor is not None:
                self._hear(actor, event.acts)
            return
        self.possible = narrow(self.possible, self.deals.proved_by(event))
        if kind == "ballot" and actor is not None:
            self._see_ballot(actor, event)
        elif kind == "move" and actor is not None and event.targets:
            harms = self.rules.ability[event.word].purpose == "harm"
            self._shot |= set(event.targets if harms else ())
            self._cue("attack" if harms else "elect", actor, event.targets[0])
        elif kind in ("period", "status", "mark"):
            self._see_change(event)

    def _see_change(self, event: Event) -> None:
        known = self.known = Knowledge.copy_of(self.known)
        known.learn(event)
        accused = known.accused
        if self.talking and (event.kind != "mark" or accused != self.accused):
            self._close()
        if event.kind == "status" and event.targets[0] not in self._shot:
            self._see_exit(event.targets[0], voted_out=known.phase == DAY)
        for seat in accused if accused != self.accused else ():
            self._cue("tried", seat)
        self.living, self.accused = known.living, accused
        if event.kind == "period":
            self.possible = narrow(self.possible, self.deals.going_on(self.living))
            if event.word == NIGHT:
                self.nights += (self.living,)
            else:
                self._begin_day()

    def _see_exit(self, seat: int, *, voted_out: bool) -> None:
        self._cue("voted out" if voted_out else "died", seat)
        # A liar can copy any vote, so one that was withheld tells most. A trial shows that at the ballot.
        for voter in self.living if voted_out and not self.accused else ():
            if voter != seat and self.ballots and (voter, seat) not in self.ballots:
                self._cue("spare", voter, seat)

    def _begin_day(self) -> None:
        self.day += 1
        for awake in self.nights[-1:]:
            dead = self.victims()
            self.possible = narrow(self.possible, self.deals.after_night(awake, dead))
            self.quiet_nights += () if dead else (len(self.nights) - 1,)
            for victim in dead:
                if self.plans.get(victim) in self.living:
                    self._cue("named by the dead", victim, self.plans[victim])
            for seat in self.living if self.day > 1 else ():
                self._cue("outlived", seat, dead[0] if dead else seat)
        self.plans, self.stances, self.speeches, self.ballots = {}, {}, {}, frozenset()
        self.talking, self._intents = True, ()

    def _close(self) -> None:
        for seat in self.living if self.talking and self.speeches else ():
            self._cue("end of talk" if seat in self.speeches else "silence", seat, self.plans.get(seat))
        self.talking = False

    def _see_ballot(self, voter: int, event: Event) -> None:
        against = self.rules.ability[event.word].votes_against
        if against and self.talking and self.earlier:
            self._close()
            self._before = self.earlier.closed.chances
        forced = voter in self.accused and len(self.accused) == 2
        for target in () if forced else event.targets:
            if not against:
                self._cue("elect", voter, target)
            elif (voter, target) not in self.ballots:
                self.ballots |= {(voter, target)}
                self._cue("vote", voter, target)
                for spared in self.accused if target in self.accused else ():
                    if spared not in (voter, target):
                        self._cue("spare", voter, spared)

    def _hear(self, speaker: int, acts: Iterable[Act]) -> None:
        heard = len(self.cues)
        # A claim comes first, so that the order of a speech's acts means nothing.
        for verb, args in sorted(acts, key=lambda act: (act.verb != "claim", act.verb != "intend")):
            if verb == "claim":
                self._hear_claim(speaker, str(args[0]))
            elif verb == "report":
                self._hear_report(speaker, int(args[0]), str(args[1]))
            elif args[0] != speaker and args[0] in self.living:
                self._take_stance(verb, speaker, int(args[0]))
        if self.claimed[speaker] == _INFORMER_CLAIM and self.nights and not self.told(speaker):
            self._lapse("evasive", speaker)
        if len(self.cues) > heard:
            self.speeches = self.speeches | {speaker: self.speeches.get(speaker, 0) + 1}

    def _hear_claim(self, speaker: int, role: str) -> None:
        deals, earlier = self.deals, self.claimed[speaker]
        if role == self.claims.get(speaker) or earlier == _CONFESSED:
            return
        kind = deals.kind[role]
        claim = "other" if kind == PLAIN and role != deals.role.get(PLAIN) else KINDS[kind]
        if kind in HIDDEN:
            claim = "hidden"
            self._cue("confession", speaker)
        elif earlier not in (_NO_CLAIM, _PLAIN_CLAIM) or not deals.dealt[role]:
            # An honest player may hide behind the plain role at first, but has no other reason to change.
            self._lapse("caught", speaker)
            return
        elif self.deals.has_powers:
            self._cue(f"claim {claim}", speaker)
            if earlier == _PLAIN_CLAIM:
                self._lapse("evasive", speaker)
        if kind == INFORMER:
            self._guesses = self._guesses | {speaker: len(self.told(speaker))}
        self.claims = self.claims | {speaker: role}
        self.claimed = (*self.claimed[:speaker], CLAIMS.index(claim), *self.claimed[speaker + 1 :])
        for other in self.claims if claim != "hidden" else ():
            if self.rivals(speaker, other):
                self._cue("counterclaim", speaker, other)
                self.contested |= {speaker, other}
                self.challengers |= {speaker}
            elif self.reports.get((other, speaker)) == role and claim != "plain":
                self._cue("vouched for", speaker, other)

    def _hear_report(self, speaker: int, subject: int, word: str) -> None:
        informer = self.claimed[speaker] == _INFORMER_CLAIM
        if INFORMER not in self.deals.cast:
            self._hear_guess(speaker, subject, word)
        elif informer and self.deals.informed:
            self._hear_knowledge(speaker, subject, word)
        else:
            if not informer:
                self._lapse("unfounded", speaker)
            self._hear_result(speaker, subject, word)

    def _hear_result(self, speaker: int, subject: int, word: str) -> None:
        meaning, earlier = self.meaning(word), self.reports.get((speaker, subject))
        informer = self.claimed[speaker] == _INFORMER_CLAIM
        if earlier:
            if informer and not (self.deals.fits[word] & self.deals.fits[earlier]).any():
                self._lapse("caught", speaker)
        elif len(self.told(speaker)) < len(self.nights) + self._guesses.get(speaker, 0):
            self._cue(f"report {meaning}", speaker, subject)
            self.reports = self.reports | {(speaker, subject): word}
        elif informer and meaning not in ("guilty", "innocent"):
            self._lapse("caught", speaker)
        else:
            self._hear_guess(speaker, subject, word)

    def _hear_knowledge(self, speaker: int, subject: int, word: str) -> None:
        """An informer who knows every role says no more than whom its words leave as the killer."""
        story = self.story(speaker, INFORMER) & self.deals.where(subject, word)
        if not story.any():
            self._lapse("caught", speaker)
            return
        for seat in self.living:
            if (self.deals.kinds[story, seat] == KILLER).all():
                self._hear_result(speaker, seat, self.deals.role[KILLER])

    def _hear_guess(self, speaker: int, subject: int, word: str) -> None:
        """With no informer in the cast, or more reports than nights, a report can only be an opinion."""
        if subject in self.living:
            self._take_stance("accuse" if self.meaning(word) == "guilty" else "defend", speaker, subject)

    def _lapse(self, what: str, speaker: int) -> None:
        if (what, speaker) not in self.lapses:
            self.lapses |= {(what, speaker)}
            self._cue(what, speaker)

    def _take_stance(self, verb: str, actor: int, target: int) -> None:
        taken = self.stances.get(actor, ())
        if (verb, target) not in taken and len(taken) < _MOST_STANCES:
            self._cue(verb, actor, target)
            self.stances = self.stances | {actor: (*taken, (verb, target))}
        if verb == "intend":
            self.plans, self._intents = self.plans | {actor: target}, (*self._intents, actor, target)
