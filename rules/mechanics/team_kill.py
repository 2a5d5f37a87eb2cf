"""A team's kill: its members point in turn, and the most picked dies unless saved."""

from collections.abc import Iterable

from ..core import NIGHT_MOVE, Ability, Cause, Intent, Role, Table, aims, exits, night, only
from . import voting
from .traits import count_dealt

KILLER = "killer"
"""The trait of those who pick the victim."""
KILL, KILLED = "kill", "killed"


def kill(rule: str, team: str) -> Ability:
    """The move of each killer. `team` is its name for players."""
    return Ability(
        KILL, rule,
        f"Point at tonight's victim, who cannot be one of {team}. You point in turn and see the earlier"
        " picks. The most picked dies; in a tie, the latest of the tied picks.",
        when=(NIGHT_MOVE,), purpose="harm", effect=_attack, aims=(aims.OUTSIDER,), compulsory=True,
        seen="effect", phrase="{actor} points at {target} as the victim.",
    )  # fmt: skip


def cause(phrase: str, cast: Iterable[str], harmless: Iterable[Role], clears: str, reveals: bool) -> Cause:
    """A death at night, which the ruleset declares.

    It proves the finding `clears` if the whole cast is among the roles that have no other way to kill.
    """
    proven = set(cast) <= {role.id for role in harmless}
    return Cause(KILLED, phrase, reveals=reveals, implies=clears if proven else "")


def call(table: Table, turn: int = 0, picks: tuple[Intent, ...] = ()) -> None:
    """Ask for the night's moves and queue them. All who are not killers move during the first turn.

    There is one turn for each killer who was dealt, alive or not, so that the night's length tells nothing.
    """
    if turn < max(1, count_dealt(table.rules, KILLER)):
        killers = table.with_trait(KILLER)
        others = [] if turn else [seat for seat in table.living if seat not in killers]
        table.ask(NIGHT_MOVE, others + killers[turn : turn + 1], _take_turn, turn, picks)
    elif picks:
        votes = voting.tally(picks)
        night.plan(table, [max(reversed(picks), key=lambda pick: votes[pick.target])])


def _take_turn(table: Table, intents: list[Intent], turn: int, picks: tuple[Intent, ...]) -> None:
    for intent in intents:
        if intent.ability == KILL:
            table.show(only(table.with_trait(KILLER)), intent)
            picks += (intent,)
        else:
            night.plan(table, [intent])
    table.push((call, turn + 1, picks))


def _attack(table: Table, intent: Intent) -> None:
    rules = table.rules
    exits.doom(table, intent.target, rules.cause[KILLED], rules.ability[KILL].rule, by=intent.actor, how=KILL)


def victims(table: Table) -> tuple[int, ...]:
    """Whom the team has attacked tonight, whether or not that player was saved."""
    return tuple(visit.target for visit in table.visits if visit.ability == KILL)


def save(table: Table, intent: Intent) -> None:
    """The effect of a protection, whose row in the night's order comes after the kill."""
    exits.spare(table, intent.target, table.rules.ability[intent.ability].rule, by=intent.actor)
