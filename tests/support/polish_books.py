"""The books of a Polish game: what the players hold, against what the host's log says they should."""

from collections import Counter
from collections.abc import Sequence

from mafiazoo.rules.core import DealEntry, Table
from mafiazoo.rules.polish import items, money, recruiting
from mafiazoo.rules.polish.seats import CLANS, in_clan, roster

_SPENT_BY = {"use_card": "mayors_card", "delay": "retarder"}


def discrepancies(table: Table, deal: Sequence[str]) -> list[str]:
    """What does not add up in a finished game; nothing if all is well."""
    return [*_coins(table), *_items(table, deal)]


def _coins(table: Table) -> list[str]:
    issued = -recruiting.CARD_PRICE * len(table.get(None, recruiting.SOLD))
    for _, event in table.log:
        if (event.kind, event.word) == ("move", money.PAY.id):
            issued += int(event.value[1])
        elif (event.kind, event.word) == ("notice", money.AT_THE_BAR.id):
            issued -= money.BAR_PRICE * len(event.targets)
    accounts = [*CLANS, *(seat for seat in table.rules.seats if not in_clan(table, seat))]
    held = sum(money.funds(table, account) for account in accounts)
    problems = [f"{held} coins are held, but {issued} are out"] * (held != issued)
    for clan in CLANS:
        if any(table.get(seat, money.COINS) != money.funds(table, clan) for seat in roster(table, clan)):
            problems.append(f"a member of {clan} has the wrong figure for its purse")
    return problems


def _items(table: Table, deal: Sequence[str]) -> list[str]:
    left: Counter[str] = Counter()
    for role, additions in map(DealEntry.parse, deal):
        left.update(additions)
        left.update({mark.id: count for mark, count in table.rules.role[role].starts.items()})
    for _, event in table.log:
        if event.kind == "ruling" and event.value == items.USED_UP:
            left[event.word] -= 1
        elif event.kind == "ruling" and event.word in _SPENT_BY and " uses " in event.value:
            left[_SPENT_BY[event.word]] -= 1
        elif (event.kind, event.word) == ("move", "use_diploma"):
            left["diploma"] -= 1
    held = {item: sum(table.marks.get((item, seat), 0) for seat in table.rules.seats) for item in items.ITEMS}
    return [
        f"{held[item]} of {item} are held, but {left[item]} are left"
        for item in held
        if held[item] != left[item]
    ]
