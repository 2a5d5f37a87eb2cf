"""The course of a night, and its morning."""

from ..core import NIGHT_MOVE, Intent, Notice, Slot, Table, night
from ..mechanics import deaths
from . import arrivals
from .roles import good

QUIET_NIGHT = Notice("quiet_night", "Nobody died in the night.")


def begin(table: Table) -> None:
    table.push((_wake, False), night.resolve, (deaths.morning, QUIET_NIGHT), arrivals.come_and_go)


def _wake(table: Table, after_demon: bool) -> None:
    """The night has two calls, so that the Demon's victim does not wake for a later turn."""
    seats = [seat for seat in table.living if _wakes_after_demon(table, seat) == after_demon]
    table.ask(NIGHT_MOVE, seats, night.plan)


def _wakes_after_demon(table: Table, seat: int) -> bool:
    rank = table.rules.rank
    abilities = table.rules.role[table.roles[seat]].abilities
    return all(rank.get(it.slot, rank["*"]) > rank["kill"] for it in abilities if NIGHT_MOVE in it.when)


def only_the_living(table: Table, intent: Intent) -> Intent | None:
    return intent if table.alive(intent.actor) else night.block(table, intent, "CT-1", "{actor} is dead")


ORDER = (
    Slot("boost"), Slot("guard"), Slot("shield"), Slot("kill", (_wake, True)), Slot("watch"), Slot("*"),
    Slot("examine", good.examine),
)  # fmt: skip
