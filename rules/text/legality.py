"""Why a move is refused. The reasons come from the seat's own decision, so they reveal nothing."""

from collections.abc import Sequence

from ..core.errors import IllegalMove
from ..core.knowledge import View
from ..core.moves import FORFEIT, MAX_ACTS, MAX_TEXT, Decision, Move, Offer
from ..core.ruleset import Rules
from .notation import read_move, write_args, write_move


def check_move(rules: Rules, names: Sequence[str], decision: Decision, move: Move) -> Offer:
    """The offer that allows the move. Raises `IllegalMove` if there is none."""
    offer = decision.offer_for(move)
    if offer is None:
        raise IllegalMove(_refusal(rules, names, decision, move))
    if move.acts or move.text:
        _check_speech(rules, names, decision, offer, move)
    return offer


def read_legal_move(view: View, move: Move | str) -> Move:
    """The move, if the game would take it from this view's seat. Raises a `MoveError` if not."""
    if isinstance(move, str):
        move = read_move(move, view.rules, view.names)
    if view.decision is None:
        raise IllegalMove("you have no move to make now")
    if move != FORFEIT:
        ability = view.rules.ability.get(check_move(view.rules, view.names, view.decision, move).ability)
        if move.text and ability and ability.vet and (reason := ability.vet(view, move)):
            raise IllegalMove(reason)
    return move


def list_choices(offer: Offer, names: Sequence[str]) -> str:
    """An offer's arguments in words, such as `X is one of Ann, Bo`."""
    players = iter("XYZW")
    labels = [next(players) if isinstance(choices[0], int) else "the word" for choices in offer.choices]
    if len(offer.choices) == 2 and offer.choices[0] == offer.choices[1] and offer.distinct:
        listed = f"X and Y are two of {', '.join(write_args(offer.choices[0], names))}"
    else:
        usable = (offer.following(()), *offer.choices[1:]) if offer.choices else ()
        listed = "; ".join(
            f"{label} is one of {', '.join(write_args(choices, names))}"
            for label, choices in zip(labels, usable, strict=True)
        )
    return listed + ("; some combinations are barred" if offer.barred and len(offer.choices) > 1 else "")


def _refusal(rules: Rules, names: Sequence[str], decision: Decision, move: Move) -> str:
    written = write_move(Move(move.verb, move.args), names)
    # One verb may have several forms: explain the one that was written.
    for offer in sorted(decision.offers, key=lambda offer: len(offer.choices) != len(move.args)):
        if offer.verb == move.verb and offer.ability in rules.ability:
            ability = rules.ability[offer.ability]
            choices = f" Now {list_choices(offer, names)}." if offer.choices else ""
            return f"`{written}` breaks {ability.rule}. {ability.text}{choices} {offer.limit}".rstrip()
    abilities = [rules.ability[offer.ability] for offer in decision.offers if offer.verb != "pass"]
    forms = [f"`{ability.form}`" for ability in abilities] + ["`pass`"] * decision.optional
    rule = rules.topic[decision.topic].rule or (abilities[0].rule if abilities else "")
    return f"`{written}` is not offered now{f' ({rule})' if rule else ''}; choose {' or '.join(forms)}"


def _check_speech(rules: Rules, names: Sequence[str], decision: Decision, offer: Offer, move: Move) -> None:
    if not offer.spoken:
        raise IllegalMove(f"{move.verb} is not spoken, so it takes no speech act or text")
    if len(move.acts) > MAX_ACTS or len(set(move.acts)) < len(move.acts):
        raise IllegalMove(f"a speech carries at most {MAX_ACTS} acts, all different")
    for act in move.acts:
        offers = [offer for offer in decision.acts if offer.verb == act.verb]
        if not any(offer.allows(act.args) for offer in offers):
            choices = f": {list_choices(offers[0], names)}" if offers else ""
            rule = rules.ability[offer.ability].rule
            raise IllegalMove(f"`{write_move(Move(*act), names)}` cannot be said now ({rule}){choices}")
    if len(move.text) > MAX_TEXT:
        raise IllegalMove(f"the text is {len(move.text)} characters long; the limit is {MAX_TEXT}")
    if not move.text.isascii() and any("\ud800" <= letter <= "\udfff" for letter in move.text):
        raise IllegalMove("the text is not valid Unicode")
    topic = rules.topic[decision.topic]
    if topic.words and (count := len(move.text.split())) > topic.words:
        raise IllegalMove(f"the text has {count} words; {topic.rule} allows {topic.words}")
