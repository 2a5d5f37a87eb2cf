"""Execution, which ends the day and need not kill (CT-7 to CT-9)."""

from ..core import EVERYONE, Cause, Mark, Notice, Table
from .players import choosers, kill

DUE = Mark.seats("due", "{value} is due for execution.", "table")
SHIELDING = Mark.seats("shielding", seen="holder")
CORPSE = Mark.seats("corpse")
"""Who died by execution, until the end of the next night."""

EXECUTION = Notice("execution", "{target} is executed, and the day is over.")
SURVIVAL = Notice("survival", "{target} does not die.")
NO_EXECUTION = Notice("no_execution", "Nominations close, and nobody is executed.")
EXECUTED = Cause("executed", "{target} dies.")


def execute(table: Table, seat: int, rule: str) -> None:
    """Execute a player now, by vote or by an ability. The rest of the day does not take place."""
    if dusk not in table.agenda:
        table.explain("CT-8", "{target} is not executed: the day is over.", seat)
        return
    del table.agenda[table.agenda.index(dusk) :]
    _carry_out(table, seat, rule)


def dusk(table: Table) -> None:
    """The last step of a day that has had no execution."""
    if due := table.get(None, DUE):
        _carry_out(table, due[0], "CT-5")
    else:
        table.notify(EVERYONE, NO_EXECUTION)


def _carry_out(table: Table, seat: int, rule: str) -> None:
    table.explain(rule, "{target} is executed.", seat)
    table.notify(EVERYONE, EXECUTION, seat)
    if not table.alive(seat):
        return
    if advocates := choosers(table, SHIELDING, seat):
        table.explain("CT-16", "{target} is shielded by {actor}.", seat, actor=advocates[0])
        table.notify(EVERYONE, SURVIVAL, seat)
    else:
        table.mark(None, CORPSE, (seat,), lasts=1)
        kill(table, seat, rule, cause=EXECUTED)
