"""Advice for `werewolf`."""

from collections.abc import Sequence
from statistics import fmean

from ....rules.core import Args, Knowledge
from ....rules.werewolf.roles.town import HEALS, VICTIM
from .clues import Worth


def heal(known: Knowledge, _args: Args, foe: Sequence[float]) -> float:
    """The Werewolves' victim is human, and a potion that is kept may die with its owner."""
    return 1.0 if known.seat in known.own(VICTIM) else 0.9 - 0.5 * foe[known.own(VICTIM)[0]]


def poison(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    """Kept for a likely Werewolf, but less so once the Witch cannot see her own death coming."""
    return foe[int(args[0])] - (0.7 if known.own(HEALS) else 0.45)


def shoot(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    """Worth taking at anyone who is at least as suspect as the average player."""
    return foe[int(args[0])] - min(0.5, fmean(foe[seat] for seat in known.others)) + 0.01


def stand(_known: Knowledge, _args: Args, _foe: Sequence[float]) -> float:
    """Every role stands alike, so that standing tells nothing."""
    return 0.5


def trust(_known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    return 1.01 - foe[int(args[0])]


WORTH: dict[str, Worth] = {
    "heal": heal,
    "poison": poison,
    "shoot": shoot,
    "stand": stand,
    "appoint": trust,
}
