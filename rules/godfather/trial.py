"""The two votes, the defences between them, and the death lottery (GF-19 to GF-21)."""

from collections import Counter

from ..core import EVERYONE, Ability, Aim, Intent, Knowledge, Mark, Notice, Table, Topic
from ..mechanics import voting
from . import cards
from .discussion import give_floor

FIRST_VOTE = Topic(
    "first_vote", "First vote: name a player to send to their defence, or pass to name no more.", "GF-19",
    ballot=True,
)  # fmt: skip
DEFENCE = Topic("defence", "The first vote has sent you to your defence. Speak.", "GF-19")
SECOND_VOTE = Topic("second_vote", "Second vote: vote one defender out, or pass.", "GF-20", ballot=True)

VOTED_AGAINST = Mark.seats("voted_against", seen="holder")
DEFENDERS = Mark.seats("defenders", "To their defence: {value}.", "table")
NOBODY_LEAVES = Notice("nobody_leaves", "Nobody is voted out today.")
LOTTERY = Notice("lottery", "The vote is tied, so {targets} draw in the death lottery.")


def _threshold(table: Table) -> int:
    return table.rules.options.threshold or len(table.living) // 2


def begin(table: Table) -> None:
    table.ask(FIRST_VOTE, table.living, _add_votes)


def _add_votes(table: Table, intents: list[Intent]) -> None:
    """Everyone names one player at a time, and is asked again until they pass."""
    ballots = [intent for intent in intents if intent.made]
    for ballot in ballots:
        table.mark(
            ballot.actor, VOTED_AGAINST, (*table.get(ballot.actor, VOTED_AGAINST), ballot.target), lasts=0
        )
    if ballots:
        table.ask(FIRST_VOTE, [ballot.actor for ballot in ballots], _add_votes)
        return
    votes = Counter(seat for voter in table.living for seat in table.get(voter, VOTED_AGAINST))
    defenders = tuple(sorted(seat for seat, count in votes.items() if count >= _threshold(table)))
    if defenders:
        table.mark(None, DEFENDERS, defenders, lasts=0)
        table.push(*[(give_floor, seat, DEFENCE) for seat in defenders], _call_second_vote)
    else:
        table.notify(EVERYONE, NOBODY_LEAVES)


def _call_second_vote(table: Table) -> None:
    table.ask(SECOND_VOTE, set(table.living) - set(table.get(None, DEFENDERS)), _count)


def _count(table: Table, ballots: list[Intent]) -> None:
    votes = voting.tally(ballots)
    leading = voting.leaders(votes)
    alone = len(table.get(None, DEFENDERS)) == 1
    if not leading or (alone and votes[leading[0]] < _threshold(table)):
        table.notify(EVERYONE, NOBODY_LEAVES)
        return
    if len(leading) > 1:
        table.notify(EVERYONE, LOTTERY, *leading)
    cards.vote_out(table, voting.by_lot(table, leading, "GF-21"))


def _not_yet_named(known: Knowledge) -> list[int]:
    return [seat for seat in known.others if seat not in known.own(VOTED_AGAINST)]


def _defenders(known: Knowledge) -> tuple[int, ...]:
    return known.get(None, DEFENDERS)


ACCUSE = Ability(
    "vote", "GF-19",
    "In the first vote: vote openly to send X, another player, to their defence. You may vote against"
    " several, one at a time and once each, until you pass.",
    when=(FIRST_VOTE,), purpose="vote", aims=(Aim(_not_yet_named),), id="first_vote", seen="table",
    phrase="{actor} votes to send {target} to their defence.",
)  # fmt: skip
CONDEMN = Ability(
    "vote", "GF-20", "In the second vote: vote openly for X, one defender, to leave. Defenders do not vote.",
    when=(SECOND_VOTE,), purpose="vote", aims=(Aim(_defenders),), id="second_vote", seen="table",
    phrase="{actor} votes for {target} to leave.",
)  # fmt: skip
