"""What is left of a move when its maker's speech and notes are withheld."""

from ..rules import PASS, Move, View


def silenced(view: View, move: Move) -> Move:
    """A pass in place of talk. Any other move, and talk that cannot be declined, loses its words."""
    assert view.decision
    offer = view.decision.offer_for(move)
    ability = offer and view.rules.ability.get(offer.ability)
    if ability and ability.purpose == "talk" and view.decision.optional:
        return PASS
    return Move(move.verb, move.args)
