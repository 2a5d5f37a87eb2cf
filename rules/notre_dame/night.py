"""The course of a night, and its morning."""

from ..core import EVERYONE, HOST, NIGHT_MOVE, Intent, Slot, Table, check_win, exits, night
from ..mechanics import deaths, lists, talk
from . import ballot, day, filters, messages, victory
from .abilities import CHARACTER, NIGHT_ABILITY
from .roles import last_shot, mafia, rebel, town


def order(jailer_first: bool) -> tuple[Slot, ...]:
    """ND-34 and ND-35. Step 1, Quasimodo's skin, is a filter that every move meets first."""
    check = [Slot("check")]
    return (
        Slot("borrow"),
        Slot("count", ballot.count),
        Slot(last_shot.JAILED_SHOT.id, last_shot.ask_convict),
        *(check if jailer_first else ()),
        Slot("lift", filters.lift_isolation),
        *map(Slot, ("isolate", "paralyse", "visit", "deflect", "guard")),
        *(() if jailer_first else check),
        *map(Slot, ("order", "double", "inherit", "inject", "refuel", "heal")),
        Slot("shoot"),
        Slot("*", mafia.settle_deaths),
        Slot(last_shot.DYING_SHOT.id, last_shot.ask_victims),
        Slot("intercept"),
        Slot("witness"),
    )


def begin(table: Table) -> None:
    table.push(_call_statuses, (day.call_abilities, NIGHT_ABILITY), day.call_heirs, night.resolve, _morning)
    rules = table.rules
    if sum(rules.role[role].side == victory.MAFIA.id for role in rules.cast) > 1:
        talk.team_talk(table, [table.members(victory.MAFIA.id)])


def _call_statuses(table: Table) -> None:
    table.ask(NIGHT_MOVE, table.living, _plan_statuses)


def _plan_statuses(table: Table, intents: list[Intent]) -> None:
    concessions = [intent for intent in intents if intent.ability == victory.CONCEDE.id]
    shots = [intent for intent in intents if intent.ability == mafia.SHOOT.id]
    night.perform(table, concessions)
    mafia.plan(table, shots)
    night.plan(table, [intent for intent in intents if intent not in (*concessions, *shots)])
    for intent in intents:
        if intent.ability == town.HEAL.id:
            lists.note_target(table, intent, town.LAST_PATIENT)
        elif intent.ability == rebel.BORROW.id:
            lists.include(table, intent.actor, rebel.APPROACHED, intent.target)


def _morning(table: Table) -> None:
    freed = victory.amnestied(table)
    readers = sorted([*table.known[HOST].living, *freed])
    patients = [leaver.seat for leaver in table.unannounced if leaver.cause == filters.PATIENT_DIED]
    ballot.publish(table)
    table.push(check_win)
    deaths.announce(table)
    for seat in patients:
        table.disclose(seat, CHARACTER, EVERYONE)
    for seat in freed:
        table.explain("ND-9", "The Jailer was killed, so {target} goes free.", seat)
        exits.set_status(table, seat, victory.AMNESTIED)
        if table.get(seat, rebel.FOLLOWERS):
            table.explain("ND-11", "The surviving followers of {target} are bound again.", seat)
    messages.at_dawn(table, readers)
