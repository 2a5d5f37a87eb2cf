"""Twin games: two that differ only in what a player is not owed must look the same to that player."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from ..core.dealing import DealEntry
from ..core.knowledge import Knowledge, View
from ..core.ruleset import Rules
from ..game import Game
from ..referee import referee
from ..text.documents import Document
from .invariants import CheckFailed, require

Lens = Callable[[Game, int], Any]
"""Something that a seat is given, such as its features or its prompt."""


def _observe(game: Game, seat: int, lenses: Mapping[str, Lens]) -> dict[str, Any]:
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

    def observations(script: Document) -> list[dict[str, Any]]:
        seen: list[dict[str, Any]] = []

        def watch(game: Game) -> None:
            seen.append(_observe(game, game.names.index(name), lenses))

        verdict = referee(script, watch)
        require(not verdict.unused, f"moves were not made: {verdict.unused}")
        watch(verdict.game)
        return seen

    ones, others = observations(first), observations(second)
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
        _compare(_observe(game, watcher, lenses), _observe(twin, watcher, lenses), game.names[watcher])
        compared += 1
        if game.topic.ballot:
            break
        secret = game.topic.secret
        for seat in game.waiting:
            move = game.pending[seat].draw(rng)
            # A claim can have consequences for one role and none for another.
            quiet = secret or seat in (one, other) or not twin.pending[seat].offer_for(move)
            for copy in (game, twin):
                copy.skip(seat) if quiet else copy.submit(seat, move)
    return compared


def _swap_secrets(known: Knowledge, deal: list[str], one: int, other: int) -> tuple[str, str]:
    """Two seats' entries traded, but for a leading part that the table can see."""
    first, second = DealEntry.parse(deal[one]), DealEntry.parse(deal[other])
    seen = any(seat == one and value == first.role for (_, seat), value in known.facts.items())
    if seen and first.additions and second.additions:
        return str(DealEntry(first.role, second.additions)), str(DealEntry(second.role, first.additions))
    return deal[other], deal[one]
