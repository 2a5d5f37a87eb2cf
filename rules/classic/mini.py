"""The four-player game of the Mini-Mafia benchmark: a fixed night, two rounds of talk and one vote."""

from collections.abc import Sequence
from dataclasses import replace

from ..core import Cause, Passage, Rules, Ruleset, Step, Table, exits, only
from ..core.moves import ACT_FORMS
from ..mechanics import floor, talk
from . import day, night
from .options import MiniOptions
from .roles.mafia import MAFIOSO
from .roles.town import DETECTIVE, villager
from .ruleset import compose
from .setup import fill_cast
from .victory import MAFIA, TOWN, judge

KILLED = Cause("killed", "{target}, a Villager, was killed in the night.", implies="villager")
EXECUTED = Cause("executed", "{target} is voted out.")
SIDES = (
    replace(TOWN, goal="Wins only if the Mafia member is voted out."),
    replace(MAFIA, goal="Wins if anyone else is voted out."),
)


def _passages(options: MiniOptions) -> tuple[Passage, ...]:
    order = "an order drawn by lot" if options.speakers == "lot" else "seat order"
    speak = ("do not speak", f"speak for one round, in {order}", f"speak for two rounds, each in {order}")
    acts = " Anybody may claim any role." * ("claim" in options.acts)
    if set(options.acts) != set(ACT_FORMS):
        acts += f" The only speech acts are: {', '.join(options.acts)}."
    night = "One Villager, drawn by lot, is killed. The Detective learns who the Mafia member is."
    vote = "Then all vote at once; a tie goes by lot. That ends the game."
    day = floor.describe(options, f"The survivors {speak[options.rounds]}.")
    return Passage("Night", night), Passage("Day", f"{day}{acts} {vote}")


def _night(table: Table) -> None:
    if villagers := table.with_role("villager"):
        exits.doom(table, table.rng("victim").choice(villagers), KILLED, "RF-7")
    for seat in table.members("mafia"):
        table.tell_finding(only(table.with_role(DETECTIVE.id)), "mafia", seat)
    table.push(night.morning)


def _day(table: Table) -> None:
    options = MiniOptions.of(table)
    steps: list[Step] = []
    for round_ in range(1 if options.open_talk else options.rounds):
        speakers = table.living
        if options.speakers == "lot":
            table.rng("speakers", round_).shuffle(speakers)
        steps += floor.discussion(table, speakers) if options.open_talk else talk.speeches(speakers)
    table.push(*steps, day.plurality("RF-8").hold)


def _judge(table: Table) -> Sequence[str] | None:
    # With the usual cast, one wrong vote already means parity; a custom cast gets no second day either.
    voted = table.phase == "day" and table.members("mafia")
    return ["mafia"] if voted else judge(table)


def _compose(options: MiniOptions) -> Rules:
    return compose(
        options, KILLED, EXECUTED,
        cast=options.cast or fill_cast(4, 1, DETECTIVE.id),
        sides=SIDES,
        roles=(MAFIOSO, DETECTIVE, villager("RF-7")),
        passages=_passages(options),
        day=_day,
        night=_night,
        judge=_judge,
        common=(talk.say("RF-8", talk.SPEECH), day.vote("RF-8")),
        speech_acts=options.acts,
    )  # fmt: skip


MINI = Ruleset("mini", "Mini-Mafia", MiniOptions, _compose, killers="mafia")
