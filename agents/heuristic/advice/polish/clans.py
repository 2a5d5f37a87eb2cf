"""Advice for the clans, the Hitman and the Muggers, and for those who may join a clan."""

from collections.abc import Sequence
from functools import partial

from .....rules.core import Args, Knowledge
from .....rules.polish.roles.hitman import WANTED
from .....rules.polish.seats import TEAMMATES, TOWN, free_teammates
from .....rules.polish.teams import AGENTS, CLAN_SIZE
from ..clues import Worth, aimed_last_night, focus, is_gone, look_for, seems, supposed_role, tried
from .teams import OFFICERS, UNDEAD, is_gunman, is_my_share, police_are_dead

_RECRUITABLE = ("civilian", "drunkard", "courtesan")


def _victim_worth(known: Knowledge, seat: int, foes: Sequence[float], weapon: str) -> float:
    """First the law and the rival killers, who stand between a criminal and the win. Never an agent."""
    hopeless = tried(known, weapon).count(seat) > 2 or seems(known, seat, *UNDEAD)
    if not foes[seat] or hopeless or seat in known.own(AGENTS):
        return -0.5
    if seems(known, seat, *OFFICERS, "mayor", "attorney", "maniac", "thug"):
        return 0.9
    return (0.6 if is_my_share(known, seat) else 0.1) * foes[seat]


def _shot_worth(weapon: str, known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """Whoever outlived the last shot has spent a defence, and the officers begin with one."""
    seat = int(args[0])
    worth = _victim_worth(known, seat, foes, weapon) if is_gunman(known) else -0.5
    unfinished = seat in aimed_last_night(known, weapon) and tried(known, weapon).count(seat) == 1
    return max(worth, 0.75) if unfinished and worth > 0 else worth


def _poison_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """Slower than the shot, and so for those who do not have it. One dose is enough."""
    seat = int(args[0])
    if seat in aimed_last_night(known, "poison") or not is_my_share(known, seat):
        return -0.5
    return 0.7 * _victim_worth(known, seat, foes, "poison")


def _search_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    heirs = "investigator" in known.rules.cast and not police_are_dead(known)
    sought = heirs or not is_gone(known, "commissar")
    return look_for("boss_search", "commissar", base=0.25 if sought else None)(known, args, foes)


def _recruit_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    seat, mates = int(args[0]), free_teammates(known)
    asked = tried(known, "recruit").count(seat)
    if not foes[seat] or asked > 1 or seat in known.own(AGENTS) or len(known.living) < 6:
        return -0.5
    if known.role_of(seat) not in ("", "civilian") or seems(known, seat, *OFFICERS):
        return -0.5
    if supposed_role(known, seat) not in ("", *_RECRUITABLE):
        return -0.2
    eager = 0.8 if 0 < len(mates) < CLAN_SIZE - 1 and "civilian" in known.rules.cast else 0.3
    # A Civilian who has refused once cannot refuse again.
    return eager * (1.2 if asked or seems(known, seat, *_RECRUITABLE) else 1.0)


def _buy_worth(known: Knowledge, _args: Args, _foes: Sequence[float]) -> float:
    """A bot changes sides only when the police are known to be beaten."""
    return 0.7 if police_are_dead(known) else -0.3


def _defection_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """A bot changes sides only when it has little left to win with."""
    stranded = known.side != TOWN or police_are_dead(known)
    return look_for("seek_boss", "boss")(known, args, foes) if stranded else -0.3


def _hit_worth(known: Knowledge, args: Args, _foes: Sequence[float]) -> float:
    seat = int(args[0])
    shots = tried(known, "contract_shot").count(seat)
    if seems(known, seat, *known.own(WANTED)):
        return 1.0 - 0.25 * shots
    return 0.8 - 0.25 * shots if seems(known, seat, "possible_target") else -0.1


def _rob_worth(known: Knowledge, args: Args, _foes: Sequence[float]) -> float:
    """The Muggers win with the town, so they risk a robbery only once there is no Commissar to fear."""
    agreed = args[0] == focus(known, (known.seat, *known.own(TEAMMATES)))
    return 0.5 if agreed and is_gone(known, "commissar") else -0.1


WORTH: dict[str, Worth] = {
    **{weapon: partial(_shot_worth, weapon) for weapon in ("clan_shoot", "thug_shoot", "stab")},
    "poison": _poison_worth,
    "boss_search": _search_worth,
    "recruit": _recruit_worth,
    "buy_card": _buy_worth,
    "seek_boss": _defection_worth,
    "contract_shot": _hit_worth,
    "rob": _rob_worth,
}
