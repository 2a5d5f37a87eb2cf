"""A ruleset, and the rules that it composes for one choice of options."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Generic

from typing_extensions import TypeVar

from ..compat import keep_old_names
from . import dealing, plugins
from .declarations import (
    Ability,
    Cause,
    Declaration,
    Exit,
    Finding,
    Mark,
    Notice,
    Passage,
    Role,
    Side,
    Slot,
    Step,
    Topic,
)
from .errors import DeclarationError, SetupError, unknown
from .events import DAY, NIGHT
from .guide import Guide
from .moves import ACT_FORMS, Intent
from .options import Options, read_options
from .validation import Validated, misspelling, step_problem, word_problem

if TYPE_CHECKING:
    from .knowledge import Knowledge
    from .table import Table

Declared = TypeVar("Declared", bound=Declaration | Ability | Role | Side)
AnyOptions = TypeVar("AnyOptions", bound=Options, default=Any)


@dataclass(frozen=True)
class Ruleset(Validated, Generic[AnyOptions]):
    """A game by name. Its functions are module-level, so that games can be pickled."""

    id: str
    title: str
    options: type[AnyOptions]
    compose: Callable[[AnyOptions], Rules]
    options_from_deal: Callable[[Sequence[str]], Mapping[str, Any]] = dealing.options_from_deal
    """The options that an exact deal implies. They are public, so they hold no secret addition."""
    version: int = 1
    """Raised whenever the same moves would give another game."""

    path: str = field(default="", compare=False)
    """The `MODULE:NAME` by which a user's own ruleset was found."""
    killers: str = ""
    """Set it to let deals be counted exactly. It is a finding, and a promise about those who fit it: they
    kill one of the others each night unless a protector stops them, and play goes on while they are alive
    and fewer than the others. No role or side ever changes."""
    earlier: tuple[int, ...] = ()
    """The earlier versions that it can still play. Its steps tell them apart by `rules.ruleset.version`."""

    def validate(self) -> None:
        known = isinstance(self.options, type) and issubclass(self.options, Options)  # pyright: ignore
        self.refuse("options", not known and "expected a subclass of mafiazoo.rules.core.Options")

    @property
    def source(self) -> str:
        """How a record names this ruleset, so that it can be found again."""
        return self.path or self.id

    def as_of(self, version: int) -> Ruleset:
        """An earlier version of this ruleset, for a stored game; or itself, if it cannot play that one."""
        return replace(self, version=version) if version in self.earlier else self

    def rules(self, options: Mapping[str, Any] | None = None) -> Rules:
        """The rules under these options."""
        read = read_options(self.options, options or {})
        return _compose(self, read, (self.path, *sorted(read.model_fields_set)))


@lru_cache(maxsize=256)
def _compose(ruleset: Ruleset, options: Options, _spelling: tuple[str, ...]) -> Rules:
    rules = ruleset.compose(options)
    ruleset.refuse("compose", not isinstance(rules, Rules) and "it must return Rules")  # pyright: ignore
    roles = {role.id: role for role in rules.roles}
    cast: list[str] = []
    for name in rules.cast:
        role = roles.get(name) or plugins.find("role", name, Role)
        if role is None:
            raise SetupError(unknown("role", name, [*roles, *plugins.names("role")]))
        if role.side and role.side not in rules.side:
            raise SetupError(f"role {role.id} has the {unknown('side', role.side, rules.side)}")
        roles[role.id] = role
        cast.append(role.id)
    paths = {name: role for name, role in zip(rules.cast, cast, strict=True) if name != role}
    plugged_in = frozenset(role.id for role in roles.values() if not any(role is own for own in rules.roles))
    rules = replace(
        rules, cast=tuple(cast), roles=tuple(roles.values()), paths=paths, bound=(ruleset, options),
        plugged_in=plugged_in,
    )  # fmt: skip
    _check_references(rules)
    return rules


def _check_references(rules: Rules) -> None:
    """What can be judged only of the whole. A name may be absent because this cast has no use for it."""
    for word in rules.words:
        rules.refuse("roles, sides, findings and extra_words", word_problem(word))
    for told in (*rules.cause.values(), *rules.notice.values()):
        told.refuse("implies", _unknown("finding", told.implies, rules.finding))
    rules.ruleset.refuse("killers", _unknown("finding", rules.ruleset.killers, rules.finding))
    for option in rules.censored:
        rules.refuse("censored", _unknown("option", option, rules.ruleset.options.model_fields))
    for role in rules.roles:
        role.refuse("side", misspelling(role.side, rules.side))
    for finding in rules.finding.values():
        named = (finding.roles, rules.role), (finding.sides, rules.side), ([finding.mark], rules.mark)
        for names, known in named:
            for name in names:
                finding.refuse("roles, sides or mark", misspelling(name, known))
    used = {ability.slot for ability in rules.ability.values()}
    unused = [slot.id for slot in rules.order if slot.id not in used and not slot.step]
    from_outside = {ability.id for role in rules.plugged_in for ability in rules.role[role].abilities}
    for ability in rules.ability.values():
        if ability.slot != ability.id:
            ability.refuse("slot", misspelling(ability.slot, rules.rank))
        elif ability.slot not in rules.rank and ability.id not in from_outside:
            for row in unused:
                rules.refuse("order", misspelling(row, [ability.slot]))
    _ = rules.topic  # refuses two topics with one id


def _unknown(what: str, name: str, known: Collection[str]) -> str:
    return unknown(what, name, known) if name and name not in known else ""


def _none(_known: Knowledge) -> tuple[()]:
    return ()


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Rules(Validated):
    """Everything about a game that is known before the deal.

    `side`, `role`, `ability`, `topic`, `mark`, `notice`, `cause` and `finding` give declarations by id.
    """

    cast: tuple[str, ...]
    """The roles in play, one for each seat, in no order that matters."""
    sides: tuple[Side, ...]
    roles: tuple[Role, ...]
    passages: tuple[Passage, ...]
    day: Step
    night: Step
    """A night includes its morning's announcements."""
    judge: Callable[[Table], Sequence[str] | None]
    """The sides that have won: none for a draw, or None while play goes on."""
    winning_seats: Callable[[Table, Sequence[str]], Iterable[int] | None] | None = None
    """Who shares the win of these sides, where that is not just their members."""
    first: tuple[str, int] = (NIGHT, 1)
    common: tuple[Ability, ...] = ()
    """Abilities that do not come with a role."""
    host: tuple[Ability, ...] = ()
    """The host's moves. Those with no topic may be made at any time."""
    declarations: tuple[Declaration, ...] = ()
    extra_words: tuple[str, ...] = ()
    """Arguments and mark values other than roles, sides and findings."""
    order: tuple[Slot, ...] = (Slot("*"),)
    night_filters: tuple[Callable[[Table, Intent], Intent | None], ...] = ()
    """Each night intent passes through these in turn, and may be edited or stopped."""
    extra_roles: Callable[[Knowledge], Iterable[str]] = _none
    """Further roles whose abilities a seat has."""
    on_exit: Callable[[Table, Exit], None] | None = None
    deal: Callable[[Table], Sequence[str]] = dealing.shuffle
    """Draws each seat's `role+addition` by lot."""
    seat: Callable[[Table, Sequence[str]], None] = dealing.seat_players
    """Sets the table up from a deal, drawn or exact."""
    paths: Mapping[str, str] = field(default_factory=dict[str, str])
    """The ids of the roles that the cast names by import path."""
    censored: Mapping[str, Any] = field(default_factory=dict[str, Any])
    """What the seats see in place of any option that holds a secret."""
    bound: Any = field(default=None)
    """The ruleset and the options. The engine fills this in, with `paths` and `plugged_in`."""
    accused: Callable[[Knowledge], Sequence[int]] = _none
    """Who stands accused now: the players on trial, nominated or in a runoff. Bots and scores read it."""
    plugged_in: frozenset[str] = frozenset()
    """The roles of the cast that are not the ruleset's own."""
    speech_acts: tuple[str, ...] = tuple(ACT_FORMS)
    """The verbs of the acts that a speech may carry."""
    guide: Guide | None = None
    """How a host runs the game in a room."""

    def validate(self) -> None:
        self.refuse("cast", not self.cast and "it is empty")
        self.refuse("day", step_problem(self.day))
        self.refuse("night", step_problem(self.night))
        self.refuse("first", _unknown("phase", self.first[0], (DAY, NIGHT)))
        for verb in self.speech_acts:
            self.refuse("speech_acts", _unknown("speech act", verb, ACT_FORMS))
        rows = [slot.id for slot in self.order]
        self.refuse("order", len(set(rows)) < len(rows) and f"a row is listed twice in {rows}")
        _by_id(self.roles)

    @property
    def ruleset(self) -> Ruleset:
        """The ruleset that composed these rules."""
        return self.bound[0]

    @property
    def options(self) -> Options:
        """The options. `MyOptions.of(table)` gives them with a ruleset's own type."""
        return self.bound[1]

    @property
    def id(self) -> str:
        """The ruleset's id."""
        return self.ruleset.id

    @cached_property
    def public(self) -> Rules:
        """These rules as a seat may read them."""
        return self.ruleset.rules(self.options.given() | dict(self.censored)) if self.censored else self

    @cached_property
    def seats(self) -> range:
        """All seats, those reserved for latecomers included."""
        return range(len(self.cast))

    @cached_property
    def max_days(self) -> int:
        """The last day that is played."""
        return self.options.max_days or 2 * len(self.cast)

    @cached_property
    def side(self) -> dict[str, Side]:
        return _by_id(self.sides)

    @cached_property
    def role(self) -> dict[str, Role]:
        return _by_id(self.roles)

    @cached_property
    def with_trait(self) -> dict[str, frozenset[str]]:
        """The ids of the roles that have each trait."""
        traits = {trait for role in self.roles for trait in role.traits}
        return {trait: frozenset(role.id for role in self.roles if trait in role.traits) for trait in traits}

    @cached_property
    def ability(self) -> dict[str, Ability]:
        owned = [ability for role in self.roles for ability in role.abilities]
        return _by_id([*owned, *self.common, *self.host])

    @cached_property
    def topic(self) -> dict[str, Topic]:
        used = [topic for ability in self.ability.values() for topic in ability.when]
        return _by_id([*used, *self._declared(Topic)])

    @cached_property
    def mark(self) -> dict[str, Mark[Any]]:
        charges = [ability.charges for ability in self.ability.values() if ability.charges]
        starts = [mark for role in self.roles for mark in role.starts]
        return _by_id([*self._declared(Mark), *charges, *starts])

    @cached_property
    def notice(self) -> dict[str, Notice]:
        return _by_id(self._declared(Notice))

    @cached_property
    def cause(self) -> dict[str, Cause]:
        return _by_id(self._declared(Cause))

    @cached_property
    def finding(self) -> dict[str, Finding]:
        """Every role and side is a finding, unless the ruleset gives the word another meaning."""
        roles = {role.id: Finding(role.id, roles=(role.id,)) for role in self.roles if role.side}
        sides = {side: Finding(side, sides=(side,)) for side in self.side}
        return roles | sides | _by_id(self._declared(Finding))

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Every word that can be an argument of a move."""
        return tuple(dict.fromkeys([*self.role, *self.finding, *self.extra_words]))

    @cached_property
    def sayable(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The roles that can be claimed, and the findings that can be reported."""
        return tuple(self.role), tuple(self.finding)

    @cached_property
    def rank(self) -> dict[str, int]:
        """Each row's place in the night's order."""
        return {"*": len(self.order)} | {slot.id: rank for rank, slot in enumerate(self.order)}

    @cached_property
    def night_steps(self) -> list[tuple[int, Step]]:
        """The steps of the rows and of the roles in the cast, in order, each with its row's place."""
        of_roles = [(self.rank["*"], role.at_night) for role in self.roles if role.id in self.cast]
        of_rows = [(rank, slot.step) for rank, slot in enumerate(self.order)]
        return [(rank, step) for rank, step in sorted(of_roles + of_rows, key=lambda row: row[0]) if step]

    @cached_property
    def cache(self) -> dict[Any, Any]:
        """Tables that other modules derive from these rules, kept for as long as they are."""
        return {}

    def period(self, index: int) -> tuple[str, int]:
        """The phase and number of a period. Periods are counted from 0."""
        phase, number = self.first
        if index % 2:
            phase = DAY if phase == NIGHT else NIGHT
        return phase, number + index // 2

    def period_name(self, index: int) -> str:
        """A period as players call it, such as `night 2`."""
        return "{} {}".format(*self.period(index))

    def _declared(self, kind: Any) -> list[Any]:
        owned = [part for role in self.roles for part in role.declarations]
        return [part for part in (*self.declarations, *owned) if type(part) is kind]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and (self is other or self.bound == other.bound)

    def __hash__(self) -> int:
        return hash(self.cast)

    def __repr__(self) -> str:
        return f"Rules({self.id!r}, {self.options.given()})"

    def __reduce__(self) -> tuple[Any, ...]:
        return self.ruleset.rules, (self.options.given(),)


def _by_id(declared: Iterable[Declared]) -> dict[str, Declared]:
    found: dict[str, Declared] = {}
    for part in declared:
        if found.setdefault(part.id, part) != part:
            raise DeclarationError(f"two different {type(part).__name__}s have the id {part.id!r}")
    return found


keep_old_names(__name__)
