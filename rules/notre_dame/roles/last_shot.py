"""Phoebus's shots on leaving play, at steps 4 and 18."""

from ...core import DEAD, HOST, JAILED, Ability, Aim, Cause, Intent, Mark, Table, Topic, aims, exits, night
from ...mechanics import lists
from ..abilities import GUNSLINGER, HEIR, holds, note_use, of_character, plays
from ..ballot import CONVICTS, VOTED, convicted_tonight
from ..filters import PASSIVE

JAILED_SHOT = Topic("jailed_shot", "The vote has jailed you. You may take a last shot.", "ND-18", secret=True)
DYING_SHOT = Topic("dying_shot", "You have been killed. You may take a last shot.", "ND-19", secret=True)
ACCUSERS = Mark.seats("accusers", seen="holder")
SHOT_BACK = Cause("shot_back", "{target} was killed by a last shot.", reveals=True)


def _fire(table: Table, intent: Intent) -> None:
    exits.doom(table, intent.target, SHOT_BACK, table.rules.ability[intent.ability].rule, by=intent.actor)
    exits.settle(table)


def _shot(topic: Topic, text: str, aim: Aim) -> Ability:
    shot = Ability(
        "last_shot", topic.rule, f"{text} No healing, injection, isolation or visit stops it.", id=topic.id,
        when=(topic,), purpose="harm", effect=_fire, aims=(aim,), traits=frozenset({PASSIVE}),
        phrase="{actor} chooses to take a last shot at {target}.",
    )  # fmt: skip
    return of_character(shot)


SHOTS = (
    _shot(JAILED_SHOT, "When a vote jails you, kill X, who cast a vote against you.", lists.own(ACCUSERS)),
    _shot(DYING_SHOT, "When you are killed at night, kill any other player X.", aims.ANOTHER),
)


def _may_be_armed(table: Table, seat: int) -> bool:
    """Whether, for all the table knows, a seat has a last shot."""
    bequeathed = any(plays(table, convict, GUNSLINGER) for convict in table.get(None, CONVICTS))
    return plays(table, seat, GUNSLINGER) or (bequeathed and plays(table, seat, HEIR))


def _anyone_may_be_armed(table: Table) -> bool:
    return any(_may_be_armed(table, seat) for seat in table.known[HOST].living)


def ask_convict(table: Table) -> None:
    if _anyone_may_be_armed(table):
        armed = [seat for seat in convicted_tonight(table) if holds(table, seat, GUNSLINGER)]
        for seat in armed:
            voters = tuple(voter for voter in table.living if table.get(voter, VOTED) == (seat,))
            table.mark(seat, ACCUSERS, voters, lasts=0)
        table.ask(JAILED_SHOT, armed, _take_shots)


def ask_victims(table: Table, asked: tuple[int, ...] = ()) -> None:
    if _anyone_may_be_armed(table):
        victims = _victims(table)
        armed = [seat for seat in victims if seat not in asked and holds(table, seat, GUNSLINGER)]
        table.ask(DYING_SHOT, armed, _take_dying_shots, victims)


def _victims(table: Table) -> tuple[int, ...]:
    """Those who were free when they were killed tonight."""
    jailed = [leaver.seat for leaver in table.unannounced if leaver.cause.status == JAILED]
    dead = [leaver.seat for leaver in table.unannounced if leaver.cause.status == DEAD]
    return tuple(seat for seat in dead if seat not in jailed)


def _take_shots(table: Table, intents: list[Intent]) -> None:
    for intent in intents:
        if intent.made:
            note_use(table, intent)
            night.carry_out(table, intent._replace(rank=table.rules.rank[intent.ability]))


def _take_dying_shots(table: Table, intents: list[Intent], asked: tuple[int, ...]) -> None:
    _take_shots(table, intents)
    # One last shot can call for another. The call rests only on a death that the morning makes known.
    if any(seat not in asked and _may_be_armed(table, seat) for seat in _victims(table)):
        table.push((ask_victims, asked))
