"""The speeches, and the vote that all cast at once (RF-1, RF-2)."""

from dataclasses import replace
from functools import partial

from ..core import Ability, Notice, Table, Topic, aims
from ..mechanics import deaths, floor, talk, voting
from .options import PlainOptions

BALLOT = Topic("vote", "Vote against one other player.", ballot=True)
NO_MAJORITY = Notice("no_majority", "Nobody has a majority, so nobody leaves.")


def vote(rule: str) -> Ability:
    return Ability(
        "vote", rule, "Vote against another living player. All votes are shown together.",
        when=(BALLOT,), purpose="vote", aims=(aims.ANOTHER,), compulsory=True, seen="table",
    )  # fmt: skip


def execute(table: Table, seat: int, rule: str) -> None:
    deaths.eliminate(table, seat, table.rules.cause["executed"], rule)


def plurality(rule: str) -> voting.Vote:
    return voting.Vote(BALLOT, rule, partial(execute, rule=rule))


PLURALITY = plurality("RF-1")
MAJORITY = replace(PLURALITY, needed=voting.majority, no_result=NO_MAJORITY)


def begin(table: Table) -> None:
    options = PlainOptions.of(table)
    speeches = floor.discussion(table, talk.speaking_order(table, table.living))
    table.push(*speeches, (MAJORITY if options.vote == "majority" else PLURALITY).hold)
