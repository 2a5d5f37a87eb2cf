"""The two ways in which ordinary people kill a vampire (PL-43)."""

from ..core import Intent, Knowledge, Table, aims
from . import attacks, moves
from .seats import CLANS, POLICE, TEAM, free_teammates, has, team_of
from .traits import VAMPIRE

STAKES_NEEDED = 3


def _drive(table: Table, intent: Intent, hunters: list[int]) -> None:
    if has(table, intent.target, VAMPIRE):
        helpers = tuple(seat for seat in hunters if seat != intent.actor)
        attacks.strike(table, attacks.Blow(attacks.STAKE, intent.actor, intent.target, "PL-43", helpers))


def _stake(table: Table, intent: Intent) -> None:
    hunters = moves.accomplices(table, intent)
    if len(hunters) == STAKES_NEEDED:
        _drive(table, intent, hunters)


def _hunt(table: Table, intent: Intent) -> None:
    hunters = moves.accomplices(table, intent)
    team = [seat for seat in team_of(table, table.get(intent.actor, TEAM)) if seat != intent.target]
    if len(team) > 1 and set(team) <= set(hunters) and intent.actor in team:
        _drive(table, intent, team)


def _is_in_force(known: Knowledge) -> bool:
    return known.own(TEAM) in (*CLANS, POLICE) and bool(free_teammates(known))


STAKE = moves.night_move(
    "stake", "PL-43",
    "If at least three players stake X tonight and X is a vampire, X dies. It harms nobody else.",
    "harm", _stake, aims.ANOTHER,
)  # fmt: skip
GROUP_HUNT = moves.night_move(
    "hunt", "PL-43",
    "For a clan or the police: if all its free members, at least two, hunt X tonight and X is a vampire, X"
    " dies. It harms nobody else.",
    "harm", _hunt, aims.ANOTHER, id="group_hunt", slot=STAKE.id, ready=_is_in_force,
)  # fmt: skip
