"""The turning of day and night, and the end of the game."""

from .events import DAY, EVERYONE
from .table import Table


def begin(table: Table) -> None:
    phase, number = table.rules.period(table.period)
    table.emit(EVERYONE, "period", word=phase, value=number)
    table.push(table.rules.day if phase == DAY else table.rules.night, turn_period)


def turn_period(table: Table) -> None:
    if table.phase == DAY:
        if table.number >= table.rules.max_days:
            table.finish((), truncated=True)
            return
        table.call_probe()
    due = [key for key, last in table.expiry.items() if last <= table.period]
    # Sorted, because the order in which marks were set can tell who set them.
    for name, seat in sorted(due, key=lambda key: (key[0], -1 if key[1] is None else key[1])):
        table.unmark(seat, table.rules.mark[name])
    table.period += 1
    begin(table)


def check_win(table: Table) -> None:
    winners = table.rules.judge(table)
    if winners is not None:
        table.finish(winners)
