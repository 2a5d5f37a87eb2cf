"""Secret nominations and the trial of two (FI-11 to FI-14)."""

from functools import partial

from ..core import EVERYONE, Ability, Intent, Knowledge, Mark, Notice, Table, Topic, aims
from ..mechanics import lists, talk, voting
from .day import execute

NOMINATION = Topic("nomination", "Name two suspects in secret.", "FI-11", ballot=True)
DEFENCE = Topic("defence", "You stand trial. Speak in your defence.", "FI-12", words=40)
VERDICT = Topic("verdict", "Vote for the accused who should die.", "FI-13", ballot=True, penalty=True)
ACCUSED = Mark.seats("accused", "{value} stand trial, in that order.", "table")
TIED = Notice("tied", "The vote is tied, and is taken once more.")


def accused(known: Knowledge) -> tuple[int, ...]:
    return known.get(None, ACCUSED)


NOMINATE = Ability(
    "nominate", "FI-11", "Secretly name two other living players. The two most named stand trial.",
    when=(NOMINATION,), purpose="vote", aims=(aims.ANOTHER, aims.ANOTHER), unordered=True, compulsory=True,
    phrase="{actor} secretly nominates {targets}.",
)  # fmt: skip
VOTE = Ability(
    "vote", "FI-13", "Vote openly for the death of one of the two accused, other than yourself.",
    when=(VERDICT,), purpose="vote", aims=(lists.another_in(ACCUSED),), compulsory=True, seen="effect",
)  # fmt: skip


def nominate(table: Table) -> None:
    table.ask(NOMINATION, table.living, _accuse)


def _accuse(table: Table, ballots: list[Intent]) -> None:
    named = voting.tally(ballots)
    if not named:
        return
    seats = sorted(named)
    table.rng("nominations").shuffle(seats)
    first, second = sorted(seats, key=lambda seat: -named[seat])[:2]
    counts = f"{named[first]} and {named[second]} times"
    table.explain("FI-11", "{targets} are named most: {value}.", first, second, word=counts)
    table.mark(None, ACCUSED, (first, second), lasts=0)
    table.push(*talk.speeches((first, second), DEFENCE), TRIAL.hold)


def _count(table: Table, intents: list[Intent]) -> voting.Votes:
    first, second = table.get(None, ACCUSED)
    # A hand that stays down counts for the second accused, unless it is that player's own.
    ballots = [
        intent
        if intent.made
        else Intent(intent.actor, "vote", VOTE.id, (first if intent.actor == second else second,))
        for intent in intents
    ]
    for ballot in ballots:
        table.show(EVERYONE, ballot)
    return voting.tally(ballots)


def _vote_again(table: Table, vote: voting.Vote, _tied: list[int]) -> None:
    table.notify(EVERYONE, TIED)
    vote.run_off(table, voting.draw_lot)


TRIAL = voting.Vote(VERDICT, "FI-13", partial(execute, rule="FI-13"), count=_count, tie=_vote_again)
