"""The turning of day and night, and the end of the game."""

from .events import DAY, EVERYONE
from .table import Table


def begin(table: Table) -> None:
    """Announce the period, and put its steps on the agenda."""
    phase, number = table.rules.period(table.period)
    table.emit(EVERYONE, "period", word=phase, value=number)
    steps = (table.rules.day, _dusk) if phase == DAY else (table.rules.night,)
    table.push(*steps, turn_period)


def _dusk(table: Table) -> None:
    if table.number >= table.rules.max_days:
        table.finish((), truncated=True)
    else:
        table.call_probe()


def turn_period(table: Table) -> None:
    """Remove the marks that have expired, and begin the next period."""
    due = [key for key, last in table.expiry.items() if last <= table.period]
    # Sorted, because the order in which marks were set can tell who set them.
    for name, seat in sorted(due, key=lambda key: (key[0], -1 if key[1] is None else key[1])):
        table.unmark(seat, table.rules.mark[name])
    table.period += 1
    begin(table)


def check_win(table: Table) -> None:
    """End the game if the ruleset's judge says that it is over."""
    winners = table.rules.judge(table)
    if winners is not None:
        sharing = table.rules.winning_seats
        table.finish(winners, sharing and sharing(table, winners))
