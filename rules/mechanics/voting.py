"""Votes: adding them up with weights, finding who leads, and settling a tie."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace

from ..core import EVERYONE, Intent, Notice, Table, Topic

Votes = Mapping[int, float]
"""The votes for each player who was named."""
TieRule = Callable[[Table, "Vote", list[int]], None]
"""What happens when several players lead a vote."""


def add_up(votes: Iterable[tuple[int, float]]) -> dict[int, float]:
    """The totals of these pairs of a player and a weight."""
    totals: defaultdict[int, float] = defaultdict(int)
    for seat, weight in votes:
        totals[seat] += weight
    return dict(totals)


def tally(intents: Iterable[Intent]) -> dict[int, float]:
    """One vote for each player named."""
    return add_up([(target, 1) for intent in intents for target in intent.targets])


def leaders(votes: Votes) -> list[int]:
    """Those with the most votes, in seat order; nobody if no vote counts."""
    most = max(votes.values(), default=0)
    return sorted(seat for seat, count in votes.items() if count == most > 0)


def reaching(votes: Votes, threshold: float) -> list[int]:
    """Those with at least this many votes, in seat order."""
    return sorted(seat for seat, count in votes.items() if count >= threshold)


def lead(votes: Votes) -> float:
    """How far the first player is ahead of the second."""
    first, second, *_ = *sorted(votes.values(), reverse=True), 0, 0
    return first - second


def majority(table: Table) -> int:
    """More than half of the living."""
    return len(table.living) // 2 + 1


def by_lot(table: Table, seats: list[int], rule: str) -> int:
    """One of these players, drawn at random."""
    if len(seats) == 1:
        return seats[0]
    drawn = table.rng("tie", rule).choice(seats)
    table.explain(rule, "The tie goes by lot to {target}.", drawn)
    return drawn


def draw_lot(table: Table, vote: Vote, tied: list[int]) -> None:
    """The tie rule that picks one of the tied at random."""
    vote.result(table, by_lot(table, tied, vote.rule))


def pick_nobody(table: Table, vote: Vote, _tied: list[int]) -> None:
    """The tie rule that ends the vote without a result."""
    if vote.no_result:
        table.notify(EVERYONE, vote.no_result)


@dataclass(frozen=True)
class Vote:
    """A vote that is cast at once and picks one player. Its `hold` is a step.

    Its functions are module-level, like all that a step holds.
    """

    topic: Topic
    rule: str
    result: Callable[[Table, int], None]
    """What happens to the player who is picked."""
    _: KW_ONLY
    voters: Callable[[Table], Collection[int]] | None = None
    """By default, the living."""
    count: Callable[[Table, list[Intent]], Votes] | None = None
    """By default, each ballot is one vote."""
    needed: Callable[[Table], float] | None = None
    """The fewest votes that can pick a player."""
    tie: TieRule = draw_lot
    no_result: Notice | None = None
    """Announced when nobody is picked."""

    def hold(self, table: Table) -> None:
        """Ask for the ballots, count them and carry out the result."""
        table.ask(self.topic, self.voters(table) if self.voters else table.living, self._close)

    def run_off(self, table: Table, tie: TieRule) -> None:
        """For a tie rule: hold the vote once more, with another rule for a second tie."""
        table.push(replace(self, tie=tie).hold)

    def _close(self, table: Table, ballots: list[Intent]) -> None:
        votes = self.count(table, ballots) if self.count else tally(ballots)
        leading = leaders(votes)
        if not leading or (self.needed and votes[leading[0]] < self.needed(table)):
            pick_nobody(table, self, leading)
        elif len(leading) > 1:
            self.tie(table, self, leading)
        else:
            self.result(table, leading[0])
