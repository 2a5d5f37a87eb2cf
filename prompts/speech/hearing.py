"""A spoken move as the table hears it."""

from collections.abc import Iterable

from ...rules import Act, Move, View
from ...rules.core import Ability
from ...rules.core.moves import MAX_ACTS
from .reader import read_speech

NOBODY = -1
"""The speaker of unsigned words, such as a newspaper's. Their `I` must not give the writer away."""


def hear(view: View, move: Move) -> Move:
    """The move with the acts that the reader hears in its text, in place of any that it had."""
    heard = read_speech(move.text, view.rules, view.names, speaker_of(view, move))
    return move._replace(acts=fit_acts(view, heard))


def fit_acts(view: View, acts: Iterable[Act]) -> tuple[Act, ...]:
    """The weightiest acts that the seat may make now. One that repeats an earlier one's point comes last."""
    offers = view.decision.acts if view.decision else ()
    legal = [a for a in dict.fromkeys(acts) if any(o.verb == a.verb and o.allows(a.args) for o in offers)]
    reported = {act.args[0] for act in legal if act.verb == "report"}
    legal.sort(key=lambda act: act.verb in ("accuse", "defend") and act.args[0] in reported)
    return tuple(legal[:MAX_ACTS])


def ability_of(view: View, move: Move) -> Ability | None:
    offer = view.decision and view.decision.offer_for(move)
    return view.rules.ability.get(offer.ability) if offer else None


def speaker_of(view: View, move: Move) -> int:
    """Who is `I` to the listeners."""
    ability = ability_of(view, move)
    return NOBODY if ability and ability.phrase and "{actor}" not in ability.phrase else view.seat
