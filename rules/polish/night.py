"""Calling the night's moves and putting them in order (PL-57)."""

from ..core import JAILED, NIGHT_MOVE, Intent, Slot, Table, night
from ..mechanics.traits import move_has
from . import moves, orders, reach
from .seats import POLICE, TEAM, has, held, team_of
from .traits import LEADER, TURNED


def order(*rows: str) -> tuple[Slot, ...]:
    """An order table. A row is a role, or an ability that resolves apart from its role's others."""
    return tuple(map(Slot, ("bar", *rows)))


def call_moves(table: Table, *excuses: str) -> None:
    """Ask all who are not dead, except free players with one of these marks."""
    marks = [table.rules.mark[excuse] for excuse in excuses]
    able = [seat for seat in table.living if not any(table.get(seat, mark) for mark in marks)]
    prisoners = [seat for seat, status in enumerate(table.status) if status == JAILED]
    table.ask(NIGHT_MOVE, able + prisoners, _plan)


def _plan(table: Table, intents: list[Intent]) -> None:
    turn = list(table.rules.seats)
    table.rng("order").shuffle(turn)
    for intent in sorted(intents, key=lambda intent: turn[intent.actor]):
        if not intent.made:
            if has(table, intent.actor, moves.RESTLESS) and table.alive(intent.actor):
                moves.remember(table, intent)
        elif table.alive(intent.actor) or move_has(table, intent, moves.BEHIND_BARS):
            _book(table, intent)
            night.plan(table, [intent], _row(table, intent))
    _hold_fire(table)
    for intent in list(table.intents):
        if _is_too_thirsty(table, intent):
            reach.lose_move(table, intent.actor, "PL-44", "a Ghoul's thirst gets in the way")
        elif move_has(table, intent, moves.INDOORS):
            reach.shelter(table, intent.actor, "PL-18")
    night.resolve(table)


def _book(table: Table, intent: Intent) -> None:
    orders.take(table, intent)
    moves.await_result(table, intent)
    if move_has(table, intent, moves.REMEMBERED):
        moves.remember(table, intent)
    if move_has(table, intent, moves.SHARED_DIARY):
        for officer in team_of(table, POLICE):
            moves.remember(table, intent, officer)


def _owner(table: Table, intent: Intent) -> str:
    """The role that gives a player this move, or nothing for a common one."""
    for role in held(table, intent.actor):
        if any(ability.id == intent.ability for ability in role.abilities):
            return role.id
    return ""


def _row(table: Table, intent: Intent) -> str:
    slot = table.rules.ability[intent.ability].slot
    return slot if slot in table.rules.rank else _owner(table, intent)


def _hold_fire(table: Table) -> None:
    """A team fires one shot: its leader's, or else the earliest."""
    shots = [intent for intent in table.intents if intent.verb == "shoot" and table.get(intent.actor, TEAM)]
    fired: set[str] = set()
    for shot in sorted(shots, key=lambda shot: (not has(table, shot.actor, LEADER), shot.rank)):
        team = table.get(shot.actor, TEAM)
        if team in fired:
            rule = table.rules.ability[shot.ability].rule
            reach.lose_move(table, shot.actor, rule, "the team has one shot a night")
        fired.add(team)


def _is_too_thirsty(table: Table, intent: Intent) -> bool:
    """A Ghoul's old move happens with chance one half."""
    seat = intent.actor
    if not table.has_trait(seat, TURNED) or _owner(table, intent) in ("", table.roles[seat]):
        return False
    return table.rng("thirst", seat).random() < 0.5
