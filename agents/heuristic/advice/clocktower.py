"""Advice for `clocktower`."""

from collections.abc import Sequence
from statistics import fmean

from ....rules.clocktower.execution import DUE
from ....rules.clocktower.players import is_traveller
from ....rules.clocktower.roles.good import DUELLIST
from ....rules.clocktower.victory import DEMON, EVIL
from ....rules.core import Args, Knowledge
from ....rules.mechanics.traits import known_to_have
from .clues import last_targets, supposed_role
from .kinds import Advice, Worth

_ENDGAME = 4
"""With so few players alive, a wrong execution loses the game for good."""


def _residents(known: Knowledge) -> list[int]:
    return [seat for seat in known.living if not is_traveller(known, seat)]


def _case_against(known: Knowledge, seat: int, foe: Sequence[float]) -> float:
    """How much better it is to execute this player than whoever is due, or than anyone at all."""
    residents = _residents(known)
    if seat not in residents or not foe[seat]:
        return -1
    if due := known.get(None, DUE):
        return foe[seat] - foe[due[0]] - 0.1
    # At four, waiting a night leaves one suspect fewer and costs no vote.
    if len(residents) == _ENDGAME:
        return foe[seat] - max(0.3, 0.9 - 0.05 * known.number)
    return foe[seat] - 0.8 * fmean(foe[other] for other in residents)


def nominate(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    return _case_against(known, int(args[0]), foe) / 2


def vote(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    if not known.alive and len(_residents(known)) > _ENDGAME:
        return -1
    return _case_against(known, int(args[0]), foe)


def exile(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    traveller = int(args[0])
    # Evil knows a Traveller's side no better than good does.
    chance = 0.5 if known.side == EVIL.id and foe[traveller] else foe[traveller]
    return chance - (0.6 if len(_residents(known)) > _ENDGAME else 0.3)


def duel(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    seat, residents = int(args[0]), _residents(known)
    if not known_to_have(known, known.seat, DUELLIST) or seat not in residents:
        return -1
    # The longer the Duellist waits for a better suspect, the likelier he dies with the duel unused.
    return min(1, 4 * (foe[seat] - 0.08 * (len(residents) - 2)))


def kill(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    seat = int(args[0])
    if seat not in _residents(known) or not foe[seat]:
        return -1
    # Last night's target is still alive, so is probably guarded.
    if seat in last_targets(known, "kill"):
        return 0.1
    role = supposed_role(known, seat)
    return 0.9 if role and known.rules.role[role].abilities else 0.5


def watch(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    """The answer tells most when it is least certain, and when both could still be the Demon."""
    one, other = map(int, args)
    both_good = (1 - foe[one]) * (1 - foe[other])
    doubt = 4 * both_good * (1 - both_good)
    return 0.1 + 0.8 * doubt * ({one, other} <= set(_residents(known)))


def boost(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    seat = int(args[0])
    return 1 - foe[seat] if seat in known.living else -1


def shield(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    seat = int(args[0])
    return 1 if known_to_have(known, seat, DEMON) else 0.5 - foe[seat]


WORTH: dict[str, Worth] = {
    "nominate": nominate,
    "vote": vote,
    "exile": exile,
    "support": exile,
    "duel": duel,
    "kill": kill,
    "watch": watch,
    "boost": boost,
    "shield": shield,
}
ADVICE = Advice(WORTH)
