"""Advice for the demons, and for those who hunt them."""

from collections.abc import Sequence

from .....rules.core import Args, Knowledge
from .....rules.polish.count import LEADING
from .....rules.polish.moves import ORDERED
from ..clues import Worth, is_gone, look_for, seems, tried
from .day import piling_on


def _mischief(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    return min(foes[int(seat)] for seat in args) * (0.5 if set(args) & set(known.own(ORDERED)) else 0.3)


def _rescue(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """The day move costs the night's, so it is kept for when a friend leads the vote."""
    in_danger = any(not foes[seat] for seat in known.get(None, LEADING))
    return piling_on(known, args, foes) if in_danger else -0.2


def _lords_bite_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """A second bite makes an ally; after it has failed, move on."""
    bitten, seat = tried(known, "bite"), int(args[0])
    if not foes[seat] or bitten.count(seat) > 1:
        return -0.5
    return 1.0 if bitten[-1:] == [seat] else 0.6


def _ghouls_bite_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    seat = int(args[0])
    return foes[seat] * (0.5 if seat in tried(known, "thirst") else 1.0)


def _mute_worth(known: Knowledge, _args: Args, foes: Sequence[float]) -> float:
    return 0.2 if any(not foes[seat] for seat in known.get(None, LEADING)) else 0.02


def _ride_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """With nobody left to behead, terror still costs a player the night's move."""
    if is_gone(known, "van_helsing"):
        return foes[int(args[0])] - 0.5
    return look_for("ride", "van_helsing")(known, args, foes)


def _stake_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """Several must name the same vampire, so it takes a word that they have all heard."""
    seat = int(args[0])
    return 0.8 if foes[seat] > 0.3 and seems(known, seat, "vampire_lord", "ghoul") else -1


WORTH: dict[str, Worth] = {
    "shift_vote": _rescue,
    "swap": _mischief,
    "swap_order": _mischief,
    "delay": _mischief,
    "ride": _ride_worth,
    "bite": _lords_bite_worth,
    "thirst": _ghouls_bite_worth,
    "steer": piling_on,
    "mute": _mute_worth,
    "hunt": look_for("hunt", "vampire_lord", "ghoul", "horseman"),
    "stake": _stake_worth,
    "group_hunt": _stake_worth,
}
