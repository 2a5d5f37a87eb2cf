"""What a bot notes down as a game goes by."""

from collections import Counter

from ...rules import Act, Event, Rules, View
from ...rules.core.events import ABSENT, DAY
from ...rules.core.moves import seats_in

Pair = tuple[int, int]


class Notebook:
    """A digest of one seat's events, or with `public_only` of those that the whole table heard."""

    def __init__(self, rules: Rules, *, public_only: bool = False) -> None:
        self.rules = rules
        self.public_only = public_only
        self.read = 0
        self.roles: dict[int, str] = {}
        self.sides: dict[int, str] = {}
        self.findings: dict[int, str] = {}
        """Results about one player."""
        self.leads: list[tuple[tuple[int, ...], str]] = []
        """Results that hold for one of several."""
        self.implied: dict[int, str] = {}
        self.claims: dict[int, str] = {}
        self.turncoats: set[int] = set()
        """Those who have changed their claim."""
        self.reports: dict[Pair, str] = {}
        self.attacks = [[0] * len(rules.seats) for _ in rules.seats]
        """Accusations and votes by speaker and subject, counted up to three."""
        self.attackers = [[False] * len(rules.seats) for _ in rules.seats]
        self.defences: Counter[Pair] = Counter()
        self.aims_today: dict[int, int] = {}
        """Whom each player has last meant to vote against today."""
        self.said_today: set[tuple[int, str, Act]] = set()
        self.dealt = ""
        """The seat's own first role."""
        self.last_exit = 0
        self.absent: tuple[int, ...] = ()

    def catch_up(self, view: View) -> None:
        for event in view.events[self.read :]:
            if event.public or not self.public_only:
                self._note(event)
        self.read = len(view.events)
        self.dealt = self.dealt or next(
            (event.word for event in view.events if event.kind == "role" and event.targets == (view.seat,)),
            "",
        )
        self.absent = view.with_status(ABSENT)

    def _note(self, event: Event) -> None:
        match event.kind:
            case "speech" if event.actor is not None:
                for act in event.acts:
                    self._note_act(event.actor, act)
                    self.said_today.add((event.actor, event.word, act))
            case "ballot" if event.actor is not None and event.public:
                for target in event.targets if self.rules.ability[event.word].votes_against else ():
                    self._note_attack(event.actor, target)
                    self.aims_today[event.actor] = target
            case "period" if event.word == DAY:
                self.aims_today.clear()
                self.said_today.clear()
            case "role":
                self.roles[event.targets[0]] = event.word
            case "side":
                self.sides[event.targets[0]] = event.word
            case "forget":
                self.roles.pop(event.targets[0], None)
                self.sides.pop(event.targets[0], None)
            case "finding" if len(event.targets) == 1:
                self.findings[event.targets[0]] = event.word
            case "finding":
                self.leads.append((event.targets, event.word))
            case "status":
                self.last_exit = event.period
                if implied := self.rules.cause[event.value].implies:
                    self.implied[event.targets[0]] = implied
            case "notice" if implied := self.rules.notice[event.word].implies:
                self.implied[event.targets[0]] = implied
            case _:
                pass

    def _note_attack(self, speaker: int, subject: int) -> None:
        self.attacks[speaker][subject] = min(3, self.attacks[speaker][subject] + 1)
        self.attackers[subject][speaker] = True

    def _note_act(self, speaker: int, act: Act) -> None:
        if act.verb == "claim":
            if self.claims.setdefault(speaker, str(act.args[0])) != act.args[0]:
                self.turncoats.add(speaker)
            self.claims[speaker] = str(act.args[0])
            return
        subject = seats_in(act.args)[0]
        if act.verb == "report":
            self.reports[speaker, subject] = str(act.args[1])
        elif act.verb == "defend":
            self.defences[speaker, subject] += 1
        else:
            self._note_attack(speaker, subject)
            if act.verb == "intend":
                self.aims_today[speaker] = subject
