"""The declarations from which a ruleset is composed.

A phrase is a format string over `{actor}`, `{target}`, `{other}` (the second target), `{targets}`, `{value}`
and `{title}`, which is a value that names a role or a side, with its article. `{value:one vote|# votes}`
chooses a form by number. Players' own words never pass through a phrase.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from ..compat import keep_old_names
from .errors import DeclarationError, unknown
from .events import DEAD, STATUSES
from .moves import ACT_FORMS, Arg, Args, Intent, Move
from .validation import Validated, phrase_problem, step_problem, word_problem

if TYPE_CHECKING:
    from .knowledge import Knowledge, View
    from .table import Table

T = TypeVar("T")
Seen = Literal["host", "holder", "table"]
Purpose = Literal["harm", "hinder", "help", "inform", "recruit", "vote", "talk", "other"]
Step = Callable[..., None] | tuple[Any, ...]
"""A module-level function of the table, alone or followed by plain-data arguments."""

INFORMED = "informed"
"""Tells bots that a role gets results without a move."""
DISCREET = "discreet"
"""Tells bots that it is unsafe to claim a role."""


@dataclass(frozen=True)
class Side(Validated):
    """Scores ask how well the `uninformed` sides find the members of the `hidden` ones."""

    id: str
    goal: str
    hidden: bool = False
    uninformed: bool = False
    title: str = ""
    """What follows `plays for`, where that is not `the` and the id."""


@dataclass(frozen=True)
class Topic(Validated):
    """A kind of decision.

    A `secret` topic calls every seat in play, so it must be opened whether or not anyone can use it.
    Beliefs are probed before a day's first `ballot`. With a `penalty`, a forfeit reaches the ruleset
    instead of becoming a pass or a move by lot. `words` limits free text. An answer that is not `counted`
    leaves `View.turn` as it is.
    """

    id: str
    question: str
    rule: str = ""
    _: KW_ONLY
    secret: bool = False
    ballot: bool = False
    penalty: bool = False
    words: int | None = None
    counted: bool = True


@dataclass(frozen=True)
class Mark(Validated, Generic[T]):
    """An immutable value on a seat or on the table: poison, an item, charges, last night's target.

    Each change is told to those who have `seen` it, by `phrase`, or by `gone` when it ends.
    """

    id: str
    phrase: str
    seen: Seen
    holds: Literal["count", "seats", "word", "data"]
    empty: T
    gone: str = ""

    def validate(self) -> None:
        self.refuse("id", self.id in ("", "role", "side") and "this id is reserved")
        self.refuse("phrase", phrase_problem(self.phrase) or phrase_problem(self.gone))

    @staticmethod
    def count(id: str, phrase: str = "", seen: Seen = "host", gone: str = "") -> Mark[int]:
        """A number, or a flag that is 1 while it is set."""
        return Mark(id, phrase, seen, "count", 0, gone)

    @staticmethod
    def seats(id: str, phrase: str = "", seen: Seen = "host", gone: str = "") -> Mark[tuple[int, ...]]:
        """A tuple of seats."""
        return Mark[tuple[int, ...]](id, phrase, seen, "seats", (), gone)

    @staticmethod
    def word(id: str, phrase: str = "", seen: Seen = "host", gone: str = "") -> Mark[str]:
        """A role, a side, a finding or one of the `extra_words`."""
        return Mark(id, phrase, seen, "word", "", gone)

    @staticmethod
    def data(id: str, phrase: str = "", seen: Seen = "host", gone: str = "") -> Mark[tuple[Any, ...]]:
        """Nested tuples of numbers and strings. A policy sees only whether it is set."""
        return Mark[tuple[Any, ...]](id, phrase, seen, "data", (), gone)


@dataclass(frozen=True)
class Notice(Validated):
    """An announcement or private message of a ruleset's own. `implies` is a finding that it proves."""

    id: str
    phrase: str
    implies: str = ""
    observed: bool = True
    """Whether observations have a place for it. One that only says what silence means needs none."""
    routine: bool = False
    """With the value 0 it is no news, and is narrated only after another notice about the same player."""

    def validate(self) -> None:
        self.refuse("phrase", phrase_problem(self.phrase))


@dataclass(frozen=True)
class Cause(Validated):
    """A change of status as the table hears of it. `implies` is a finding that it proves."""

    id: str
    phrase: str
    status: str = DEAD
    reveals: bool = False
    implies: str = ""

    def validate(self) -> None:
        self.refuse("phrase", phrase_problem(self.phrase))
        self.refuse("status", self.status not in STATUSES and unknown("status", self.status, STATUSES))


@dataclass(frozen=True)
class Finding(Validated):
    """What a check can answer and `report` can assert: a role, a side or a mark, or its `opposite`."""

    id: str
    _: KW_ONLY
    roles: tuple[str, ...] = ()
    sides: tuple[str, ...] = ()
    mark: str = ""
    opposite: bool = False
    phrase: str = ""
    """What it says of a player, such as `is of high rank`, where the id would read badly."""

    def fits(self, role: str, side: str, marked: bool = False) -> bool:
        """Whether it is true of a player with this role and side, who has its mark or not."""
        return (role in self.roles or side in self.sides or marked) != self.opposite


Declaration = Topic | Mark[Any] | Notice | Cause | Finding


def require_declared(used: Declaration, declared: Mapping[str, Declaration]) -> None:
    """Refuse to tell of something that the rules could not put into words."""
    if used.id not in declared:
        raise DeclarationError(
            f"{type(used).__name__} {used.id!r} is used but not declared;"
            " add it to the `declarations` of its Role or of the Rules"
        )


def declared_in(*modules: ModuleType) -> tuple[Declaration, ...]:
    """The topics, marks, notices, causes and findings at the top level of these modules."""
    values: list[Any] = [value for module in modules for value in vars(module).values()]
    kinds: Any = (Topic, Mark, Notice, Cause, Finding)
    return tuple(value for value in values if type(value) in kinds)


@dataclass(frozen=True)
class Aim(Validated):
    """One argument of an ability: its choices, which follow from what the seat knows.

    `at` tells bots whom it suits, where the ability's purpose does not. `word` names the argument
    (`ROLE`) if it is a word and not a player.
    """

    choices: Callable[[Knowledge], Sequence[Arg]]
    at: Literal["", "foe", "friend", "stranger", "anyone"] = ""
    word: str = ""


def _always(_known: Knowledge) -> bool:
    return True


def _never(_known: Knowledge) -> bool:
    return False


@dataclass(frozen=True)
class Ability(Validated):
    """One use of a verb: when it is offered, at what, and what it does."""

    verb: str
    rule: str
    text: str
    _: KW_ONLY
    when: tuple[Topic, ...]
    purpose: Purpose
    effect: Callable[[Table, Intent], None] | None = None
    aims: tuple[Aim, ...] = ()
    id: str = ""
    """Tells apart two abilities with one verb. The default is the verb."""
    slot: str = ""
    """Its row of the night's order table. The default is the id."""
    ready: Callable[[Knowledge], bool] = _always
    allows: Callable[[Knowledge, Args], bool] | None = None
    """Bars combinations of arguments."""
    limit: Callable[[Knowledge], str] | None = None
    """Names, in a sentence, another rule that narrows the choices now."""
    distinct: bool = False
    unordered: bool = False
    compulsory: bool | Callable[[Knowledge], bool] = False
    """While it is offered, `pass` is not."""
    ordered: Callable[[Knowledge], bool] = _never
    """Whether another player has forced this compulsory move now. A referee then makes it unasked."""
    charges: Mark[int] | None = None
    """Needs one of these, and spends it when used."""
    seen: Literal["maker", "table", "effect"] = "maker"
    """Who is told of the move when it is made; with `effect`, the ruleset tells."""
    spoken: bool = False
    phrase: str = ""
    """How the move is narrated."""
    vet: Callable[[View, Move], str] | None = None
    """Gives the reason to refuse a move's text, or nothing."""
    traits: frozenset[str] = frozenset()
    worth: Callable[[Knowledge, Args, Sequence[float]], float] | None = None
    """Advice for bots where purpose and aims would mislead. Given each seat's chance of being a foe,
    it rates a use from -1 to 1, with a pass at 0."""
    vote: Literal["against", "for"] = "against"
    """Whether a vote counts against its target, or for it, as in an election or a vote to spare."""
    reveals: bool = False
    """It is made in secret, but is meant to tell others of its maker or its result. `check` allows that."""
    interrupts: tuple[Topic, ...] = ()
    """A host's move that needs a batch of one of these topics to be open, and closes it as one more answer.
    Any player whom it names must owe a move in that batch."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", self.id or self.verb)
        object.__setattr__(self, "slot", self.slot or self.id)
        super().__post_init__()

    def validate(self) -> None:
        reserved = self.verb in ("pass", "forfeit", "skip", *ACT_FORMS)
        self.refuse("verb", "the notation has this word already" if reserved else word_problem(self.verb))
        self.refuse("phrase", phrase_problem(self.phrase))
        self.refuse("aims", sum(not aim.word for aim in self.aims) > 4 and "a move names at most 4 players")
        self.refuse("spoken", self.verb == "say" and not self.spoken and "`say` is always spoken")
        self.refuse("vote", self.vote == "for" and not self.votes_for and "it needs purpose='vote'")
        if mark := self.charges:
            usable = mark.holds == "count" and mark.seen != "host"
            self.refuse("charges", not usable and f"{mark.id!r} must be a count that its holder sees")

    @property
    def votes_against(self) -> bool:
        """Whether this is a vote that a player gives to a suspect."""
        return self.purpose == "vote" and self.vote == "against"

    @property
    def votes_for(self) -> bool:
        """Whether this is a vote that a player gives to someone trusted."""
        return self.purpose == "vote" and self.vote == "for"

    @property
    def form(self) -> str:
        """The move as the rulebook writes it, such as `guess X ROLE`."""
        players = iter("XYZW")
        return " ".join([self.verb, *(aim.word or next(players) for aim in self.aims)])


class Exit(NamedTuple):
    """A death or jailing on its way through the queue. Only `cause` is ever announced."""

    seat: int
    cause: Cause
    by: int | None = None
    rule: str = ""
    how: str = ""


@dataclass(frozen=True)
class Role(Validated):
    """A role holds no state. One without a side is an addition to another, such as a character."""

    id: str
    side: str
    rule: str
    text: str
    abilities: tuple[Ability, ...] = ()
    _: KW_ONLY
    traits: frozenset[str] = frozenset()
    starts: Mapping[Mark[Any], Any] = field(default_factory=dict[Mark[Any], Any])
    """The marks that a holder starts with, such as charges."""
    on_exit: Callable[[Table, Exit], None] | None = None
    """Runs when a holder dies or is jailed, before that is announced."""
    declarations: tuple[Declaration, ...] = ()
    """The marks, notices, causes, findings and further topics that it uses."""
    at_night: Step | None = None
    """Runs at the night's row `*` whenever the role is in the cast, even if its holders are dead, so that a
    decision which it opens shows nothing."""
    title: str = ""
    """What narration calls a holder, where that is not the id after `the` or `a`."""

    def validate(self) -> None:
        self.refuse("at_night", step_problem(self.at_night))
        for mark, value in self.starts.items():
            fits = isinstance(value, (int, float) if mark.holds == "count" else type(mark.empty))
            self.refuse("starts", not fits and f"{mark.id!r} holds {mark.holds}, not {value!r}")


@dataclass(frozen=True)
class Slot(Validated):
    """A row of the night's order table: the intents of that slot, then `step` if there is one.

    The row `*` takes the abilities that have no row, such as those of a user's own roles.
    """

    id: str
    step: Step | None = None

    def validate(self) -> None:
        self.refuse("step", step_problem(self.step))


@dataclass(frozen=True)
class Passage(Validated):
    """A paragraph of the rules as players read them."""

    title: str
    text: str


keep_old_names(__name__)
