"""What a move is worth to a bot, from -1 to 1 with a pass at 0. `foe` is each seat's chance of being one."""

from collections.abc import Sequence

from ..core import Args, Knowledge
from .basics import is_traveller
from .execution import DUE


def _has(known: Knowledge, seat: int, trait: str) -> bool:
    role = known.role_of(seat)
    return bool(role) and trait in known.rules.role[role].traits


def _residents(known: Knowledge) -> list[int]:
    return [seat for seat in known.living if not is_traveller(known, seat)]


def nominate(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    return -1.0 if known.get(None, DUE) else vote(known, args, foe)


def vote(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    return foe[int(args[0])] - 0.4


def exile(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    return foe[int(args[0])] - 0.6


boost = shield = kill = duel = None
