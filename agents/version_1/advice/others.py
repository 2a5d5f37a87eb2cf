"""`clocktower`, `godfather` and `notre-dame`."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from ....rules.clocktower.execution import DUE
from ....rules.clocktower.victory import EVIL
from ....rules.core import DEAD, Args, Knowledge
from ....rules.godfather.victory import MAFIA
from ...heuristic.advice import godfather, notre_dame
from ...heuristic.advice.clocktower import ENDGAME, residents_of
from ...heuristic.advice.kinds import Worth
from ...heuristic.advice.notre_dame import Chances


def _case_against(known: Knowledge, seat: int, foe: Sequence[float]) -> float:
    """How much better it is to execute this player than whoever is due, or than anyone at all."""
    residents = residents_of(known)
    if seat not in residents or not foe[seat]:
        return -1
    if due := known.get(None, DUE):
        return foe[seat] - foe[due[0]] - 0.1
    # At four, waiting a night leaves one suspect fewer and costs no vote.
    if len(residents) == ENDGAME:
        return foe[seat] - max(0.3, 0.9 - 0.05 * known.number)
    return foe[seat] - 0.8 * fmean(foe[other] for other in residents)


def nominate(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    return _case_against(known, int(args[0]), foe) / 2


def vote(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    if not known.alive and len(residents_of(known)) > ENDGAME:
        return -1
    return _case_against(known, int(args[0]), foe)


def exile(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    traveller = int(args[0])
    # Evil knows a Traveller's side no better than good does.
    chance = 0.5 if known.side == EVIL.id and foe[traveller] else foe[traveller]
    return chance - (0.6 if len(residents_of(known)) > ENDGAME else 0.3)


def inquire(known: Knowledge, _args: Args, _foe: Sequence[float]) -> float:
    """The count tells the town more once several are out, and tells the Mafia nothing."""
    return -1 if known.side == MAFIA.id else len(known.with_status(DEAD)) / len(known.status) - 0.3


def check(known: Knowledge, args: Args, foe: Chances) -> float:
    """A check also jails, so even a known foe is worth one."""
    return 0.1 + 0.9 * foe[int(args[0])]


def emote(known: Knowledge, _args: Args, _foe: Chances) -> float:
    """A face warns the table that votes will rebound, which the Mafia would rather it did not know."""
    return 0.3 if known.side == "town" else -0.3


CHANGED: dict[str, dict[str, Worth | None]] = {
    "CT": {"nominate": nominate, "vote": vote, "exile": exile, "support": exile},
    "GF": {"guess": godfather.guess, "inquire": inquire, "second_vote": None, "expose": None, "revive": None},
    "ND": {
        "shoot": notre_dame.shoot,
        "check": check,
        "emote": emote,
        "paralyse": partial(notre_dame.paralyse, cost=0.1),
        "intercept": None,
    },
}
