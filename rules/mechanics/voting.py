"""Counting votes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from ..core.moves import Intent
from ..core.table import Table


def tally(intents: Iterable[Intent]) -> dict[int, float]:
    """One vote for each player named."""
    votes: defaultdict[int, float] = defaultdict(int)
    for intent in intents:
        for target in intent.targets:
            votes[target] += 1
    return dict(votes)


def leaders(votes: Mapping[int, float]) -> list[int]:
    """Those with the most votes, in seat order; nobody if no vote counts."""
    most = max(votes.values(), default=0)
    return sorted(seat for seat, count in votes.items() if count == most > 0)


def by_lot(table: Table, seats: list[int], rule: str) -> int:
    if len(seats) == 1:
        return seats[0]
    drawn = table.rng("tie", rule).choice(seats)
    table.explain(rule, "The tie goes by lot to {target}.", drawn)
    return drawn
