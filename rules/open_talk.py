"""Open talk from outside the engine: views for drafting, and the moves of a host with a clock (OT-6)."""

from copy import copy

from .core.decisions import decide
from .core.errors import IllegalMove
from .core.events import HOST
from .core.knowledge import View
from .core.moves import Move
from .game import Game
from .mechanics.floor import BIDDING, END_TALK, GIVE_FLOOR
from .mechanics.talk import SPEECH
from .text.legality import read_legal_move


def floor_is_free(game: Game) -> bool:
    """Whether the day's talk is open, and nobody has the floor. Those who may speak are `game.waiting`."""
    return game.topic == BIDDING


def speaking_view(view: View) -> View:
    """For a seat that is asked to bid, the view that it would have on the floor. Any other is unchanged."""
    if not (view.decision and view.decision.topic == BIDDING.id):
        return view
    speaking = copy(view)
    speaking.decision = decide(view, SPEECH)
    return speaking


def as_in_turns(view: View) -> View:
    """The view under the same rules with strict turns, for a player that knows no other kind."""
    if as_in_turns not in view.rules.cache:
        options = view.rules.options.given()
        given = {key: value for key, value in options.items() if key not in ("talk", "speeches")}
        view.rules.cache[as_in_turns] = view.rules.ruleset.rules(given)
    strict = copy(view)
    strict.rules = view.rules.cache[as_in_turns]
    topic = view.decision and strict.rules.topic.get(view.decision.topic)
    strict.decision = decide(strict, topic) if topic else None
    return strict


def speak(game: Game, seat: int, move: Move | str) -> None:
    """Give a seat the floor, and make its move of `speaking_view` at once. A refusal changes nothing.

    While teams talk at night, it delivers a member's `confer` at once, and leaves that call open.
    """
    view = speaking_view(game.view(seat))
    if GIVE_FLOOR not in game.rules.host or game.topic not in GIVE_FLOOR.interrupts:
        raise IllegalMove("the floor is not free now (OT-1)")
    if not view.decision or view.decision.idle:
        raise IllegalMove("you may not speak now (OT-1, OT-3)")
    move = read_legal_move(view, move)
    game.submit(HOST, Move(GIVE_FLOOR.verb, (view.seat,)))
    game.pass_idle()
    game.submit(seat, move)


def end_talk(game: Game) -> None:
    """End the day's talk, because time is up or all are ready to vote."""
    if not floor_is_free(game):
        raise IllegalMove("the floor is not free now (OT-1)")
    game.submit(HOST, Move(END_TALK.verb))
