"""Secret nominations and the trial of two (FI-11 to FI-14)."""

from ..core import EVERYONE, Ability, Aim, Intent, Knowledge, Mark, Notice, Table, Topic, aims
from ..mechanics import talk, voting
from .basics import execute

NOMINATION = Topic("nomination", "Name two suspects in secret.", "FI-11", ballot=True)
DEFENCE = Topic("defence", "You stand trial. Speak in your defence.", "FI-12", words=40)
VERDICT = Topic("verdict", "Vote for the accused who should die.", "FI-13", ballot=True, penalty=True)
ACCUSED = Mark.seats("accused", "{value} stand trial, in that order.", "table")
TIED = Notice("tied", "The vote is tied, and is taken once more.")


def accused(known: Knowledge) -> tuple[int, ...]:
    return known.get(None, ACCUSED)


def _other_accused(known: Knowledge) -> list[int]:
    return [seat for seat in accused(known) if seat != known.seat]


NOMINATE = Ability(
    "nominate", "FI-11", "Secretly name two other living players. The two most named stand trial.",
    when=(NOMINATION,), purpose="vote", aims=(aims.ANOTHER, aims.ANOTHER), unordered=True, compulsory=True,
    phrase="{actor} secretly nominates {targets}.",
)  # fmt: skip
VOTE = Ability(
    "vote", "FI-13", "Vote openly for the death of one of the two accused, other than yourself.",
    when=(VERDICT,), purpose="vote", aims=(Aim(_other_accused),), compulsory=True, seen="effect",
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
    table.explain(
        "FI-11",
        "{targets} are named most: {value}.",
        first,
        second,
        word=f"{named[first]} and {named[second]} times",
    )
    table.mark(None, ACCUSED, (first, second), lasts=0)
    table.push((talk.give_floor, first, DEFENCE), (talk.give_floor, second, DEFENCE), (_call_vote, False))


def _call_vote(table: Table, again: bool) -> None:
    table.ask(VERDICT, table.living, _count, again)


def _count(table: Table, intents: list[Intent], again: bool) -> None:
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
    leading = voting.leaders(voting.tally(ballots))
    if len(leading) > 1 and not again:
        table.notify(EVERYONE, TIED)
        table.push((_call_vote, True))
    elif leading:
        execute(table, voting.by_lot(table, leading, "FI-13"), "FI-13")
