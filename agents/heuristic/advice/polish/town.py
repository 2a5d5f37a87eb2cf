"""Advice for the police, the officials, the medics, the Drunkard and the Courtesan."""

from collections.abc import Sequence
from functools import partial

from .....rules.core import Arg, Args, Knowledge
from .....rules.polish import moves
from .....rules.polish.health import POISONED
from .....rules.polish.moves import ORDERED
from .....rules.polish.orders import SURGEON
from .....rules.polish.seats import free_teammates
from ..clues import Worth, is_gone, look_for, seems, tried
from .teams import OFFICERS, UNDEAD, is_gunman

_CHASTE = ("chaplain", "healer", "horseman", "house_spirit")
_WILFUL = (*_CHASTE, "boss", "vampire_lord")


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
    return -0.1 if seat in known.living else -0.1 if known.role_of(seat) else 0.5


def _direct_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """Turn a likely foe on another. On strangers it would spoil more of the town's moves than of theirs."""
    mover, target = map(int, args)
    if mover == target or seems(known, mover, *_WILFUL):
        return -0.5
    return foes[mover] * (0.7 + 0.3 * foes[target]) - 0.35


def _fire_above(doubt: float, known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    seat = int(args[0])
    proof = seems(known, seat, *UNDEAD) or tried(known, "police_shoot").count(seat) > 2
    return min(1.0, 3 * (foes[seat] - doubt)) if is_gunman(known) and not proof else -1.0


def _mercy(_known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    return max(-1.0, 0.9 - 8 * foes[int(args[0])])


def treatment(unordered: float, ordered: float, known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """The worth of a treatment, by whether it was ordered."""
    ratings = [(1 - foes[int(s)]) * (ordered if s in known.own(ORDERED) else unordered) for s in args]
    return sum(ratings) / len(ratings)


def _is_wounded(known: Knowledge, seat: Arg) -> bool:
    """An order does not name the ailment. Wounds come of bandages, and the poisoned prefer the Healer."""
    healer = SURGEON in known.rules.cast and not is_gone(known, SURGEON)
    return healer or seat in moves.named(known, "bandage", ago=1)


def _heal_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    if args[0] in known.own(ORDERED) and not _is_wounded(known, args[0]):
        return -0.1
    hunted = seems(known, int(args[0]), *OFFICERS, "chaplain")
    follow_up = args[0] in moves.named(known, "bandage", ago=1)
    return treatment(0.55 if hunted else 0.45 if follow_up else 0.4, 0.9, known, args, foes)


def _antidote_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    if args[0] == known.seat:
        return 1.0 if known.own(POISONED) else 0.05
    wounded = known.role != SURGEON and _is_wounded(known, args[0])
    return treatment(0.3, 0.3 if wounded else 0.9, known, args, foes)


def _bandage_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    if known.seat in args or set(args) & set(known.own(ORDERED)):
        return -0.1
    return treatment(0.3 if len(args) == 1 else 0.42, 0, known, args, foes)


def _doubt_worth(ability: str, known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    """A look tells most where the answer is open. A near-certain foe is for the police and the vote."""
    seat = int(args[0])
    return 0.1 + 2 * foes[seat] * (1 - foes[seat]) * (0.5 if seat in tried(known, ability) else 1)


def _seduction_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    return -0.5 if seems(known, int(args[0]), *_CHASTE) else _company_worth(known, args, foes)


def _company_worth(known: Knowledge, args: Args, foes: Sequence[float]) -> float:
    seat = int(args[0])
    return foes[seat] * (0.7 if seat in known.own(ORDERED) else 0.6) - 0.05


WORTH: dict[str, Worth] = {
    "commissar_search": look_for("commissar_search", "boss", base=0.45),
    "investigator_search": look_for("investigator_search", "thug", base=None),
    "sergeant_search": look_for("sergeant_search", "thug", base=None),
    "police_shoot": partial(_fire_above, 0.55),
    "pistol": partial(_fire_above, 0.8),
    "cover": _cover_worth,
    "police_recruit": _recruit_worth,
    "interrogate": _interrogation_worth,
    "direct": _direct_worth,
    "release": _mercy,
    "heal": _heal_worth,
    "antidote": _antidote_worth,
    "herbs": _antidote_worth,
    "bandage": _bandage_worth,
    "bandage_two": _bandage_worth,
    "dressing": _bandage_worth,
    "surgery": partial(treatment, -0.1, -0.1),
    "drink": _company_worth,
    "seduce": _seduction_worth,
    "confess": partial(_doubt_worth, "confess"),
    "follow": partial(_doubt_worth, "follow"),
}
