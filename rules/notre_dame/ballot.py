"""The day's open vote, and its count in the following night."""

from ..core import EVERYONE, JAILED, Ability, Aim, Cause, Intent, Knowledge, Mark, Notice, Table, Topic, exits
from ..mechanics import deaths, lists, voting
from .abilities import THICK_SKINNED, holds
from .filters import ISOLATED

# Secret, so that the call does not show who is paralysed.
BALLOT = Topic("vote", "Vote against one other free player.", "ND-2", secret=True, ballot=True, penalty=True)

PARALYSED = Mark.count(
    "paralysed", "{target} is paralysed today, and can only make faces and cannot vote.", "holder"
)
DOUBLED = Mark.count("doubled", "The vote of {target} will count twice today.", "holder")
MUST_VOTE = Mark.seats("must_vote", "{target} is ordered to vote against {value} today.", "holder")
VOTED = Mark.seats("voted")
"""A seat's ballot as it was cast."""
BORROWED_FOR = Mark.data("borrowed_for")
"""Holds the ballot, possibly empty, that a borrowed vote follows."""
TALLY = Mark.count("tally")
CONVICTS = Mark.seats("convicts", seen="table")
"""Those whom a vote has jailed, the latest last."""

VOTED_OUT = Cause("voted_out", "{target} is jailed by the vote.", JAILED, reveals=True)
REMOVED = Cause("removed", "{target} missed the vote and is removed from the game.")
WARNED = Notice("warned", "{target} missed the vote and is warned.")
FINAL_COUNT = Notice("final_count", "The final count has {value:one vote|# votes} against {target}.")
NOBODY_JAILED = Notice("nobody_jailed", "The vote jails nobody.")


def _candidates(known: Knowledge) -> tuple[int, ...]:
    return () if known.own(PARALYSED) else known.own(MUST_VOTE) or known.others


def _order(known: Knowledge) -> str:
    return "You are under an order (ND-16)." if known.own(MUST_VOTE) else ""


VOTE = Ability(
    "vote", "ND-2",
    "Vote against another free player. All votes are shown together, and are final.",
    when=(BALLOT,), purpose="vote", aims=(Aim(_candidates),), compulsory=True, seen="table", limit=_order,
    ordered=lambda known: bool(known.own(MUST_VOTE)),
)  # fmt: skip


def call_vote(table: Table, lenient: bool) -> None:
    table.ask(BALLOT, table.living, _record, lenient)


def _record(table: Table, ballots: list[Intent], lenient: bool) -> None:
    for ballot in ballots:
        if ballot.made:
            table.mark(ballot.actor, VOTED, ballot.targets, lasts=1)
        elif lenient:
            table.notify(EVERYONE, WARNED, ballot.actor)
        else:
            deaths.remove(table, ballot.actor, REMOVED, "ND-3")


def count(table: Table) -> None:
    """Step 3."""
    named = ((voter, _counts_against(table, voter)) for voter in table.marked(VOTED))
    votes = voting.add_up((target, _weight(table, voter)) for voter, target in named if target is not None)
    for seat in table.rules.seats:
        table.mark(seat, TALLY, int(votes.get(seat, 0)), lasts=0)
        table.unmark(seat, PARALYSED)
        table.unmark(seat, DOUBLED)
    leading = voting.leaders(votes)
    if len(leading) > 1:
        table.explain("ND-2", "The vote is tied between {targets}.", *leading)
    elif leading and voting.lead(votes) < 2 and holds(table, leading[0], THICK_SKINNED):
        table.explain("ND-15", "{target} leads by only one vote, and stays free.", leading[0])
    elif leading:
        exits.doom(table, leading[0], VOTED_OUT, "ND-2")
        exits.settle(table)


def _counts_against(table: Table, voter: int) -> int | None:
    ballot = table.get(voter, VOTED)
    if borrowed := table.get(voter, BORROWED_FOR):
        ballot = borrowed[0]
        table.explain("ND-10", "The borrowed vote of {actor} counts against {target}.", *ballot, actor=voter)
    if not ballot:
        return None
    target = ballot[0]
    if not table.alive(target):
        table.explain("ND-3", "The vote of {actor} is void: {target} was removed.", target, actor=voter)
        return None
    if table.get(target, PARALYSED):
        table.explain("ND-26", "{target} is paralysed, so the vote falls on {actor}.", target, actor=voter)
        return voter
    return target


def _weight(table: Table, voter: int) -> int:
    if table.get(voter, ISOLATED):
        table.explain("ND-24", "The vote of {target}, who is isolated, counts zero.", voter)
        return 0
    if table.get(voter, DOUBLED):
        table.explain("ND-27", "The vote of {target} counts twice.", voter)
        return 2
    return 1


def convicted_tonight(table: Table) -> list[int]:
    return [leaver.seat for leaver in table.unannounced if leaver.cause == VOTED_OUT]


def publish(table: Table) -> None:
    """The morning's word on the vote. It comes before the exits are announced."""
    for seat in sorted(table.marked(TALLY), key=lambda seat: -table.get(seat, TALLY)):
        table.notify(EVERYONE, FINAL_COUNT, seat, value=table.get(seat, TALLY))
    if convicted := convicted_tonight(table):
        lists.append(table, None, CONVICTS, *convicted)
    else:
        table.notify(EVERYONE, NOBODY_JAILED)
