"""Blocks, redirections and shelters: what keeps a move from its target."""

from typing import NamedTuple

from ..core import JAILED, Intent, Mark, Table, night
from ..mechanics import lists
from ..mechanics.traits import move_has
from . import versions
from .moves import BEHIND_BARS, PAIR, TOGETHER, visited
from .seats import has
from .traits import SEEKS_INFORMER, TALKATIVE

BAR_RULE = "PL-56"
SEES_BAR = "sees_bar"
"""A move that has a result even when its target is at the bar."""
POLICE_SEARCH = "police_search"

SHELTER = Mark.word("shelter")
"""The rule by which nobody can reach a player tonight."""
ADMITS = Mark.word("admits")
"""The trait that one needs to reach a player tonight."""
BLOCKED = Mark.count("blocked")
COVERING = Mark.seats("covering")
IN_VAIN = Mark.data("in_vain")
"""Tonight's visits to players who were out of reach."""


class Visit(NamedTuple):
    guest: int
    host: int
    ability: str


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
    kept_out = trait and not has(table, intent.actor, trait) and not _finds_informer(table, intent, target)
    return "PL-35" if kept_out else ""


def _finds_informer(table: Table, intent: Intent, target: int) -> bool:
    """The Courtesan's shelter does not hide her from the Investigator's search (PL-19)."""
    seeking = move_has(table, intent, POLICE_SEARCH) and has(table, intent.actor, SEEKS_INFORMER)
    return seeking and has(table, target, TALKATIVE) and not versions.is_first(table)


def within_reach(table: Table, intent: Intent) -> Intent | None:
    """The filter that stops a move on a sheltered player."""
    if not intent.targets:
        return intent
    for host in visited(table, intent):
        if obstacle(table, intent, host) and not versions.is_first(table):
            lists.append(table, None, IN_VAIN, Visit(intent.actor, host, intent.ability), lasts=0)
    if move_has(table, intent, PAIR):
        reached = tuple(seat for seat in intent.targets if not obstacle(table, intent, seat))
        if reached:
            return intent._replace(args=reached)
    if rule := obstacle(table, intent, intent.target):
        return night.block(table, intent, rule, "{target} is out of reach")
    return intent


def outings(table: Table) -> list[Visit]:
    """Who has gone to whom tonight, whether or not the move got through."""
    arrived = [
        Visit(move.actor, host, move.ability) for move in table.visits for host in visited(table, move)
    ]
    return [*arrived, *table.get(None, IN_VAIN)]
