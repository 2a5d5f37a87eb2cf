"""Who is called in a decision, and whether it opens at all, must follow from public facts."""

from ..core import DEAD, HOST, NIGHT_MOVE, Role, Table, Topic
from ..game import Game
from ..mechanics.deaths import ON_DEATH
from .invariants import require


def check_call(game: Game) -> None:
    """Raise `CheckFailed` if the batch that is open tells who holds a role, or that its holder is gone."""
    rules, topic = game.rules, game.topic
    if topic is None or topic in (NIGHT_MOVE, ON_DEATH):
        return
    dealt = [rules.role[role] for role in sorted(set(rules.cast))]
    users = [role for role in dealt if any(topic in ability.when for ability in role.abilities)]
    if topic.secret:
        for role in users:
            _check_always_opens(game.table, role, topic)
    elif users != dealt and not any(topic in ability.when for ability in rules.common):
        _check_holders_are_known(game, topic)


def _check_holders_are_known(game: Game, topic: Topic) -> None:
    for seat in sorted(game.pending.keys() - {HOST}):
        role = game.rules.role[game.roles[seat]]
        require(
            all(game.known[other].role_of(seat) for other in game.living)
            or all(ability.reveals for ability in role.abilities if topic in ability.when),
            f"{game.names[seat]} is called in the open on the topic {topic.id!r}, which shows the role"
            f" {role.id}. Declare the topic with secret=True",
        )


def _check_always_opens(table: Table, role: Role, topic: Topic) -> None:
    dead, spent = table.clone(), table.clone()
    deaths_are_shown = all(cause.reveals for cause in table.rules.cause.values() if cause.status == DEAD)
    for seat in table.with_role(role.id):
        if not deaths_are_shown:
            dead.status[seat] = DEAD
        for mark in role.starts:
            spent.unmark(seat, mark)
    usual = _opened_by(role, table.clone())
    for copy, state in ((dead, "is dead"), (spent, "has no use left")):
        require(
            _opened_by(role, copy) == usual,
            f"the topic {topic.id!r} does not open when the {role.id} {state}, which tells the table."
            " Its `at_night` must always ask, even with no seat to ask",
        )


def _opened_by(role: Role, table: Table) -> Topic | None:
    table.topic = None
    if step := role.at_night:
        step[0](table, *step[1:]) if isinstance(step, tuple) else step(table)
    return table.topic
