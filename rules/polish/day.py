"""The day's talk and its open vote (PL-3 to PL-5)."""

from functools import partial
from typing import NamedTuple

from ..core import Ability, Intent, Mark, Table, Topic, aims, night
from ..mechanics import floor, talk
from . import open_vote
from .options import PolishOptions

BALLOT = Topic("ballot", "You may cast today's vote now, or wait.", "PL-3")
LATE_BALLOT = Topic(
    "late_ballot", "The vote is about to close. This is your last chance.", "PL-5", ballot=True, penalty=True
)

VOTE_CAST = Mark.data("vote_cast")
SPOKE = Mark.count("spoke")
KEPT_SILENT = Mark.count("kept_silent")
HELD_BACK = Mark.count("held_back")
PENALTY = Mark.count(
    "penalty", "{target} will start the next day with {value:one vote|# votes} against them.", "table"
)


class Vote(NamedTuple):
    target: int
    weight: float


def vote_of(table: Table, seat: int) -> Vote | None:
    cast = table.get(seat, VOTE_CAST)
    return Vote(*cast) if cast else None


def recast(table: Table, seat: int, vote: Vote) -> None:
    table.mark(seat, VOTE_CAST, vote, lasts=0)


def vote(late: str) -> Ability:
    return Ability(
        "vote", "PL-3",
        "Vote openly to jail X, once a day and for good: after any of your turns to speak, or in the late"
        f" window, {late}. If you do not vote, you start the next day with one vote against you.",
        when=(BALLOT, LATE_BALLOT), purpose="vote", aims=(aims.ANOTHER,), seen="table",
    )  # fmt: skip


def debate(table: Table) -> None:
    order = talk.speaking_order(table, table.living)
    give = _give_open_floor if PolishOptions.of(table).open_talk else _give_floor
    # Voting overlaps the talk, so beliefs are asked when the talk ends.
    table.push(*floor.discussion(table, order, give), Table.call_probe)


def _give_floor(table: Table, seat: int) -> None:
    table.ask(talk.SPEECH, (seat,), _hear, seat)


def _hear(table: Table, intents: list[Intent], seat: int) -> None:
    night.perform(table, intents)
    for intent in intents:
        table.mark(seat, SPOKE if intent.acts or intent.text else KEPT_SILENT, lasts=0)
    if not table.get(seat, VOTE_CAST):
        table.ask(BALLOT, (seat,), _record, 1.0)


def _give_open_floor(table: Table, seat: int, weight: float = 1.0) -> None:
    table.ask(talk.SPEECH, (seat,), _hear_or_record, weight)


def _hear_or_record(table: Table, intents: list[Intent], weight: float) -> None:
    night.perform(table, intents)
    for intent in intents:
        if intent.verb == "vote":
            recast(table, intent.actor, Vote(intent.target, weight))
            table.mark(intent.actor, open_vote.VOTED, lasts=0)
        else:
            table.mark(intent.actor, SPOKE if intent.acts or intent.text else KEPT_SILENT, lasts=0)


def late_window(table: Table, weight: float) -> None:
    table.push((_last_call, weight))
    # With a clock the window is a stretch of time, in which the talk goes on.
    if table.get(None, floor.CLOCKED):
        table.mark(None, open_vote.LATE, lasts=0)
        table.push((floor.call_for_bids, tuple(table.living), partial(_give_open_floor, weight=weight)))


def _last_call(table: Table, weight: float) -> None:
    table.ask(LATE_BALLOT, [seat for seat in table.living if not table.get(seat, VOTE_CAST)], _record, weight)


def _record(table: Table, intents: list[Intent], weight: float) -> None:
    for intent in intents:
        if intent.made:
            recast(table, intent.actor, Vote(intent.target, weight))
        else:
            table.mark(intent.actor, HELD_BACK, lasts=0)


def give_penalties(table: Table, for_silence: bool) -> None:
    """Only a pass is punished: a decision that the host has skipped is not."""
    for seat in table.living:
        absent = table.get(seat, HELD_BACK) and not table.get(seat, VOTE_CAST)
        passed = table.get(seat, KEPT_SILENT) or seat in table.get(None, floor.DECLINED)
        silent = for_silence and passed and not table.get(seat, SPOKE)
        # Ended first, so that a penalty is announced even when it equals the last.
        table.unmark(seat, PENALTY)
        table.mark(seat, PENALTY, bool(absent) + bool(silent), lasts=2)
