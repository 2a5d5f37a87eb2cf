"""The four-player game of the Mini-Mafia benchmark: a fixed night, two rounds of talk and one vote."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from ..core import Cause, Options, Passage, Role, Rules, Ruleset, Step, Table, dealing, exits, only
from ..core.declarations import INFORMED
from ..mechanics import talk
from . import basics, plain

KILLED = Cause("killed", "{target}, a Villager, was killed in the night.", implies="villager")
EXECUTED = Cause("executed", "{target} is voted out.")
MAFIOSO = Role("mafia", "mafia", "RF-7", "Must survive the vote.", traits=frozenset({dealing.ACQUAINTED}))
DETECTIVE = Role(
    "detective", "town", "RF-7", "Learns in the night who the Mafia member is.", traits=frozenset({INFORMED})
)
SIDES = (
    replace(basics.TOWN, goal="Wins only if the Mafia member is voted out."),
    replace(basics.MAFIA, goal="Wins if anyone else is voted out."),
)
PASSAGES = (
    Passage("Night", "One Villager, drawn by lot, is killed. The Detective learns who the Mafia member is."),
    Passage(
        "Day",
        "The survivors speak for two rounds, each in an order drawn by lot. Anybody may claim any role."
        " Then all vote at once; a tie goes by lot. That ends the game.",
    ),
)


class MiniOptions(Options):
    players: int = Field(default=4, ge=4, le=4, description="The size of the table.")


def _holding(table: Table, role: str) -> list[int]:
    return [seat for seat in table.living if table.roles[seat] == role]


def _night(table: Table) -> None:
    if villagers := _holding(table, "villager"):
        exits.doom(table, table.rng("victim").choice(villagers), KILLED, "RF-7")
    for seat in table.members("mafia"):
        table.tell_finding(only(_holding(table, DETECTIVE.id)), "mafia", seat)
    table.push(basics.morning)


def _day(table: Table) -> None:
    steps: list[Step] = []
    for round_ in range(2):
        speakers = table.living
        table.rng("speakers", round_).shuffle(speakers)
        steps += [(talk.give_floor, seat) for seat in speakers]
    table.push(*steps, (plain.call_vote, False, "RF-8"))


def _judge(table: Table) -> Sequence[str] | None:
    # With the usual cast, one wrong vote already means parity; a custom cast gets no second day either.
    voted = table.phase == "day" and table.members("mafia")
    return ["mafia"] if voted else basics.judge(table)


def _compose(options: MiniOptions) -> Rules:
    return Rules(
        cast=options.cast or basics.fill_cast(4, 1, DETECTIVE.id),
        sides=SIDES,
        roles=(MAFIOSO, DETECTIVE, basics.villager("RF-7")),
        passages=PASSAGES,
        day=_day,
        night=_night,
        judge=_judge,
        common=(talk.say("RF-8", talk.SPEECH), plain.vote("RF-8")),
        declarations=(KILLED, EXECUTED, basics.QUIET_NIGHT),
        deal=basics.deal,
    )


MINI = Ruleset("mini", "Mini-Mafia", MiniOptions, _compose, killers="mafia")
