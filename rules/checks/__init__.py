"""Checks that any ruleset should pass: invariants under random play, copies, replay and twin games."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any

from ..core.events import HOST
from ..core.knowledge import Knowledge, View
from ..core.moves import Move
from ..core.ruleset import Rules
from ..game import Game
from ..referee import referee
from ..text.documents import Document
from ..text.handbook import describe_rules
from ..text.narration import narrate
from ..text.notation import read_move, write_move

Lens = Callable[[Game, int], Any]
"""Something that a seat is given, such as its features or its prompt."""


class CheckFailed(AssertionError):
    """A ruleset broke one of the engine's promises."""


def require(holds: object, problem: str) -> None:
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


def _check_log(game: Game) -> None:
    rules = game.rules
    describe_rules(rules)
    for to, event in game.log:
        hash(event)  # clones share events, so they must be frozen all through
        narrate(event, rules, game.names)
        require(to == 0 or not event.rule, f"a seat is told the rule behind {event}")
        if event.kind == "finding":
            require(event.word in rules.finding, f"the finding {event.word} is not declared")
        if event.kind == "mark" and to and event.value and rules.mark[event.word].holds == "word":
            require(event.value in rules.words, f"the word {event.value} is not declared")
    for seat in (*rules.seats, HOST):
        view = game.view(seat)
        known = Knowledge(rules, seat, view.events)
        require((known.facts, known.status) == (view.facts, view.status), "a view holds more than its events")
    require(list(game.view(0).status) == game.status, "a change of status was never announced")


def _sight(game: Game, seat: int, lenses: Mapping[str, Lens]) -> dict[str, Any]:
    view = game.view(seat)
    seen = {"view": view, "text": str(view), "calls": (game.topic, game.waiting)}
    return seen | {name: lens(game, seat) for name, lens in lenses.items()}


def _compare(first: dict[str, Any], second: dict[str, Any], name: str) -> None:
    for part, seen in first.items():
        if seen != second[part]:
            detail = _difference(seen, second[part]) if part == "view" else ""
            raise CheckFailed(f"{name} can tell the twins apart by the {part}{detail}")


def _difference(first: View, second: View) -> str:
    for one, other in zip((*first.events, None), (*second.events, None), strict=False):
        if one != other:
            return f": {one} against {other}"
    return f": {first.decision} against {second.decision}"


def check_twin_scripts(first: Document, second: Document, name: str, lenses: Mapping[str, Lens]) -> None:
    """Two scripted games that differ only in what `name` is not owed must look the same to that player."""

    def sights(script: Document) -> list[dict[str, Any]]:
        seen: list[dict[str, Any]] = []

        def watch(game: Game) -> None:
            seen.append(_sight(game, game.names.index(name), lenses))

        verdict = referee(script, watch)
        require(not verdict.unused, f"moves were not made: {verdict.unused}")
        watch(verdict.game)
        return seen

    ones, others = sights(first), sights(second)
    for one, other in zip(ones, others, strict=False):
        _compare(one, other, name)
    require(len(ones) == len(others), f"{name} can tell the twins apart by counting batches")


def check_twins(rules: Rules, seed: int, lenses: Mapping[str, Lens]) -> int:
    """Swap the secrets of two players whom a third does not know, and play both games alike.

    Secret moves are skipped, and play stops at the first ballot, since both can have public effects
    that differ by right. Returns how many moments were compared.
    """
    rng = Random(seed)
    drawn = Game(rules, seed)
    watcher = rng.choice(drawn.living)
    ahead = drawn.clone()
    while ahead.topic and not ahead.topic.ballot:
        for seat in ahead.waiting:
            ahead.skip(seat)
    known = ahead.view(watcher)
    told = {
        seat
        for event in known.events
        if event.kind in ("role", "side", "finding", "status")
        for seat in event.targets
    }
    strangers = [seat for seat in drawn.living if seat not in told and seat < len(drawn.deal)]
    if len(strangers) < 2:
        return 0
    one, other = rng.sample(strangers, 2)
    deal = list(drawn.deal)
    deal[one], deal[other] = _swap_secrets(known, deal, one, other)
    options = {key: value for key, value in rules.options.given().items() if key not in ("players", "cast")}
    game, twin = (Game(rules.ruleset, seed, deal=entries, **options) for entries in (drawn.deal, deal))
    if game.view(watcher).status != twin.view(watcher).status:
        return 0
    compared = 0
    while game.topic and twin.topic:
        _compare(_sight(game, watcher, lenses), _sight(twin, watcher, lenses), game.names[watcher])
        compared += 1
        if game.topic.ballot:
            break
        secret = game.topic.secret
        for seat in game.waiting:
            move = game.pending[seat].draw(rng)
            # A claim can have consequences for one role and none for another.
            quiet = secret or seat in (one, other) or not twin.pending[seat].offer_for(move)
            for table in (game, twin):
                table.skip(seat) if quiet else table.submit(seat, move)
    return compared


def _swap_secrets(known: Knowledge, deal: list[str], one: int, other: int) -> tuple[str, str]:
    """Two seats' entries traded, but for a leading part that the table can see."""
    (head, _, tail), (other_head, _, other_tail) = deal[one].partition("+"), deal[other].partition("+")
    if tail and other_tail and any(seat == one and value == head for (_, seat), value in known.facts.items()):
        return f"{head}+{other_tail}", f"{other_head}+{tail}"
    return deal[other], deal[one]
