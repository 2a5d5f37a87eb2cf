"""Blocks, redirections and shelters: what keeps a move from its target."""

from ..core import JAILED, Intent, Mark, Table, night
from ..mechanics.traits import move_has
from .moves import BEHIND_BARS, PAIR, TOGETHER
from .seats import has

BAR_RULE = "PL-56"
SEES_BAR = "sees_bar"
"""A move that has a result even when its target is at the bar."""

SHELTER = Mark.word("shelter")
"""The rule by which nobody can reach a player tonight."""
ADMITS = Mark.word("admits")
"""The trait that one needs to reach a player tonight."""
BLOCKED = Mark.count("blocked")
COVERING = Mark.seats("covering")


def shelter(table: Table, seat: int, rule: str) -> None:
    table.mark(seat, SHELTER, rule, lasts=0)
    table.explain(rule, "{target} is out of reach tonight.", seat)


def lose_move(table: Table, seat: int, rule: str, reason: str) -> None:
    """Drop a move that is not yet made. A cover lapses with it."""
    for intent in night.planned_by(table, seat):
        night.block(table, intent, rule, reason)
        night.replan(table, intent, None)
    for covered in table.get(seat, COVERING):
        table.explain("PL-16", "{actor}'s cover of {target} lapses.", covered, actor=seat)
    table.unmark(seat, COVERING)


def block(table: Table, seat: int, rule: str, reason: str) -> None:
    table.mark(seat, BLOCKED, lasts=0)
    lose_move(table, seat, rule, reason)


def aimed_by(table: Table, seat: int) -> Intent | None:
    """A player's move, if it is still to come and has a target."""
    return next((intent for intent in night.planned_by(table, seat) if intent.targets), None)


def turn(table: Table, intent: Intent, target: int, rule: str) -> None:
    """Send a queued move to another target, with those who make it together."""
    together = move_has(table, intent, TOGETHER)
    for queued in list(table.intents):
        if queued == intent or (together and (queued.ability, queued.args) == (intent.ability, intent.args)):
            night.replan(table, queued, night.redirect(table, queued, target, rule))


def obstacle(table: Table, intent: Intent, target: int) -> str:
    """The rule that keeps a move from a player, or nothing."""
    if target == intent.actor:
        return ""
    if table.status[target] == JAILED:
        return "" if move_has(table, intent, BEHIND_BARS) else "PL-57"
    if rule := table.get(target, SHELTER):
        return "" if rule == BAR_RULE and move_has(table, intent, SEES_BAR) else rule
    trait = table.get(target, ADMITS)
    return "PL-35" if trait and not has(table, intent.actor, trait) else ""


def within_reach(table: Table, intent: Intent) -> Intent | None:
    """The filter that stops a move on a sheltered player."""
    if not intent.targets:
        return intent
    if move_has(table, intent, PAIR):
        reached = tuple(seat for seat in intent.targets if not obstacle(table, intent, seat))
        if reached:
            return intent._replace(args=reached)
    if rule := obstacle(table, intent, intent.target):
        return night.block(table, intent, rule, "{target} is out of reach")
    return intent
