"""What must hold in every game: checked under random play, with copies and a replay."""

import pickle
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import get_args

from ..core.events import HOST, Event, EventKind
from ..core.knowledge import Knowledge
from ..core.moves import Move
from ..core.ruleset import Rules
from ..game import Game
from ..text.handbook import describe_rules
from ..text.narration import narrate
from ..text.notation import read_move, write_move


class CheckFailed(AssertionError):
    """A ruleset broke one of the engine's promises."""


def require(holds: object, problem: str) -> None:
    """Raise `CheckFailed` unless something holds."""
    if not holds:
        raise CheckFailed(problem)


def random_play(game: Game, rng: Random) -> Iterator[tuple[int, Move]]:
    """Play on at random, yielding each move just before it is made."""
    game.pass_idle()
    while game.pending:
        seat, decision = next(iter(game.pending.items()))
        move = decision.draw(rng)
        yield seat, move
        game.submit(seat, move)
        game.pass_idle()


def verbs_of(rules: Rules) -> set[str]:
    """Every verb that a seat can use."""
    host = {ability.id for ability in rules.host}
    return {ability.verb for ability in rules.ability.values() if ability.id not in host}


def check_game(rules: Rules, seed: int) -> Counter[str]:
    """Play one random game under every invariant, and count its moves by verb."""
    game, rng = Game(rules, seed), Random(seed)
    copies: list[tuple[str, Game]] = [("replay", Game(rules, seed))]
    for seat, move in random_play(game, rng):
        written = write_move(move, game.names)
        require(read_move(written, rules, game.names) == move, f"`{written}` does not read back")
        require(game.pending[seat].offer_for(move), f"`{written}` is listed but not legal")
        if len(copies) < 5 and rng.random() < 0.03:
            copies += [("clone", game.clone()), ("pickle", pickle.loads(pickle.dumps(game)))]
    require(game.outcome, "play stopped before the game ended")
    for name, copy in copies:
        for seat, move in game.history[len(copy.history) :]:
            copy.redo(seat, move)
        copy.pass_idle()
        require(copy.log == game.log and copy.outcome == game.outcome, f"a {name} played on differently")
    _check_log(game)
    return Counter(move.verb for _, move in game.history)


def _is_frozen(event: Event) -> bool:
    try:
        hash(event)
    except TypeError:
        return False
    return True


def _check_log(game: Game) -> None:
    rules = game.rules
    describe_rules(rules)
    for to, event in game.log:
        require(event.kind in get_args(EventKind), f"there is no kind of event {event.kind!r}")
        require(_is_frozen(event), f"{event} holds a list or the like, which clones would share; use a tuple")
        narrate(event, rules, game.names)
        require(to == 0 or not event.rule, f"a seat is told the rule behind {event}")
        if event.kind == "mark" and to and event.value and rules.mark[event.word].holds == "word":
            require(event.value in rules.words, f"the word {event.value} is not declared")
    for seat in (*rules.seats, HOST):
        view = game.view(seat)
        known = Knowledge(rules, seat, view.events)
        require((known.facts, known.status) == (view.facts, view.status), "a view holds more than its events")
    require(list(game.view(0).status) == game.status, "a change of status was never announced")
