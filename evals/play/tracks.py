"""What becomes of a move's words and acts on each track."""

from ...prompts.speech import hear, speak
from ...rules import Move, View
from ..records import Track


def deliver(view: View, move: Move, track: Track) -> Move:
    """A seat's legal move as the table gets it.

    On `acts` its text is dropped. On `text` it stays as it is. On `prose` its acts are those heard in its
    words, and a move that has only acts is put into words first.
    """
    if track == "acts":
        return move._replace(text="") if move.text else move
    if track == "text":
        return move
    return hear(view, move) if move.text else speak(view, move)
