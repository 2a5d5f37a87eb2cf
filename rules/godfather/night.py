"""The course of a night, and its morning (GF-2, GF-3, GF-17)."""

from ..core import NIGHT_MOVE, Intent, Notice, Slot, Table, check_win, exits, night, only
from ..mechanics import deaths, lists, talk
from ..mechanics.traits import is_dealt
from . import attacks
from .attacks import GONE_FOR_GOOD, SLAUGHTERED
from .cards import CUFFED
from .options import GodfatherOptions
from .roles import mafia, town
from .roles.sherlock import GUESSING
from .victory import MAFIA, SHERLOCK

WAKES_ALONE = Notice("wakes_alone", "{target} wakes alone, as Sherlock.")
QUIET_NIGHT = Notice("quiet_night", "Nobody left in the night.")

ORDER = (
    Slot("block_teammate"), Slot("team"), Slot("block"), Slot("save"), Slot("snipe", attacks.land),
    Slot("expose", town.claim_fated), Slot("revive"), Slot("*"),
)  # fmt: skip


def begin(table: Table) -> None:
    if table.number == 0:
        for seat in table.members(SHERLOCK.id):
            table.notify(only(seat), WAKES_ALONE, seat)
        table.push(mafia.convene, _confer, check_win)
        return
    mafia.note_losses(table)
    mafia.convene(table)
    chat = [_confer] * GodfatherOptions.of(table).mafia_chat
    table.push(*chat, mafia.call_team, _call_others, night.resolve, _morning)
    if is_dealt(table.rules, GUESSING):
        table.ask(GUESSING, _able(table), _guess)


def _able(table: Table) -> list[int]:
    return [seat for seat in table.living if seat not in table.get(None, CUFFED)]


def _guess(table: Table, intents: list[Intent]) -> None:
    for intent in intents:
        if intent.made and table.alive(intent.actor):
            night.carry_out(table, intent)


def _confer(table: Table) -> None:
    talk.team_talk(table, [table.members(MAFIA.id)])


def _call_others(table: Table) -> None:
    table.ask(NIGHT_MOVE, _able(table), _plan)


def _plan(table: Table, intents: list[Intent]) -> None:
    for intent in intents:
        # A block on the Godfather or on Saul has to come before the team move that it stops.
        early = intent.ability == mafia.BLOCK.id and table.sides[intent.target] == MAFIA.id
        night.plan(table, [intent], "block_teammate" if early else "")


def _morning(table: Table) -> None:
    exits.settle(table)
    slaughtered = [leaver.seat for leaver in table.unannounced if leaver.cause == SLAUGHTERED]
    deaths.morning(table, QUIET_NIGHT)
    lists.include(table, None, GONE_FOR_GOOD, *slaughtered)
    town.announce_revivals(table)
    town.announce_exposures(table)
