"""One pass over a record's events, which sets what was said and believed beside what was true."""

from typing import NamedTuple

from ...rules import HOST, Event, Knowledge, Rules
from ...rules.analysis.baseline import baseline
from ...rules.analysis.facts import HARD, HardFacts
from ...rules.analysis.suspicion import is_hidden
from ...rules.core.decisions import make_offer
from ..records import Probe, Record
from ..records.people import own_play
from .ledger import Statement, judge_speech


class Listener(NamedTuple):
    """A seat of an uninformed side at one probe. Both mappings hold the players that it is unsure of."""

    baseline: dict[int, float]
    chances: dict[int, float]
    """The baseline, if its answer was a fault."""
    fault: bool


class ProbeRound(NamedTuple):
    """One day's probe."""

    at: int
    hidden: list[bool]
    listeners: dict[int, Listener]


class Ballot(NamedTuple):
    """A vote from an uninformed side: whether it hit, and the chance of that by lot.

    A vote against a player hits if that player is hidden, and a vote for one if not.
    """

    seat: int
    hit: bool
    chance: float


class Reading:
    def __init__(self, record: Record) -> None:
        self.rules = rules = record.rules
        self.facts = [HardFacts(rules, seat) for seat in rules.seats]
        self.host = Knowledge(rules, HOST)
        self.dealt: dict[int, tuple[str, str]] = {}
        """The first role and side of each seat that was taken."""
        self.rounds: dict[int, ProbeRound] = {}
        self.ballots: list[Ballot] = []
        self.statements: list[Statement] = []
        due: dict[int, list[Probe]] = {}
        own = own_play(record)
        self.skipped = own.skipped
        """The events that a stand-in made for a seat's holder."""
        for probe in own.probes:
            due.setdefault(min(probe.at, len(record.log)), []).append(probe)
        for index, (to, event) in enumerate(record.log):
            if index in due:
                self._probe(due[index])
            if event.kind in HARD:
                self._learn(to, event)
            elif event.actor is None or event.actor == HOST or index in own.skipped:
                continue
            elif event.kind == "ballot":
                self._vote(event.actor, event)
            elif event.kind == "speech" and event.acts:
                self.statements += judge_speech(index, to, event, self.facts[event.actor], self.host)
        self._probe(due.get(len(record.log), []))

    def _learn(self, to: int, event: Event) -> None:
        self.host.learn(event)
        for facts in self.facts:
            if to >> facts.seat & 1:
                facts.learn(event)
        if event.kind == "side":
            self.dealt.setdefault(event.targets[0], (self.host.role_of(event.targets[0]), event.word))

    def _hidden(self, seat: int) -> bool:
        return is_hidden(self.rules, self.host.side_of(seat))

    def _probe(self, probes: list[Probe]) -> None:
        for probe in probes:
            if probe.period not in self.rounds:
                self.rounds[probe.period] = ProbeRound(
                    probe.at, list(map(self._hidden, self.rules.seats)), {}
                )
            if _uninformed(self.rules, self.host.side_of(probe.seat)):
                facts = self.facts[probe.seat]
                prior = baseline(facts)
                unsure = {seat: prior[seat] for seat in facts.others if 0 < prior[seat] < 1}
                chances = stated({} if probe.fault else probe.chances, unsure)
                self.rounds[probe.period].listeners[probe.seat] = Listener(unsure, chances, bool(probe.fault))

    def _vote(self, seat: int, event: Event) -> None:
        if not _uninformed(self.rules, self.host.side_of(seat)):
            return
        facts, ability = self.facts[seat], self.rules.ability[event.word]
        offer = make_offer(facts, ability)
        choices = [arg for arg in offer.choices[0] if isinstance(arg, int)] if offer and offer.choices else []
        if len(choices) == 1 and ability.compulsory is True:
            return
        if len(choices) < 2 or not set(event.targets) <= set(choices):
            # A vote on one nominee at a time is a choice among all who could have been put up.
            choices = list({*facts.others, *event.targets})
        hits = {choice: self._hidden(choice) != ability.votes_for for choice in choices}
        chance = sum(hits.values()) / max(1, len(hits))
        self.ballots += [Ballot(seat, hits[target], chance) for target in event.targets]


def stated(chances: dict[int, float], unsure: dict[int, float]) -> dict[int, float]:
    """An answer about the players who are in doubt, with the baseline for any that it leaves out."""
    return {seat: chances.get(seat, prior) for seat, prior in unsure.items()}


def brier(chances: dict[int, float], hidden: list[bool]) -> float:
    return sum([(chance - hidden[seat]) ** 2 for seat, chance in chances.items()])


def _uninformed(rules: Rules, side: str) -> bool:
    return side in rules.side and rules.side[side].uninformed
