"""Deaths as the table hears of them, and the last moves that they set off."""

from ..core import DEAD, EVERYONE, Cause, Notice, Table, Topic, check_win, exits, night
from .traits import is_dealt

ON_DEATH = Topic("on_death", "You have just died. You may make a last move.", secret=True)
"""The rulesets share this topic, so that a user's own role can move on dying in any of them."""


def announce(table: Table, otherwise: Notice | None = None) -> None:
    """Carry out the queued exits and announce them, or `otherwise` if there are none.

    If any role in the cast has a last move, all who died are then called, so that holding back shows nothing.
    """
    exits.settle(table)
    if otherwise and not table.unannounced:
        table.notify(EVERYONE, otherwise)
    dead = [leaver.seat for leaver in table.unannounced if leaver.cause.status == DEAD]
    exits.announce(table)
    if dead and is_dealt(table.rules, ON_DEATH):
        table.push((_offer_last_moves, tuple(sorted(dead))))


def _offer_last_moves(table: Table, dead: tuple[int, ...]) -> None:
    table.ask(ON_DEATH, dead, night.perform)


def morning(table: Table, quiet: Notice) -> None:
    """Announce the night's deaths, or that it was quiet. The win is checked after all that they set off."""
    table.push(check_win)
    announce(table, quiet)


def remove(table: Table, seat: int, cause: Cause, rule: str, *, by: int | None = None) -> None:
    """A death that is announced at once."""
    exits.doom(table, seat, cause, rule, by=by)
    announce(table)


def eliminate(table: Table, seat: int, cause: Cause, rule: str, *, by: int | None = None) -> None:
    """A death that is announced at once. The win is checked after all that it sets off."""
    table.push(check_win)
    remove(table, seat, cause, rule, by=by)
