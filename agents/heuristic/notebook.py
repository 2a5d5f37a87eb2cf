"""What a bot notes down as a game goes by."""

from __future__ import annotations

from collections import Counter
from copy import copy

from ...rules import Act, Event, Rules, View
from ...rules.core.events import ABSENT, ALIVE, DAY, DEAD, NIGHT
from ...rules.core.moves import seats_in
from .advice import advice_for
from .advice.kinds import Inferences

Pair = tuple[int, int]
_INFERRED_FROM = ("period", "notice", "finding", "status")


class Notebook:
    """A digest of one seat's events, or with `public_only` of those that the whole table heard."""

    def __init__(self, rules: Rules, *, public_only: bool = False) -> None:
        self.rules = rules
        self.public_only = public_only
        self.read = 0
        self.roles: dict[int, str] = {}
        self.sides: dict[int, str] = {}
        self.findings: dict[int, str] = {}
        """Results about one player, whether told or inferred."""
        self._results: dict[int, str] = {}
        self._infer = advice_for(rules).infer
        self.inferred = Inferences()
        self.leads: list[tuple[tuple[int, ...], str]] = []
        """Results that hold for one of several."""
        self.implied: dict[int, str] = {}
        self.claims: dict[int, str] = {}
        self.turncoats: set[int] = set()
        """Those who have changed their claim, or reported a result before any could be had."""
        self.reports: dict[Pair, str] = {}
        self.unsigned: dict[int, str] = {}
        """Reports whose speaker is not known, by subject."""
        self.attacks = [[0] * len(rules.seats) for _ in rules.seats]
        """Accusations and votes by speaker and subject, counted up to three."""
        self.defences: Counter[Pair] = Counter()
        self.aims_today: dict[int, int] = {}
        """Whom each player has last meant to vote against today."""
        self.said_today: set[tuple[int, str, Act]] = set()
        self.heard_today: set[int] = set()
        self.nights = 0
        """How many nights could have given results."""
        self.killed: set[int] = set()
        """Those who died at night."""
        self.voted_out: list[int] = []
        self.dealt = ""
        """The seat's own first role."""
        self.last_exit = 0
        self.absent: tuple[int, ...] = ()
        self.weighed: list[float] | None = None
        """What the notes have been found to add up to, until there is another."""

    def catch_up(self, view: View) -> None:
        fresh = [event for event in view.events[self.read :] if event.public or not self.public_only]
        for event in fresh:
            self._note(event)
        if self._infer and any(event.kind in _INFERRED_FROM for event in fresh):
            self.inferred = self._infer([e for e in view.events if e.public or not self.public_only])
            self.findings = {**self.inferred.findings, **self._results}
        self.read = len(view.events)
        self.dealt = self.dealt or next(
            (event.word for event in view.events if event.kind == "role" and event.targets == (view.seat,)),
            "",
        )
        self.absent = view.with_status(ABSENT)

    def as_told_by(self, seat: int, side: str) -> Notebook:
        """These public notes as the seat would have them if it were of this side, and had told the truth."""
        notes = copy(self)
        notes.sides = self.sides | {seat: side}
        notes.roles = self.roles | ({seat: self.claims[seat]} if seat in self.claims else {})
        notes.findings = {subject: word for (by, subject), word in self.reports.items() if by == seat}
        notes.weighed = None
        return notes

    def _note(self, event: Event) -> None:
        match event.kind:
            case "speech":
                self._note_speech(event)
            case "ballot" if event.actor is not None and event.public:
                for target in event.targets if self.rules.ability[event.word].votes_against else ():
                    self._note_attack(event.actor, target)
                    self.aims_today[event.actor] = target
            case "period" if event.word == DAY:
                self.aims_today.clear()
                self.said_today.clear()
                self.heard_today.clear()
            case "period":
                self.nights = event.value
            case "role":
                self.roles[event.target] = event.word
            case "side":
                self.sides[event.target] = event.word
            case "forget":
                self.roles.pop(event.target, None)
                self.sides.pop(event.target, None)
            case "finding" if len(event.targets) == 1:
                self.findings[event.target] = self._results[event.target] = event.word
            case "finding":
                self.leads.append((event.targets, event.word))
            case "status":
                self._note_status(event)
            case "notice":
                if implied := self.rules.notice[event.word].implies:
                    self.implied[event.target] = implied
            case _:
                return
        self.weighed = None

    def _note_status(self, event: Event) -> None:
        self.last_exit = event.period
        if implied := self.rules.cause[event.cause].implies:
            self.implied[event.target] = implied
        if self.rules.period(event.period)[0] == NIGHT:
            self.killed.update(event.targets if event.word == DEAD else ())
        elif event.word not in (ALIVE, ABSENT):
            self.voted_out.append(event.target)

    def _note_speech(self, event: Event) -> None:
        if event.actor is None:
            reports = [args for verb, args in event.acts if verb == "report"]
            self.unsigned.update((int(subject), str(word)) for subject, word in reports)
            return
        if event.public:
            self.heard_today.add(event.actor)
        for act in event.acts:
            self._note_act(event.actor, act)
            self.said_today.add((event.actor, event.word, act))

    def _note_attack(self, speaker: int, subject: int) -> None:
        self.attacks[speaker][subject] = min(3, self.attacks[speaker][subject] + 1)

    def _note_act(self, speaker: int, act: Act) -> None:
        if act.verb == "claim":
            if self.claims.setdefault(speaker, str(act.args[0])) != act.args[0]:
                self.turncoats.add(speaker)
            self.claims[speaker] = str(act.args[0])
            return
        subject = seats_in(act.args)[0]
        if act.verb == "report":
            self.reports[speaker, subject] = str(act.args[1])
            self.turncoats.update(() if self.nights else (speaker,))
        elif act.verb == "defend":
            self.defences[speaker, subject] += 1
        elif act.verb == "intend":
            # Somebody must be named, so this is no attack yet. Otherwise those who speak first would suffer.
            self.aims_today[speaker] = subject
        else:
            self._note_attack(speaker, subject)
