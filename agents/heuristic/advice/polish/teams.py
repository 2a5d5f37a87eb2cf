"""How a team shares out the night's work. Each member works it out alone, from what all of them know."""

from .....rules.core import DEAD, Knowledge
from .....rules.polish.seats import free_teammates

OFFICERS = ("commissar", "investigator", "sergeant")
UNDEAD = ("vampire_lord", "ghoul", "horseman", "house_spirit")
_GUNMEN = ("soldier", "sergeant", "investigator", "thug", "boss", "commissar", "recruiter")
"""Who takes the team's one shot: first those who have least else to do."""


def members(known: Knowledge) -> list[int]:
    return sorted({known.seat, *free_teammates(known)})


def is_gunman(known: Knowledge) -> bool:
    def turn(seat: int) -> int:
        role = known.role_of(seat)
        return _GUNMEN.index(role) if role in _GUNMEN else len(_GUNMEN)

    return min(members(known), key=turn) == known.seat


def is_my_share(known: Knowledge, seat: int) -> bool:
    """The strangers are dealt out among the members, so that no two attack the same one."""
    team = members(known)
    return team[seat % len(team)] == known.seat


def police_are_dead(known: Knowledge) -> bool:
    """Whether as many officers have died as were dealt."""
    dead = sum(known.role_of(seat) in OFFICERS for seat in known.with_status(DEAD))
    return dead >= sum(role in OFFICERS for role in known.rules.cast)
