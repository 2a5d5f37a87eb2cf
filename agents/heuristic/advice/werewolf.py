"""Advice for `werewolf`."""

from collections.abc import Sequence

from ....rules.core import Args, Knowledge
from ....rules.werewolf.roles.town import HEALS, VICTIM
from .kinds import Advice, Results


def heal(known: Knowledge, _args: Args, foe: Sequence[float]) -> float:
    """The Werewolves' victim is human, and a potion that is kept may die with its owner."""
    return 1.0 if known.seat in known.own(VICTIM) else 0.9 - 0.5 * foe[known.own(VICTIM)[0]]


def poison(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    """Kept for a likely Werewolf, but less so once the Witch cannot see her own death coming."""
    return foe[int(args[0])] - (0.7 if known.own(HEALS) else 0.45)


def stand(_known: Knowledge, _args: Args, _foe: Sequence[float]) -> float:
    """Every role stands alike, so that standing tells nothing."""
    return 0.5


def trust(_known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    return 1.01 - foe[int(args[0])]


ADVICE = Advice(
    worth={"heal": heal, "poison": poison, "stand": stand, "appoint": trust},
    results={"seer": Results("human", "werewolf"), "medium": Results("human", "werewolf", of_the_dead=True)},
    blind=("possessed",),
)
