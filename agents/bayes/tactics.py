"""Votes and night moves in the classic games."""

from collections.abc import Callable

from ...rules import Move, Offer, View
from ...rules.core.suspicion import is_hidden
from .kinds import INFORMER, PROTECTOR
from .mind import Mind

LOYALTY = 0.4, 1.4
"""The range of how much guiltier a partner must look than others before a Mafia member turns on it openly."""


def blame(mind: Mind, view: View, *, openly: bool = True) -> list[float]:
    """How much the seat wants each player voted out. The Mafia reason as their cover would."""
    hidden = is_hidden(view.rules, view.side)
    chances = mind.feigned(*mind.story()) if hidden else mind.suspicion()
    wanted = [chance + 0.02 * whim for chance, whim in zip(chances, mind.whims(view.period), strict=True)]
    # Votes are wasted unless they gather, so near ties go to the choice of those who are trusted.
    for backer, target in mind.heard.plans.items():
        if backer != view.seat:
            wanted[target] += 0.15 * (1 - chances[backer]) ** 2 * chances[target]
    if hidden:
        least, most = LOYALTY
        for ally in view.allies:
            wanted[ally] -= least + (most - least) * mind.whims(0)[ally] if openly else 2
            if ally in mind.heard.plans:
                wanted[mind.heard.plans[ally]] += 0.08
    return wanted


def choose(mind: Mind, view: View, offer: Offer) -> Move:
    ability = view.rules.ability[offer.ability]
    worth = _WORTH[ability.purpose](mind, view) if ability.purpose in _WORTH else None
    worth = worth or blame(mind, view, openly=ability.seen != "maker")
    best = sorted(map(int, offer.choices[0]), key=worth.__getitem__, reverse=True)
    return Move(offer.verb, tuple(sorted(best[: len(offer.choices)])))


def _check(mind: Mind, view: View) -> list[float]:
    whims = mind.whims(view.period)
    return [chance * (1 - chance) + 0.03 * whims[seat] for seat, chance in enumerate(mind.suspicion())]


def _save(mind: Mind, view: View) -> list[float]:
    whims, claimed = mind.whims(view.period), mind.heard.claimed
    return [
        (1 - chance) * (2 if claimed(seat) == INFORMER else 1) + 0.4 * whims[seat]
        for seat, chance in enumerate(mind.suspicion())
    ]


def _kill(mind: Mind, view: View) -> list[float]:
    """The trusted and the dangerous, but not one who is likely to be saved or whose death exposes a lie."""
    heard, whims = mind.heard, mind.whims(view.period)
    looks, team = mind.feigned("", ()), (view.seat, *view.allies)
    guarded = any(heard.claimed(seat) == PROTECTOR for seat in view.living if seat not in team)
    weight = {PROTECTOR: 0.8, INFORMER: 0.4 if guarded else 0.7}
    worth = [1 - looks[s] + weight.get(heard.claimed(s) or 0, 0) + 0.8 * whims[s] for s in view.rules.seats]
    liars = [seat for seat in team if seat in view.living]
    if 2 * len(liars) < len(view.living) - 1:
        for seat in view.living:
            if any(heard.feud(liar, seat) for liar in liars):
                worth[seat] -= 1
    for event in view.events[-len(team) :]:
        if event.kind == "move" and event.period == view.period:
            worth[event.targets[0]] += 3
    return worth


_WORTH: dict[str, Callable[[Mind, View], list[float]]] = {"inform": _check, "help": _save, "harm": _kill}
