"""Optional early rewards. They are changes in a function of the seat's own view, so they tell it nothing."""

from collections.abc import Callable

from ..rules import View
from ..rules.analysis.suspicion import guilt, is_hidden
from ..rules.core.events import DEAD, JAILED

Potential = Callable[[View], float]


def material(view: View) -> float:
    """Known foes less known friends among those out of play, as a share of the table."""
    rules, hiding = view.rules, is_hidden(view.rules, view.side)
    chances = guilt(rules)
    # Those in hiding know their partners, so to them a stranger is a foe.
    standing = dict.fromkeys(rules.seats, 1 if hiding else 0)
    for event in view.events:
        if len(event.targets) == 1 and event.kind in ("finding", "status") and not hiding:
            finding = event.word if event.kind == "finding" else rules.cause[event.value].implies
            if chances.get(finding) in (0, 1):
                standing[event.targets[0]] = 1 if chances[finding] else -1
    for seat in rules.seats:
        if side := view.side_of(seat):
            standing[seat] = -1 if side == view.side else 1
    return sum(standing[seat] for seat in view.with_status(DEAD, JAILED)) / len(rules.seats)
