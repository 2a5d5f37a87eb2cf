"""The one queue through which players die or are jailed: doom, then settle, then announce."""

from .declarations import Cause, Exit, require_declared
from .events import DEAD, EVERYONE
from .table import Table


def doom(table: Table, seat: int, cause: Cause, rule: str, *, by: int | None = None, how: str = "") -> None:
    """Queue an exit. Until it is settled the player is still in play, and can be spared."""
    table.doomed.append(Exit(seat, cause, by, rule, how))


def spare(table: Table, seat: int, rule: str, *, by: int | None = None, how: str | None = None) -> bool:
    """Take a player's queued exits back, or only those that came about `how`."""
    kept = [queued for queued in table.doomed if queued.seat != seat or how not in (None, queued.how)]
    spared = len(kept) < len(table.doomed)
    if spared:
        table.doomed = kept
        table.explain(rule, "{target} is saved" + ("." if by is None else " by {actor}."), seat, actor=by)
    return spared


def settle(table: Table) -> None:
    """Carry out the queued exits, and any that they set off. Only the host knows of them yet.

    A role's `on_exit` may `push` a step, such as a dying shot; it runs after the calling step.
    """
    while table.doomed:
        leaver = table.doomed.pop(0)
        seat, status = leaver.seat, leaver.cause.status
        if table.status[seat] in (status, DEAD):
            continue
        table.status[seat] = status
        table.unannounced.append(leaver)
        phrase = f"{{target}} is {status}: {{value}}" + ("." if leaver.by is None else ", by {actor}.")
        table.explain(leaver.rule, phrase, seat, actor=leaver.by, word=leaver.how or leaver.cause.id)
        role = table.rules.role.get(table.roles[seat])
        for hook in (role and role.on_exit, table.rules.on_exit):
            if hook:
                hook(table, leaver)


def announce(table: Table) -> None:
    """Tell the table of the settled exits, in seat order so as not to betray the night's."""
    leavers, table.unannounced = table.unannounced, []
    for leaver in sorted(leavers, key=lambda leaver: leaver.seat):
        _proclaim(table, leaver.seat, leaver.cause)


def remove(table: Table, seat: int, cause: Cause, rule: str, *, by: int | None = None, how: str = "") -> None:
    """Doom, settle and announce at once, as by day."""
    doom(table, seat, cause, rule, by=by, how=how)
    settle(table)
    announce(table)


def set_status(table: Table, seat: int, cause: Cause) -> None:
    """Announce a change that is no exit: a release, a revival, an arrival, an empty seat."""
    table.status[seat] = cause.status
    _proclaim(table, seat, cause)


def _proclaim(table: Table, seat: int, cause: Cause) -> None:
    require_declared(cause, table.rules.cause)
    table.emit(EVERYONE, "status", None, (seat,), cause.status, cause.id)
    if cause.reveals:
        table.reveal(seat, EVERYONE)
