"""Advice for the police, the officials, the medics, the Drunkard and the Courtesan."""

from collections.abc import Sequence
from functools import partial

from .....rules.core import Args, Knowledge
from .....rules.polish import moves
from .....rules.polish.health import POISONED
from .....rules.polish.moves import ORDERED
from .....rules.polish.seats import free_teammates
from ..clues import Worth, look_for, seems, tried


def _cover_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    seat = int(args[0])
    return (1 - foes[seat]) * (0.7 if seat in known.own(ORDERED) else 0.35 if not foes[seat] else 0.2)


def _recruit_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    seat = int(args[0])
    if free_teammates(known) or seat in tried(known, "police_recruit"):
        return -0.5
    return (1 - foes[seat]) * (0.9 if seems(known, seat, "civilian") else 0.5)


def _interrogation_worth(known: Knowledge, args: Args, _foes: Sequence[float]) -> float:
    seat = int(args[0])
    return 0.3 if seat in known.living else -0.1 if known.role_of(seat) else 0.5


def _direct_worth(_known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """Turn one foe on another."""
    return 0.8 * foes[int(args[0])] * foes[int(args[1])] ** 0.5


def _mercy(_known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    return max(-1.0, 0.9 - 4 * foes[int(args[0])])


def _need(unordered: float, ordered: float, known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """The worth of a treatment, by whether it was ordered."""
    ratings = [(1 - foes[int(s)]) * (ordered if s in known.own(ORDERED) else unordered) for s in args]
    return sum(ratings) / len(ratings)


def _heal_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    follow_up = args[0] in moves.named(known, "bandage", ago=1)
    return _need(0.6 if follow_up else 0.4, 0.8, known, args, foes)


def _antidote_worth(ordered: float, known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    if args[0] == known.seat:
        return 1.0 if known.own(POISONED) else 0.05
    return _need(0.3, ordered, known, args, foes)


def _bandage_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    return -0.1 if known.seat in args else _need(0.3 if len(args) == 1 else 0.42, 0.5, known, args, foes)


def _company_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    seat = int(args[0])
    return 0.6 * foes[seat] + (0.25 if seat in known.own(ORDERED) else 0.0)


WORTH: dict[str, Worth] = {
    "commissar_search": look_for("commissar_search", "boss", base=0.45),
    "investigator_search": look_for("investigator_search", "thug", "courtesan", base=0.15),
    "sergeant_search": look_for("sergeant_search", "thug", base=0.1),
    "cover": _cover_worth,
    "police_recruit": _recruit_worth,
    "interrogate": _interrogation_worth,
    "direct": _direct_worth,
    "release": _mercy,
    "heal": _heal_worth,
    "antidote": partial(_antidote_worth, 0.7),
    "herbs": partial(_antidote_worth, 0.9),
    "bandage": _bandage_worth,
    "bandage_two": _bandage_worth,
    "dressing": _bandage_worth,
    "surgery": partial(_need, -0.1, 0.2),
    "drink": _company_worth,
    "seduce": _company_worth,
}
