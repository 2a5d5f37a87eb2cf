"""What a page is told of a game over days."""

from ...rules.mechanics.floor import CLOCKED
from .describe import describe_acts, describe_decision
from .forum_game import LATE_WINDOW, ForumGame
from .setup import Json


def describe_deadline(forum: ForumGame) -> Json | None:
    game, deadline = forum.game, forum.deadline
    if not deadline:
        return None
    return {
        "ends": deadline.ends,
        "main": deadline.main,
        "passed": deadline.passed,
        "late_from": forum.late_from,
        "late": bool(forum.floor and game.rules.id in LATE_WINDOW and game.table.get(None, CLOCKED)),
    }


def describe_due(forum: ForumGame, seat: int, slot: str) -> Json:
    """A decision that is made in advance, with the move that the seat has sent for it."""
    assert forum.deadline
    due, move = forum.dues(seat)[slot], forum.sent(seat).get(slot)
    sent = move and {
        "verb": move.verb,
        "args": move.args,
        "acts": describe_acts(move.acts),
        "said": move.text,
    }
    return (describe_decision(forum.view_for(seat, slot)) or {}) | {
        "turn": 0,
        "call": forum.deadline.number,
        "slot": slot,
        "title": due.title,
        "question": due.question,
        "final": due.final,
        "sent": sent,
    }
