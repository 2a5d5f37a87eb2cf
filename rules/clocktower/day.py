"""The course of a day: whispers, speeches, and turns to nominate."""

from ..core import Intent, Knowledge, Table, Topic, night
from ..mechanics import floor, talk
from . import execution, exile, madness, nominations
from .options import ClocktowerOptions
from .players import DEFENCE, OTHER_PLAYER, TURN, seated

WHISPERS = Topic("whispers", "You may whisper to one player.", "CT-26")


def begin(table: Table) -> None:
    options, order = ClocktowerOptions.of(table), tuple(talk.speaking_order(table, seated(table)))
    speeches = floor.discussion(table, order, madness.give_floor, [_whisper] * options.whispers)
    table.push(*speeches, (_offer_turn, order, 0, False), execution.dusk)


def accused(known: Knowledge) -> tuple[int, ...]:
    """Today's nominees, and the Travellers whose exile has been called for."""
    return *known.get(None, nominations.NOMINEES), *known.get(None, exile.CALLED)


def _whisper(table: Table) -> None:
    table.ask(WHISPERS, seated(table), night.perform)


def _offer_turn(table: Table, order: tuple[int, ...], place: int, moved: bool) -> None:
    """Turns go round the table until a whole round has gone by without a move."""
    if place < len(order):
        table.ask(TURN, (order[place],), _take_turn, order, place, moved)
    elif moved:
        table.push((_offer_turn, order, 0, False))


def _take_turn(table: Table, intents: list[Intent], order: tuple[int, ...], place: int, moved: bool) -> None:
    table.push((_offer_turn, order, place + 1, moved or any(intent.made for intent in intents)))
    night.perform(table, intents)


SAY = talk.say("CT-3", talk.SPEECH, nominations.ACCUSATION, DEFENCE)
WHISPER = talk.private_word(
    "whisper", "CT-26", "Whisper to another player, alive or dead. The table sees to whom, not the words.",
    WHISPERS, aim=OTHER_PLAYER,
)  # fmt: skip
