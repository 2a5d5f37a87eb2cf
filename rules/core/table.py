"""The state of a game, and all that a ruleset can do to it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from random import Random
from typing import Any, TypeVar

from ..compat import keep_old_names
from .decisions import decide
from .declarations import Exit, Mark, Notice, Step, Topic, require_declared
from .errors import DeclarationError, unknown
from .events import ALIVE, EVERYONE, HOST, HOST_ONLY, Audience, Event, EventKind, Outcome, hearers, only
from .knowledge import FOLDED, Dated, Knowledge
from .moves import IDLE, Act, Decision, Intent, Move, from_fields, seats_in
from .ruleset import Rules

T = TypeVar("T")
_CONTAINERS = (
    "roles", "sides", "status", "marks", "expiry", "log", "agenda", "pending", "intents", "visits", "doomed",
    "unannounced",
)  # fmt: skip


class Table(Dated):
    """Plain data and an agenda of steps. Only rulesets and the host hold one."""

    def __init__(self, rules: Rules, seed: int, names: tuple[str, ...], manual_host: bool) -> None:
        self.rules = rules
        self.seed = seed
        self.names = names
        self.manual_host = manual_host
        self.roles = [""] * len(names)
        self.sides = [""] * len(names)
        self.status = [ALIVE] * len(names)
        self.marks: dict[tuple[str, int | None], Any] = {}
        """By the mark's id and the seat, which is None for a mark on the table."""
        self.expiry: dict[tuple[str, int | None], int] = {}
        self.period = 0
        self.outcome: Outcome | None = None
        self.log: list[tuple[Audience, Event]] = []
        self.known = [*(Knowledge(rules.public, seat) for seat in rules.seats), Knowledge(rules, HOST)]
        """What each seat knows. The host is last, so that `HOST` is its index."""
        self.agenda: list[Step] = []
        """What is still to happen, the next step last."""
        self.topic: Topic | None = None
        self.pending: dict[int, Decision] = {}
        self.then: tuple[Any, ...] = ()
        self.probed = -1
        """The latest period for which beliefs have been due."""
        self.intents: list[Intent] = []
        """Tonight's moves that have yet to resolve."""
        self.visits: list[Intent] = []
        """Tonight's moves that have taken effect, as they finally landed."""
        self.doomed: list[Exit] = []
        self.unannounced: list[Exit] = []

    def clone(self) -> Table:
        """An independent copy. Events and all else that is frozen are shared."""
        twin = object.__new__(Table)
        twin.__dict__ = state = vars(self).copy()
        for name in _CONTAINERS:
            state[name] = state[name].copy()
        twin.known = list(map(Knowledge.copy_of, self.known))
        return twin

    # Reading

    @property
    def living(self) -> list[int]:
        """The seats that are alive and free, whatever has been announced."""
        return [seat for seat, status in enumerate(self.status) if status == ALIVE]

    def alive(self, seat: int) -> bool:
        """Whether a seat is alive and free."""
        return self.status[seat] == ALIVE

    def members(self, side: str) -> list[int]:
        """The living seats of a side."""
        status = self.status
        return [seat for seat, held in enumerate(self.sides) if held == side and status[seat] == ALIVE]

    def has_trait(self, seat: int, trait: str) -> bool:
        """Whether a seat's role has a trait."""
        return self.roles[seat] in self.rules.with_trait.get(trait, ())

    def with_role(self, role: str) -> list[int]:
        """The living seats that hold a role."""
        return [seat for seat in self.living if self.roles[seat] == role]

    def with_trait(self, trait: str) -> list[int]:
        """The living seats whose role has a trait."""
        holders, status = self.rules.with_trait.get(trait, ()), self.status
        return [seat for seat, role in enumerate(self.roles) if role in holders and status[seat] == ALIVE]

    def get(self, seat: int | None, mark: Mark[T]) -> T:
        """A seat's mark, or with None the table's."""
        return self.marks.get((mark.id, seat), mark.empty)

    def marked(self, mark: Mark[Any]) -> list[int]:
        """The seats that have a mark, living or not."""
        return [seat for seat in self.rules.seats if (mark.id, seat) in self.marks]

    def rng(self, *purpose: object) -> Random:
        """A generator fixed by the seed, the period and the purpose, so one draw never shifts another."""
        return Random(f"{self.seed}/{self.period}/{purpose}")

    # Telling

    def emit(
        self,
        to: Audience,
        kind: EventKind,
        actor: int | None = None,
        targets: tuple[int, ...] = (),
        word: str = "",
        value: Any = None,
        acts: tuple[Act, ...] = (),
        text: str = "",
        rule: str = "",
    ) -> None:
        """Log an event for an audience, who learn it at once. The methods below are the usual ways in."""
        fields = kind, self.period, to == EVERYONE, actor, targets, word, value, acts, text, rule
        event = from_fields(Event, fields)
        self.log.append((to, event))
        if kind in FOLDED:
            known = self.known
            for seat in hearers(to, len(known) - 1):
                known[seat].learn(event)

    def notify(
        self, to: Audience, notice: Notice, *targets: int, actor: int | None = None, value: Any = None
    ) -> None:
        """Announce a notice, whose phrase is filled from the other arguments."""
        require_declared(notice, self.rules.notice)
        self.emit(to, "notice", actor, targets, notice.id, value)

    def tell_finding(self, to: Audience, finding: str, *targets: int) -> None:
        """Tell a true result: the finding holds for at least one of the targets."""
        if finding not in self.rules.finding:
            raise DeclarationError(f"a result is the {unknown('finding', finding, self.rules.finding)}")
        self.emit(to, "finding", None, targets, finding)

    def reveal(self, seat: int, to: Audience, *, role: bool = True, side: bool = True) -> None:
        """Tell a seat's true role, side or both."""
        if role:
            self.emit(to, "role", None, (seat,), self.roles[seat])
        if side:
            self.emit(to, "side", None, (seat,), self.sides[seat])

    def show(self, to: Audience, intent: Intent) -> None:
        """Tell of a move as its maker made it."""
        kind = "ballot" if self.rules.ability[intent.ability].purpose == "vote" else "move"
        self.emit(to, kind, intent.actor, seats_in(intent.args), intent.ability, intent.args)

    def speak(self, to: Audience, intent: Intent, *, signed: bool = True) -> None:
        """Deliver a spoken move. Unless it is `signed`, the speaker is not named."""
        actor = intent.actor if signed else None
        self.emit(to, "speech", actor, seats_in(intent.args), intent.ability, None, intent.acts, intent.text)

    def explain(
        self, rule: str, phrase: str, *targets: int, actor: int | None = None, word: str = ""
    ) -> None:
        """Log for the host why something happened. The phrase shows `word` as `{value}`."""
        self.emit(HOST_ONLY, "ruling", actor, targets, word, phrase, rule=rule)

    # Changing

    def assign(
        self, seat: int, role: str | None = None, side: str | None = None, *, told: bool = True
    ) -> None:
        """Change a seat's role, side or both."""
        if role and role not in self.rules.role:
            raise DeclarationError(f"a seat is given the {unknown('role', role, self.rules.role)}")
        self.roles[seat] = role or self.roles[seat]
        self.sides[seat] = side or self.sides[seat]
        self.reveal(seat, only(seat) if told else HOST_ONLY, role=bool(role), side=bool(side))

    def mark(self, seat: int | None, mark: Mark[T], value: T = 1, *, lasts: int | None = None) -> None:
        """Set a mark. It `lasts` to the end of this period (0), of the next (1), and so on, or for good."""
        key = mark.id, seat
        if lasts is None or not value:
            self.expiry.pop(key, None)
        else:
            require_declared(mark, self.rules.mark)
            self.expiry[key] = self.period + lasts
        if value == self.marks.get(key, mark.empty):
            return
        if value:
            self.marks[key] = value
        else:
            del self.marks[key]
        if mark.seen == "table":
            self.disclose(seat, mark, EVERYONE)
        elif mark.seen == "holder" and seat is not None:
            self.disclose(seat, mark, 1 << seat)
        elif mark.phrase:
            self.disclose(seat, mark, HOST_ONLY)

    def unmark(self, seat: int | None, mark: Mark[Any]) -> None:
        """Remove a mark."""
        self.mark(seat, mark, mark.empty)

    def add(self, seat: int | None, mark: Mark[int], amount: int = 1) -> None:
        """Raise or lower a count, but not below 0."""
        self.mark(seat, mark, max(0, self.get(seat, mark) + amount))

    def spend(self, seat: int | None, mark: Mark[int]) -> bool:
        """Use up one of a mark, if there is one."""
        had = self.get(seat, mark) > 0
        self.add(seat, mark, -1)
        return had

    def disclose(self, seat: int | None, mark: Mark[Any], to: Audience) -> None:
        """Tell a mark's present value. Later changes reach only those who usually see it."""
        require_declared(mark, self.rules.mark)
        self.emit(to, "mark", None, () if seat is None else (seat,), mark.id, self.get(seat, mark))

    # Steering

    def push(self, *steps: Step) -> None:
        """Run these steps next, in this order, after any open decision."""
        self.agenda.extend(reversed(steps))

    def ask(self, topic: Topic, seats: Collection[int], then: Callable[..., None], *args: Any) -> None:
        """Open a sealed batch. When all have answered, `then(table, intents, *args)` runs.

        A seat with no move to make is left out. On a secret topic it is called idly instead, and so is
        everyone whom the table believes to be in play. Idle and skipped seats give no intent.
        """
        asked: dict[int, Decision] = {}
        for seat in seats:
            if decision := decide(self.known[seat], topic):
                asked[seat] = decision
        if topic.secret:
            require_declared(topic, self.rules.topic)  # any other is known from the abilities on offer
            idle: Decision = from_fields(Decision, (topic.id, IDLE, ()))
            asked = dict.fromkeys((*self.known[HOST].living, *seats), idle) | asked
        if not asked:
            then(self, [], *args)
            return
        if topic.ballot:
            self.call_probe()
        self.topic, self.then = topic, (then, *args)
        self.pending = dict(sorted(asked.items())) if len(asked) > 1 else asked

    def consult(self, topic: Topic, default: Move, then: Callable[..., None], *args: Any) -> None:
        """Leave a choice to the host, as `ask` does to seats. The seeded host answers `default`."""
        if self.manual_host:
            self.ask(topic, [HOST], then, *args)
            return
        decision = decide(self.known[HOST], topic)
        offer = decision and decision.offer_for(default)
        intents = [Intent(HOST, default.verb, offer.ability, default.args)] if offer else []
        if intents and intents[0].made:
            self.show(HOST_ONLY, intents[0])
        then(self, intents, *args)

    def call_probe(self, period: int | None = None) -> None:
        """Today's beliefs are due before the next decision, unless they have been already."""
        period = self.period if period is None else period
        if self.probed < period:
            self.probed = period
            self.emit(HOST_ONLY, "probe", value=period)

    def finish(
        self, winners: Sequence[str], seats: Iterable[int] | None = None, *, truncated: bool = False
    ) -> None:
        """End the game. Unless `seats` is given, every member of a winning side wins."""
        if seats is None:
            if not set(winners) <= self.rules.side.keys():
                raise DeclarationError(f"the winners are a list of the sides' ids, not {winners!r}")
            seats = [seat for seat in self.rules.seats if self.sides[seat] in winners]
        empty = tuple(seat for seat in self.rules.seats if not self.roles[seat])
        self.outcome = Outcome(tuple(winners), tuple(sorted(seats)), truncated, empty)
        self.agenda.clear()
        self.pending = {}
        result = "won" if winners else "truncated" if truncated else "drawn"
        self.emit(EVERYONE, "outcome", word=result, value=tuple(winners))


keep_old_names(__name__)
