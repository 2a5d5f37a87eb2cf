"""Whom a script's rules name."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from ...rules import View
from ...rules.analysis.suspicion import guilt
from ...rules.core.events import DAY
from .script import Whom


class Naming:
    """The little that a script notes of a game."""

    def __init__(self) -> None:
        self.read = 0
        self.speeches = 0
        """How often the seat has spoken today."""
        self.claims: dict[int, str] = {}
        self.plans: dict[int, int] = {}
        self.attacks: list[tuple[int, int]] = []
        """Who has spoken against whom, in order."""
        self.reported: list[int] = []
        self.results: dict[int, str] = {}
        self.told: set[int] = set()
        self.exits: list[int] = []

    def catch_up(self, view: View) -> None:
        for event in view.events[self.read :]:
            if event.kind == "speech" and event.actor is not None and event.public:
                self.speeches += event.actor == view.seat and not event.targets
                for verb, args in event.acts:
                    self._hear(view, event.actor, verb, args)
            elif event.kind == "period" and event.word == DAY:
                self.plans, self.speeches = {}, 0
            elif event.kind == "finding" and len(event.targets) == 1:
                self.results[event.targets[0]] = event.word
            elif event.kind == "status":
                self.exits += event.targets
        self.read = len(view.events)

    def _hear(self, view: View, speaker: int, verb: str, args: Sequence[int | str]) -> None:
        if verb == "claim":
            self.claims[speaker] = str(args[0])
            return
        subject, guilty = int(args[0]), verb == "report" and guilt(view.rules)[str(args[1])] > 0.5
        if verb == "intend":
            self.plans[speaker] = subject
        if verb == "report" and speaker == view.seat:
            self.told.add(subject)
        if guilty:
            self.reported.append(subject)
        if guilty or verb in ("intend", "accuse"):
            self.attacks.append((speaker, subject))

    def ranked(self, view: View, whom: Whom, choices: Sequence[int], rng: Random) -> list[int]:
        """The choices, those that the rule names first. Others follow in seat order, and partners last."""
        team = (view.seat, *view.allies)
        foes = [seat for seat in choices if seat not in team and seat in view.living]
        named = self._named(view, whom, foes, rng)
        allowed = foes if whom not in ("partner", "dead") else choices
        return list(dict.fromkeys([*(seat for seat in named if seat in allowed), *foes, *choices]))

    def _named(self, view: View, whom: Whom, foes: list[int], rng: Random) -> Sequence[int]:
        team, rules = (view.seat, *view.allies), view.rules
        match whom:
            case "partner":
                return sorted(view.allies, key=lambda seat: seat not in view.living)
            case "first":
                return foes
            case "last":
                return foes[::-1]
            case "next":
                return sorted(foes, key=lambda seat: seat < view.seat)
            case "random":
                return rng.sample(foes, len(foes))
            case "dead":
                return self.exits[::-1]
            case "named":
                return [target for speaker, target in reversed(self.attacks) if speaker in team]
            case "claimant":
                special = [seat for seat, role in self.claims.items() if rules.cast.count(role) == 1]
                return sorted(
                    special, key=lambda seat: all(self.claims[seat] != self.claims.get(s) for s in team)
                )
            case "accuser":
                return [speaker for speaker, target in reversed(self.attacks) if target in team]
            case "popular":
                return [seat for seat, _ in Counter(self.plans.values()).most_common()]
            case "unclaimed":
                return [seat for seat in foes if rules.cast.count(self.claims.get(seat, "")) != 1]
            case "reported":
                return self.reported
