"""The choices of argument that most abilities use."""

from .declarations import Aim
from .events import ABSENT
from .knowledge import Knowledge


def _living(known: Knowledge) -> tuple[int, ...]:
    return known.living


def _others(known: Knowledge) -> tuple[int, ...]:
    return known.others


def _outsiders(known: Knowledge) -> list[int]:
    side, fact = known.side, known.facts.get
    return [seat for seat in known.living if fact(("side", seat), "") != side]


def _seated(known: Knowledge) -> list[int]:
    return [seat for seat, status in enumerate(known.status) if status != ABSENT]


ANYONE = Aim(_living)
"""Any player who is alive and free, oneself included."""
ANOTHER = Aim(_others)
OUTSIDER = Aim(_outsiders)
"""A player who is alive, free and not known to be on one's own side."""
SEATED = Aim(_seated)
