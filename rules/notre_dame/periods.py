"""The course of a day, and of a night with its morning."""

from ..core import EVERYONE, HOST, NIGHT_MOVE, Intent, Slot, Table, Topic, exits, night
from ..mechanics import talk
from . import ballot, characters, ending, last_shot, messages, screens, statuses
from .holding import CHARACTER, DAY_ABILITY, HEIR, INHERITING, NIGHT_ABILITY, character, note_use, plays


def order(jailer_first: bool) -> tuple[Slot, ...]:
    """ND-34 and ND-35. Step 1, Quasimodo's skin, is a screen that every move meets first."""
    check = [Slot("check")]
    return (
        Slot("borrow"),
        Slot("count", ballot.count),
        Slot(last_shot.JAILED_SHOT.id, last_shot.ask_convict),
        *(check if jailer_first else ()),
        Slot("lift", screens.lift_isolation),
        *map(Slot, ("isolate", "paralyse", "visit", "deflect", "guard")),
        *(() if jailer_first else check),
        *map(Slot, ("order", "double", "inherit", "inject", "refuel", "heal")),
        Slot("shoot"),
        Slot("*", statuses.settle_deaths),
        Slot(last_shot.DYING_SHOT.id, last_shot.ask_victims),
        Slot("intercept"),
        Slot("witness"),
    )


def day(table: Table) -> None:
    speeches = [(talk.give_floor, seat) for seat in talk.speaking_order(table, table.living)]
    table.push(
        *speeches * table.rules.options.rounds,
        ballot.call_vote,
        (_call_abilities, DAY_ABILITY),
        _call_heirs,
        _resolve_day,
    )


def _resolve_day(table: Table) -> None:
    planned, table.intents, table.visits = table.intents, [], []
    for intent in sorted(planned, key=lambda intent: intent.rank):
        night.carry_out(table, intent)
    messages.at_dusk(table)


def nightfall(table: Table) -> None:
    table.push(_call_statuses, (_call_abilities, NIGHT_ABILITY), _call_heirs, night.resolve, _morning)
    rules = table.rules
    if sum(rules.role[role].side == statuses.MAFIA.id for role in rules.cast) > 1:
        talk.team_talk(table, [table.members(statuses.MAFIA.id)])


def _call_statuses(table: Table) -> None:
    table.ask(NIGHT_MOVE, table.living, _plan_statuses)


def _plan_statuses(table: Table, intents: list[Intent]) -> None:
    concessions = [intent for intent in intents if intent.ability == ending.CONCEDE.id]
    night.perform(table, concessions)
    statuses.plan(table, [intent for intent in intents if intent not in concessions])


def _call_abilities(table: Table, topic: Topic) -> None:
    """Called if, for all the table knows, a free player has an ability for this time of day."""
    owners = [*table.living, *(table.get(None, ballot.CONVICTS) if _heirs(table) else ())]
    roles = filter(None, (character(table, seat) for seat in owners))
    if any(topic in ability.when for role in roles for ability in role.abilities):
        table.ask(topic, table.living, _plan_abilities)


def _heirs(table: Table) -> list[int]:
    return [seat for seat in table.living if plays(table, seat, HEIR)]


def _call_heirs(table: Table) -> None:
    """A call of its own, so that an heir can use one inheritance and take up the next in the same period."""
    if _heirs(table) and table.get(None, ballot.CONVICTS):
        table.ask(INHERITING, _heirs(table), _plan_abilities)


def _plan_abilities(table: Table, intents: list[Intent]) -> None:
    night.plan(table, intents)
    for intent in intents:
        if intent.made:
            note_use(table, intent)
            characters.note_needle(table, intent)


def _morning(table: Table) -> None:
    freed = ending.amnestied(table)
    readers = sorted([*table.known[HOST].living, *freed])
    patients = [leaver.seat for leaver in table.unannounced if leaver.cause == screens.PATIENT_DIED]
    ballot.publish(table)
    exits.announce(table)
    for seat in patients:
        table.disclose(seat, CHARACTER, EVERYONE)
    for seat in freed:
        table.explain("ND-9", "The Jailer was killed, so {target} goes free.", seat)
        exits.set_status(table, seat, ending.AMNESTIED)
        if table.get(seat, statuses.FOLLOWERS):
            table.explain("ND-11", "The surviving followers of {target} are bound again.", seat)
    messages.at_dawn(table, readers)
    ending.check_win(table)
