"""Votes and night moves in the classic games."""

from collections.abc import Callable

from ...rules import Move, Offer, View
from ...rules.analysis.suspicion import is_hidden
from .kinds import INFORMER, PROTECTOR
from .mind import Mind

LOYALTY = 0.4
"""At most how much guiltier a partner must look than others before a Mafia member speaks against it."""


def blame(mind: Mind, view: View) -> list[float]:
    """How much the seat says it wants each player voted out. The Mafia reason as their cover would."""
    hidden = is_hidden(view.rules, view.side)
    chances = mind.feigned(*mind.story()) if hidden else mind.suspicion()
    wanted = [chance + 0.02 * whim for chance, whim in zip(chances, mind.whims(view.period), strict=True)]
    allies = view.allies if hidden else ()
    # Votes are wasted unless they gather, so near ties go to the choice of those who are trusted.
    for backer, target in mind.heard.plans.items():
        if backer != view.seat:
            wanted[target] += 0.15 * (1 - chances[backer]) ** 2 * chances[target]
            wanted[target] += 0.1 * (hidden and target not in allies)
    for ally in allies:
        wanted[ally] -= LOYALTY * mind.whims(0)[ally]
    return wanted


def choose(mind: Mind, view: View, offer: Offer) -> Move:
    ability = view.rules.ability[offer.ability]
    if ability.purpose in _WORTH:
        worth = _WORTH[ability.purpose](mind, view)
    elif is_hidden(view.rules, view.side):
        worth = _scheme(mind, view, secret=ability.seen == "maker")
    else:
        worth = blame(mind, view)
    best = sorted(map(int, offer.choices[0]), key=worth.__getitem__, reverse=True)
    return Move(offer.verb, tuple(sorted(best[: len(offer.choices)])))


def _scheme(mind: Mind, view: View, *, secret: bool) -> list[float]:
    """The Mafia vote where the town may join them, and against a partner only if it is lost anyway."""
    heard, looks = mind.heard, mind.feigned("", ())
    worth = [0.3 * chance for chance in looks] if secret else blame(mind, view)
    for target in heard.plans.values():
        worth[target] += 0.2
    for ally in view.allies:
        worth[ally] = 9 if ally in heard.on_trial and _lost(mind, view, ally) else -9
    return worth


def _lost(mind: Mind, view: View, ally: int) -> bool:
    """Whether the town's votes alone are likely to convict a partner."""
    heard, looks = mind.heard, mind.feigned("", ())
    rivals = [seat for seat in heard.on_trial if seat != ally]
    lead = looks[ally] - max([looks[seat] for seat in rivals], default=0)
    declared = {ally: 1.0} | dict.fromkeys(rivals, 0.0)
    votes = sum(
        1 if seat in rivals else declared.get(heard.plans.get(seat, seat), min(1, max(0, 0.5 + 2 * lead)))
        for seat in view.others
        if seat not in view.allies
    )
    return 2 * votes > len(view.living)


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
