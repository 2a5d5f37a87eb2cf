"""The course of a day, and the calls for characters' abilities, which the night has too."""

from ..core import Intent, Table, Topic, night
from ..mechanics import floor, talk
from . import ballot, messages
from .abilities import DAY_ABILITY, HEIR, INHERITING, character, note_use, plays
from .options import NotreDameOptions
from .roles import characters


def begin(table: Table) -> None:
    options = NotreDameOptions.of(table)
    table.push(
        *floor.discussion(table, talk.speaking_order(table, table.living)),
        (ballot.call_vote, options.missed_vote == "warn"),
        (call_abilities, DAY_ABILITY),
        call_heirs,
        _resolve_day,
    )


def _resolve_day(table: Table) -> None:
    planned, table.intents, table.visits = table.intents, [], []
    for intent in sorted(planned, key=lambda intent: intent.rank):
        night.carry_out(table, intent)
    messages.at_dusk(table)


def call_abilities(table: Table, topic: Topic) -> None:
    """Called if, for all the table knows, a free player has an ability for this time of day."""
    owners = [*table.living, *(table.get(None, ballot.CONVICTS) if _heirs(table) else ())]
    roles = filter(None, (character(table, seat) for seat in owners))
    if any(topic in ability.when for role in roles for ability in role.abilities):
        table.ask(topic, table.living, _plan_abilities)


def _heirs(table: Table) -> list[int]:
    return [seat for seat in table.living if plays(table, seat, HEIR)]


def call_heirs(table: Table) -> None:
    """A call of its own, so that an heir can use one inheritance and take up the next in the same period."""
    if _heirs(table) and table.get(None, ballot.CONVICTS):
        table.ask(INHERITING, _heirs(table), _plan_abilities)


def _plan_abilities(table: Table, intents: list[Intent]) -> None:
    night.plan(table, intents)
    for intent in intents:
        if intent.made:
            note_use(table, intent)
            characters.note_needle(table, intent)
