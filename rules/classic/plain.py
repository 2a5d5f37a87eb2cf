"""The plainest Mafia, whose odds under random play are known."""

from typing import Literal

from pydantic import Field

from ..core import (
    EVERYONE,
    Ability,
    Intent,
    Notice,
    Options,
    Passage,
    Role,
    Rules,
    Ruleset,
    Slot,
    Table,
    Topic,
    aims,
)
from ..mechanics import talk, voting
from . import basics

BALLOT = Topic("vote", "Vote against one other player.", ballot=True)
NO_MAJORITY = Notice("no_majority", "Nobody has a majority, so nobody leaves.")


class PlainOptions(Options):
    players: int = Field(default=7, ge=3, le=30, description="The size of the table.")
    mafia: int | None = Field(
        default=None, ge=1, description="How many Mafia; by default 2, or 1 below 5 players."
    )
    doctor: bool = Field(default=False, description="One of the town is a Doctor.")
    first: Literal["night", "day"] = Field(default="night", description="How play begins.")
    rounds: int = Field(default=1, ge=0, le=20, description="Rounds of speeches each day.")
    vote: Literal["plurality", "majority"] = Field(
        default="plurality", description="Most votes, with ties by lot; or more than half of the living."
    )
    reveal: bool = Field(default=False, description="A leaver's role is shown.")


def vote(rule: str) -> Ability:
    return Ability(
        "vote", rule, "Vote against another living player. All votes are shown together.",
        when=(BALLOT,), purpose="vote", aims=(aims.ANOTHER,), compulsory=True, seen="table",
    )  # fmt: skip


def call_vote(table: Table, majority: bool, rule: str) -> None:
    table.ask(BALLOT, table.living, _count, majority, rule)


def _count(table: Table, ballots: list[Intent], majority: bool, rule: str) -> None:
    votes = voting.tally(ballots)
    leading = voting.leaders(votes)
    if not leading:
        return
    if majority and 2 * votes[leading[0]] <= len(table.living):
        table.notify(EVERYONE, NO_MAJORITY)
    else:
        basics.execute(table, voting.by_lot(table, leading, rule), rule)


SAVE = Ability(
    "save", "RF-2", "X, who may be yourself, cannot be killed tonight.",
    when=(basics.NIGHT_MOVE,), purpose="help", effect=basics.save, aims=(aims.ANYONE,),
)  # fmt: skip
DOCTOR = Role("doctor", "town", "RF-2", "May protect one player each night.", (SAVE,))


def _day(table: Table) -> None:
    options: PlainOptions = table.rules.options
    speeches = [(talk.give_floor, seat) for seat in talk.speaking_order(table, table.living)]
    table.push(*speeches * options.rounds, (call_vote, options.vote == "majority", "RF-1"))


def _passages(options: PlainOptions, doctor: bool) -> tuple[Passage, ...]:
    count = {
        "plurality": "Whoever has most votes leaves; a tie goes by lot.",
        "majority": "A player leaves only with the votes of more than half of the living.",
    }
    shown = "A leaver's role is shown." if options.reveal else "Roles are never shown."
    saving = ", whom the Doctor may save" if doctor else ""
    return (
        Passage("Secrets", f"{shown} Anybody may claim any role. Play begins with {options.first} 1."),
        Passage("Night", f"The Mafia pick a victim{saving}."),
        Passage("Day", f"Rounds of talk: {options.rounds}. Then all vote at once. {count[options.vote]}"),
    )


def _compose(options: PlainOptions) -> Rules:
    mafia = options.mafia or (2 if options.players >= 5 else 1)
    cast = options.cast or basics.fill_cast(options.players, mafia, *["doctor"] * options.doctor)
    doctor = "doctor" in cast
    roles = (basics.mafia("RF-2"), *[DOCTOR] * doctor, basics.villager("RF-1"))
    causes = basics.causes(cast, roles, reveals=options.reveal)
    return Rules(
        cast=cast,
        sides=basics.SIDES,
        roles=roles,
        passages=_passages(options, doctor),
        day=_day,
        night=basics.call_night,
        judge=basics.judge,
        first=(options.first, 1),
        common=(talk.say("RF-1", talk.SPEECH), vote("RF-2")),
        declarations=(*causes, basics.QUIET_NIGHT, NO_MAJORITY, talk.FIRST_SPEAKER),
        order=(Slot("kill"), Slot("save"), Slot("*")),
        deal=basics.deal,
    )


PLAIN = Ruleset("plain", "Plain Mafia", PlainOptions, _compose, killers="mafia")
