"""The speeches, the vote with its runoff, and last words (WW-10)."""

from ..core import Ability, Aim, Knowledge, Mark, Notice, Table, Topic, check_win
from ..mechanics import deaths, floor, talk, voting
from . import mayor

BALLOT = Topic("vote", "Vote against one other player, or pass.", "WW-10", ballot=True)
LAST_WORDS = Topic("last_words", "You are voted out. Say your last words.", "WW-10")
TIED = Mark.seats("tied", "The vote is tied between {value}, and is taken once more.", "table")
VOTED_OUT = Mark.seats("voted_out", "The most votes are against {value}.", "table")
NOBODY_LEAVES = Notice("nobody_leaves", "Nobody is voted out today.")


def begin(table: Table) -> None:
    order = talk.round_after(table.rng("first speaker").choice(table.living) - 1, table.living)
    table.push(mayor.elect, *floor.discussion(table, order), DAY_VOTE.hold)


def accused(known: Knowledge) -> tuple[int, ...]:
    return known.get(None, TIED)


def _suspects(known: Knowledge) -> list[int]:
    return [seat for seat in accused(known) or known.living if seat != known.seat]


def _run_off(table: Table, vote: voting.Vote, tied: list[int]) -> None:
    table.mark(None, TIED, tuple(tied), lasts=0)
    vote.run_off(table, voting.pick_nobody)


def _vote_out(table: Table, seat: int) -> None:
    table.unmark(None, TIED)
    table.mark(None, VOTED_OUT, (seat,), lasts=1)
    leave = (deaths.remove, seat, table.rules.cause["executed"], "WW-10")
    table.push((talk.give_floor, seat, LAST_WORDS), leave, mayor.hand_over, check_win)


VOTE = Ability(
    "vote", "WW-10", "Vote against another living player. All votes are shown together.",
    when=(BALLOT,), purpose="vote", aims=(Aim(_suspects),), seen="table",
)  # fmt: skip
DAY_VOTE = voting.Vote(BALLOT, "WW-10", _vote_out, count=mayor.count, tie=_run_off, no_result=NOBODY_LEAVES)
