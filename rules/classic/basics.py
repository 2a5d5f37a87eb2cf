"""What the three classic games share: two sides, the Mafia's kill, the morning, and the win at parity."""

from collections import Counter
from collections.abc import Sequence

from ..core import (
    EVERYONE,
    Ability,
    Cause,
    Intent,
    Notice,
    Role,
    SetupError,
    Side,
    Table,
    aims,
    check_win,
    dealing,
    exits,
    night,
    only,
)
from ..core.night import NIGHT_MOVE

TOWN = Side("town", "Wins as soon as no Mafia member lives.", uninformed=True)
MAFIA = Side("mafia", "Wins as soon as its living members are as many as all the others.", hidden=True)
SIDES = (TOWN, MAFIA)

QUIET_NIGHT = Notice("quiet_night", "The night was quiet: nobody died.")
KILLER = "killer"
"""The trait of those who pick the Mafia's victim."""


def _kill(table: Table, intent: Intent) -> None:
    cause = table.rules.cause["killed"]
    exits.doom(table, intent.target, cause, table.rules.ability["kill"].rule, by=intent.actor, how="kill")


def save(table: Table, intent: Intent) -> None:
    exits.spare(table, intent.target, table.rules.ability[intent.ability].rule, by=intent.actor)


def mafia(rule: str) -> Role:
    kill = Ability(
        "kill", rule,
        "Point at tonight's victim, who cannot be one of the Mafia. You point in turn and see the earlier"
        " picks. The most picked dies; in a tie, the latest of the tied picks.",
        when=(NIGHT_MOVE,), purpose="harm", effect=_kill, aims=(aims.OUTSIDER,), compulsory=True,
        seen="effect", phrase="{actor} points at {target} as the victim.",
    )  # fmt: skip
    text = "Knows the other Mafia members. Together they kill one player each night."
    return Role("mafia", "mafia", rule, text, (kill,), traits=frozenset({KILLER, dealing.ACQUAINTED}))


def villager(rule: str) -> Role:
    return Role("villager", "town", rule, "Has no night move. Talks, reasons and votes.")


def fill_cast(players: int, mafia: int, *others: str) -> tuple[str, ...]:
    _check_minority(mafia, players)
    return ("mafia",) * mafia + others + ("villager",) * (players - mafia - len(others))


def causes(cast: Sequence[str], own: Sequence[Role], *, reveals: bool = False) -> tuple[Cause, ...]:
    """A death at night clears its victim, unless a user's own role may have been the killer."""
    ours = set(cast) <= {role.id for role in own}
    killed = Cause(
        "killed", "{target} was killed in the night.", reveals=reveals, implies=TOWN.id if ours else ""
    )
    return killed, Cause("executed", "{target} is voted out.", reveals=reveals)


def deal(table: Table) -> list[str]:
    rules = table.rules
    _check_minority(sum(rules.role[role].side == MAFIA.id for role in rules.cast), len(rules.cast))
    return dealing.shuffle(table)


def _check_minority(mafia: int, players: int) -> None:
    if mafia < 1:
        raise SetupError("the cast is impossible: it has no Mafia")
    if 2 * mafia >= players:
        raise SetupError(f"the cast is impossible: {mafia} Mafia among {players} players have already won")


def call_night(table: Table, turn: int = 0, picks: tuple[Intent, ...] = ()) -> None:
    """One turn for each killer who was dealt, alive or not, so that the night's length tells nothing.

    All other roles move during the first turn.
    """
    rules = table.rules
    if turn == max(1, sum(KILLER in rules.role[role].traits for role in rules.cast)):
        _pick_victim(table, picks)
        table.push(night.resolve, morning)
        return
    killers = table.with_trait(KILLER)
    others = [] if turn else [seat for seat in table.living if seat not in killers]
    table.ask(NIGHT_MOVE, others + killers[turn : turn + 1], _take_turn, turn, picks)


def _take_turn(table: Table, intents: list[Intent], turn: int, picks: tuple[Intent, ...]) -> None:
    for intent in intents:
        if intent.ability == "kill":
            table.show(only(table.with_trait(KILLER)), intent)
            picks += (intent,)
        else:
            night.plan(table, [intent])
    table.push((call_night, turn + 1, picks))


def _pick_victim(table: Table, picks: tuple[Intent, ...]) -> None:
    if picks:
        counts = Counter(pick.target for pick in picks)
        night.plan(table, [max(reversed(picks), key=lambda pick: counts[pick.target])])


def morning(table: Table) -> None:
    table.push(check_win)
    exits.settle(table)
    if not table.unannounced:
        table.notify(EVERYONE, QUIET_NIGHT)
    exits.announce(table)


def execute(table: Table, seat: int, rule: str) -> None:
    # Pushed first, so that whatever the exit sets off comes before it.
    table.push(check_win)
    exits.remove(table, seat, table.rules.cause["executed"], rule)


def judge(table: Table) -> Sequence[str] | None:
    mafia = len(table.members(MAFIA.id))
    if mafia == 0:
        return [TOWN.id]
    return [MAFIA.id] if 2 * mafia >= len(table.living) else None
