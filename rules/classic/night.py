"""The night, and its morning."""

from ..core import Notice, Slot, Table, night
from ..mechanics import deaths, team_kill

QUIET_NIGHT = Notice("quiet_night", "The night was quiet: nobody died.")

ORDER = (Slot("kill"), Slot("save"), Slot("check"), Slot("*"))


def begin(table: Table) -> None:
    table.push(team_kill.call, night.resolve, morning)


def morning(table: Table) -> None:
    deaths.morning(table, QUIET_NIGHT)
