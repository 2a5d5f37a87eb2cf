"""The two votes, the defences between them, and the death lottery (GF-19 to GF-21)."""

from ..core import EVERYONE, Ability, Aim, Intent, Knowledge, Mark, Notice, Table, Topic, aims
from ..mechanics import lists, voting
from . import cards
from .discussion import give_floor
from .options import GodfatherOptions

FIRST_VOTE = Topic(
    "first_vote", "First vote: name a player to send to their defence, or pass to name no more.", "GF-19",
    ballot=True,
)  # fmt: skip
DEFENCE = Topic("defence", "The first vote has sent you to your defence. Speak.", "GF-19")
SECOND_VOTE = Topic("second_vote", "Second vote: vote one defender out, or pass.", "GF-20", ballot=True)

VOTED_AGAINST = Mark.seats("voted_against", seen="holder")
DEFENDERS = Mark.seats("defenders", "{value} {value:goes|go} to their defence.", "table")
NOBODY_LEAVES = Notice("nobody_leaves", "Nobody is voted out today.")
LOTTERY = Notice("lottery", "The vote is tied, so {targets} draw in the death lottery.")


def threshold(table: Table) -> int:
    return GodfatherOptions.of(table).threshold or len(table.living) // 2


def begin(table: Table) -> None:
    table.ask(FIRST_VOTE, table.living, _add_votes)


def _add_votes(table: Table, intents: list[Intent]) -> None:
    """Everyone names one player at a time, and is asked again until they pass."""
    ballots = [intent for intent in intents if intent.made]
    for ballot in ballots:
        lists.append(table, ballot.actor, VOTED_AGAINST, ballot.target, lasts=0)
    if ballots:
        table.ask(FIRST_VOTE, [ballot.actor for ballot in ballots], _add_votes)
        return
    votes = voting.add_up((seat, 1) for voter in table.living for seat in table.get(voter, VOTED_AGAINST))
    if defenders := tuple(voting.reaching(votes, threshold(table))):
        table.mark(None, DEFENDERS, defenders, lasts=0)
        table.push(*[(give_floor, seat, DEFENCE) for seat in defenders], VERDICT.hold)
    else:
        table.notify(EVERYONE, NOBODY_LEAVES)


def _jurors(table: Table) -> set[int]:
    return set(table.living) - set(table.get(None, DEFENDERS))


def _needed(table: Table) -> int:
    return threshold(table) if len(table.get(None, DEFENDERS)) == 1 else 1


def _hold_lottery(table: Table, vote: voting.Vote, tied: list[int]) -> None:
    table.notify(EVERYONE, LOTTERY, *tied)
    voting.draw_lot(table, vote, tied)


def accused(known: Knowledge) -> tuple[int, ...]:
    return known.get(None, DEFENDERS)


ACCUSE = Ability(
    "vote", "GF-19",
    "In the first vote: vote openly to send X, another player, to their defence. You may vote against"
    " several, one at a time and once each, until you pass.",
    when=(FIRST_VOTE,), purpose="vote", aims=(lists.not_in(VOTED_AGAINST, aims.ANOTHER),), id="first_vote",
    seen="table", phrase="{actor} votes to send {target} to their defence.",
)  # fmt: skip
CONDEMN = Ability(
    "vote", "GF-20", "In the second vote: vote openly for X, one defender, to leave. Defenders do not vote.",
    when=(SECOND_VOTE,), purpose="vote", aims=(Aim(accused),), id="second_vote", seen="table",
    phrase="{actor} votes for {target} to leave.",
)  # fmt: skip

VERDICT = voting.Vote(
    SECOND_VOTE, "GF-21", cards.vote_out, voters=_jurors, needed=_needed, tie=_hold_lottery,
    no_result=NOBODY_LEAVES,
)  # fmt: skip
