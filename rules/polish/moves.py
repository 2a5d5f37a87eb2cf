"""What all night moves share: when they are offered, what their makers remember, and their results."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..core import NIGHT_MOVE, Ability, Aim, Arg, Args, Audience, Intent, Knowledge, Mark, Notice, Table, only
from ..core.decisions import roles_of
from ..core.declarations import Purpose
from ..mechanics import lists
from ..mechanics.traits import move_has
from . import versions
from .seats import ALSO

REMEMBERED = "remembered"
"""A move that limits later ones, and so goes into its maker's diary."""
SERVICE = "service"
"""A move that fills an order."""
OBEDIENT = "obedient"
"""A move that can fill a compulsory order, and is then the only kind offered."""
BEHIND_BARS = "behind_bars"
"""A move that reaches a prisoner."""
INDOORS = "indoors"
"""A move that keeps its maker out of reach from the night's start."""
PAIR = "pair"
"""A move that visits both of its targets."""
TOGETHER = "together"
"""A move that a team makes as one."""
WATCH = "watch"
"""A move that the Journalist sees as watching."""
RESTLESS = "restless"
"""May not pass on two nights running."""
SHARED_DIARY = "shared_diary"
"""A move that limits the whole police's later ones."""
ANSWERED = "answered"
"""A move that gives a result whenever it gets through."""
CRIME = "crime"

DIARY = Mark.data("diary", seen="holder")
ORDERED = Mark.seats(
    "ordered", "{target} has {value:an order|orders} to attend to {value} tonight.", "holder"
)
SPIKE_ORDERED = Mark.seats(
    "spike_ordered",
    "{target} has {value:a Mafia order|Mafia orders} to spike the drink of {value}.",
    "holder",
)
BOUND = Mark.count("bound", "{target} must carry out the order.", "holder")
RESULTS = Mark.data("results")
AWAITED = Mark.word("awaited")
"""The verb of a player's move tonight, until it has given a result."""
FROZEN = Mark.count("frozen")
NO_RESULT = Notice("no_result", "Your move tonight ({value}) brought no result.", observed=False)


class Entry(NamedTuple):
    night: int
    verb: str
    args: Args


def _always(_known: Knowledge) -> bool:
    return True


def night_move(
    verb: str,
    rule: str,
    text: str,
    purpose: Purpose,
    effect: Callable[[Table, Intent], None],
    *aims: Aim,
    id: str = "",
    ready: Callable[[Knowledge], bool] = _always,
    traits: Sequence[str] = (),
    **details: Any,
) -> Ability:
    """A move for a free player. It resolves in the row that has its id, or else in its role's row."""
    obedient = OBEDIENT in traits
    traits = (*traits, ANSWERED) if purpose == "inform" else traits

    def offered(known: Knowledge) -> bool:
        if not known.alive or (bound(known) and not obedient):
            return False
        return ready(known) and (not known.own(ALSO) or _comes_first(known, verb, id or verb))

    if obedient:
        details["compulsory"] = details["ordered"] = bound
        details.setdefault("limit", duty)
    return Ability(
        verb, rule, text, when=(NIGHT_MOVE,), purpose=purpose, effect=effect, aims=aims, id=id, ready=offered,
        traits=frozenset(traits), **details,
    )  # fmt: skip


def _comes_first(known: Knowledge, verb: str, id: str) -> bool:
    """Of two roles with one verb, the newer gives it its meaning."""
    rivals = (
        a.id for role in roles_of(known) for a in role.abilities if a.verb == verb and NIGHT_MOVE in a.when
    )
    return next(rivals, id) == id


def bound(known: Knowledge) -> bool:
    return bool(known.own(BOUND))


def duty(known: Knowledge) -> str:
    return "You are under a compulsory order (PL-55)." * bound(known)


def remember(table: Table, intent: Intent, seat: int | None = None) -> None:
    """Note a move as it was chosen. Where it landed may be a secret from its maker."""
    entry = table.number, intent.verb, intent.args
    lists.append(table, intent.actor if seat is None else seat, DIARY, entry)


def uses(known: Knowledge, *verbs: str) -> list[Entry]:
    return [Entry(night, verb, args) for night, verb, args in known.own(DIARY) if verb in verbs]


def named(known: Knowledge, *verbs: str, ago: int | None = None) -> set[Any]:
    """Whom a seat has named with these verbs: ever, or so many nights ago."""
    entries = uses(known, *verbs)
    return {arg for entry in entries if ago in (None, known.number - entry.night) for arg in entry.args}


def visited(table: Table, intent: Intent) -> tuple[int, ...]:
    return intent.targets if move_has(table, intent, PAIR) else intent.targets[:1]


def accomplices(table: Table, intent: Intent) -> list[int]:
    """Those who have so far made this very move tonight, its maker included."""
    return [v.actor for v in table.visits if (v.ability, v.args) == (intent.ability, intent.args)]


class Result(NamedTuple):
    """An event that waits for the morning, since its owner may yet forget it."""

    owner: int
    to: Audience
    kind: str
    word: str
    targets: tuple[int, ...]
    value: Any = None
    answers: bool = True
    """It is of the kind that its owner's move gives, and not something that befell him."""


def await_result(table: Table, intent: Intent) -> None:
    if move_has(table, intent, ANSWERED) and not versions.is_first(table):
        table.mark(intent.actor, AWAITED, intent.verb, lasts=0)


def learn(table: Table, seat: int, finding: str, target: int) -> None:
    keep_result(table, Result(seat, only(seat), "finding", finding, (target,)))


def notice(
    table: Table, seat: int, notice: Notice, *targets: int, value: Any = None, answers: bool = False
) -> None:
    keep_result(table, Result(seat, only(seat), "notice", notice.id, targets, value, answers))


def keep_result(table: Table, result: Result) -> None:
    lists.append(table, None, RESULTS, result, lasts=0)


def give_results(table: Table) -> None:
    """Whoever waited for a result in vain is told so. That says no more than silence would, and not why."""
    for owner, to, kind, word, targets, value, answers in table.get(None, RESULTS):
        if not table.get(owner, FROZEN):
            table.emit(to, kind, None, targets, word, value)
            if answers:
                table.unmark(owner, AWAITED)
    for seat in table.marked(AWAITED):
        table.notify(only(seat), NO_RESULT, value=table.get(seat, AWAITED))


def usual_place(table: Table, role: str) -> int:
    """The place in the order of a role that makes no move."""
    ranks = table.rules.rank
    rows = (role, *(ability.slot for ability in table.rules.role[role].abilities), "*")
    return next(ranks[row] for row in rows if row in ranks)


def not_named(aim: Aim, verb: str, ago: int | None = None) -> Aim:
    """The choices of `aim` that a seat has not named with a verb: ever, or so many nights ago."""

    def choices(known: Knowledge) -> list[Arg]:
        barred = named(known, verb, ago=ago)
        return [arg for arg in aim.choices(known) if arg not in barred]

    return Aim(choices)
