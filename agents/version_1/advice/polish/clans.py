"""Advice for the clans, the Hitman and the Muggers, and for those who may join a clan."""

from collections.abc import Sequence

from .....rules.core import Args, Knowledge
from .....rules.polish.roles.hitman import WANTED
from .....rules.polish.seats import TEAMMATES, TOWN, free_teammates
from .....rules.polish.teams import AGENTS, CLAN_SIZE
from ..clues import Worth, focus, is_gone, look_for, seems, tried


def _shot_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """The Boss fires if he can, at the law first, and gives up on one whom shots do not kill."""
    seat = int(args[0])
    if not foes[seat] or tried(known, "clan_shoot").count(seat) > 2:
        return -0.5
    if any(known.role_of(mate) == "boss" for mate in free_teammates(known)):
        return 0.2
    return 0.9 if seems(known, seat, "commissar", "investigator", "sergeant", "mayor") else 0.6


def _recruit_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    seat, mates = int(args[0]), free_teammates(known)
    asked = tried(known, "recruit").count(seat)
    if not foes[seat] or asked > 1 or seat in known.own(AGENTS) or len(known.living) < 6:
        return -0.5
    eager = 0.8 if 0 < len(mates) < CLAN_SIZE - 1 else 0.3
    # A Civilian who has refused once cannot refuse again.
    return eager * (1.2 if asked or seems(known, seat, "civilian", "drunkard", "courtesan") else 1.0)


def _buy_worth(known: Knowledge, _args: Args, _foes: Sequence[float]) -> float:
    """A bot changes sides only when the police are known to be beaten."""
    return 0.7 if is_gone(known, "commissar") and is_gone(known, "investigator") else -0.3


def _defection_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """A bot changes sides only when it has little left to win with."""
    stranded = known.side != TOWN or is_gone(known, "commissar")
    return look_for("seek_boss", "boss")(known, args, foes) if stranded else -0.3


def _hit_worth(known: Knowledge, args: Args, _foes: Sequence[float]) -> float:
    seat = int(args[0])
    shots = tried(known, "contract_shot").count(seat)
    if seems(known, seat, *known.own(WANTED)):
        return 1.0 - 0.25 * shots
    return 0.8 - 0.25 * shots if seems(known, seat, "possible_target") else 0.1


def _rob_worth(known: Knowledge, args: Args, _foes: Sequence[float]) -> float:
    return 0.5 if args[0] == focus(known, (known.seat, *known.own(TEAMMATES))) else -0.1


WORTH: dict[str, Worth] = {
    "clan_shoot": _shot_worth,
    "boss_search": look_for("boss_search", "commissar", base=0.35),
    "recruit": _recruit_worth,
    "buy_card": _buy_worth,
    "seek_boss": _defection_worth,
    "contract_shot": _hit_worth,
    "rob": _rob_worth,
}
