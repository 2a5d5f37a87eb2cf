"""The amnesty, and the three ways to win."""

from collections.abc import Sequence
from typing import Any

from ..core import ALIVE, DAY, DEAD, HOST, JAILED, NIGHT_MOVE, Intent, Knowledge, Table, only
from ..core.declarations import Ability, Cause, Mark, Side
from ..mechanics import talk
from .abilities import CHARGES, GUNSLINGER, INHERITANCES, holds
from .ballot import DOUBLED, MUST_VOTE, PARALYSED
from .filters import ISOLATED
from .roles.mafia import DYING
from .roles.rebel import FOLLOWERS, LEADS
from .roles.town import KEEPS_KEYS

TOWN = Side("town", "Wins when no Mafia member is free, or when all who are free concede.", uninformed=True)
MAFIA = Side(
    "mafia",
    "Wins when its free members are at least as many as the other free players, none of whom is the Jailer,"
    " the Rebel or Phoebus or holds a charge, and no order, double, paralysis, isolation or delayed death is"
    " pending.",
    hidden=True,
)
REBEL = Side("rebel", "Wins, with his followers, when only he and they are free.", hidden=True)

CONCEDED = Mark.count("conceded", seen="holder")
AMNESTIED = Cause("amnestied", "{target} goes free in the amnesty.", ALIVE)
_PENDING: tuple[Mark[Any], ...] = (MUST_VOTE, DOUBLED, PARALYSED, ISOLATED, DYING)


def amnestied(table: Table) -> list[int]:
    """Those whom tonight's death of a Jailer frees. Asked before the night's exits are announced."""
    seats = [leaver.seat for leaver in table.unannounced]
    killed = [seat for seat in seats if table.status[seat] == DEAD and seats.count(seat) == 1]
    if not any(table.has_trait(seat, KEEPS_KEYS) for seat in killed):
        return []
    return [seat for seat in table.known[HOST].with_status(JAILED) if table.status[seat] == JAILED]


def _can_concede(known: Knowledge) -> bool:
    return known.side == MAFIA.id and not known.own(CONCEDED)


def _concede(table: Table, intent: Intent) -> None:
    table.mark(intent.actor, CONCEDED)
    table.show(only(table.members(MAFIA.id)), intent)
    if table.phase == DAY and _mafia_is_beaten(table):
        table.finish([TOWN.id])


CONCEDE = Ability(
    "concede", "ND-40",
    "For the Mafia: give up, for good, in place of a speech or a shot. Only your team is told. The town wins"
    " once every free Mafia member has done so.",
    when=(talk.SPEECH, NIGHT_MOVE), purpose="other", effect=_concede, ready=_can_concede, seen="effect",
    phrase="{actor} concedes.",
)  # fmt: skip


def _mafia_is_beaten(table: Table) -> bool:
    return all(table.get(seat, CONCEDED) for seat in table.members(MAFIA.id))


def _mafia_is_safe(table: Table) -> bool:
    others = [seat for seat in table.living if table.sides[seat] != MAFIA.id]
    pending = any(table.get(seat, mark) for seat in table.living for mark in _PENDING)
    return (
        2 * len(others) <= len(table.living) and not pending and not any(_is_threat(table, s) for s in others)
    )


def _is_threat(table: Table, seat: int) -> bool:
    armed = (
        table.has_trait(seat, KEEPS_KEYS) or table.has_trait(seat, LEADS) or holds(table, seat, GUNSLINGER)
    )
    return armed or table.get(seat, CHARGES) + table.get(seat, INHERITANCES) > 0


def _rebel_band(table: Table) -> set[int]:
    """A free Rebel and his surviving followers, if nobody else is free."""
    for rebel in table.with_trait(LEADS):
        band = {rebel, *(seat for seat in table.get(rebel, FOLLOWERS) if table.status[seat] != DEAD)}
        if band.issuperset(table.living):
            return band
    return set()


def judge(table: Table) -> Sequence[str] | None:
    if not table.living:
        return []
    if _rebel_band(table):
        return [REBEL.id]
    if _mafia_is_beaten(table):
        return [TOWN.id]
    return [MAFIA.id] if _mafia_is_safe(table) else None


def winning_seats(table: Table, _sides: Sequence[str]) -> set[int] | None:
    return _rebel_band(table) or None
