"""Words at the table: what bots hear of a person's, and how a bot's acts are put into some."""

from contextlib import suppress

from ...agents import Agent, Reply
from ...evals.play.asking import ask_move
from ...evals.play.tracks import deliver
from ...evals.records import Track
from ...prompts.speech import hear, plain_words, speaker_of
from ...rules import IllegalMove, Move, View
from ...rules.core.moves import MAX_ACTS, MAX_TEXT
from ...rules.text.legality import read_legal_move
from .messages import Acts
from .setup import Json


def ask_aloud(agent: Agent, view: View, track: Track) -> Reply:
    """An agent's move as the table gets it."""
    move, fault = ask_move(agent, view)
    return Reply(deliver(view, move, track), fault)


def preview(view: View, move: Move) -> Json:
    """What is heard in a person's draft, and the words that would be sent for acts without any."""
    heard = hear(view, move._replace(text=move.text[:MAX_TEXT])).acts if move.text else ()
    offers = view.decision.acts if view.decision else ()
    acts = [act for act in move.acts if any(o.verb == act.verb and o.allows(act.args) for o in offers)]
    return {"acts": heard, "words": plain_words(acts, view.rules, view.names, speaker_of(view, move))}


def as_meant(view: View, move: Move, misheard: Acts | None) -> Move:
    """A person's legal move with the acts that they chose, then those heard in their words less `misheard`.

    With acts and no `misheard`, nothing is added to them. Acts without words get the plainest.
    """
    move = read_legal_move(view, move)
    if move.text and (misheard is not None or not move.acts):
        heard = [act for act in hear(view, move).acts if act not in (misheard or ())]
        return move._replace(acts=tuple(dict.fromkeys((*move.acts, *heard)))[:MAX_ACTS])
    if move.acts and not move.text:
        with suppress(IllegalMove):  # the words may be more than the rules allow
            return read_legal_move(
                view,
                move._replace(text=plain_words(move.acts, view.rules, view.names, speaker_of(view, move))),
            )
    return move
