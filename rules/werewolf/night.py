"""The night, and its morning (WW-2, WW-6)."""

from ..core import Notice, Slot, Table, check_win, night
from ..mechanics import deaths, talk, team_kill
from . import mayor

QUIET_NIGHT = Notice("quiet_night", "Nobody died in the night.")
ORDER = (Slot("kill"), Slot("save"), Slot("check"), Slot("*"))


def begin(table: Table) -> None:
    table.push(team_kill.call, night.resolve, (deaths.announce, QUIET_NIGHT), mayor.hand_over, check_win)
    if table.rules.cast.count("werewolf") > 1:
        talk.team_talk(table, [table.with_trait(team_kill.KILLER)])
