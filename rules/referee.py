"""Resolves a scripted game: for hosts who settle a night by hand, and for the rule tests."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, cast

from pydantic import BaseModel, BeforeValidator

from .catalog import find_ruleset
from .core.errors import IllegalMove, MafiazooError, MoveError, unknown
from .core.events import ABSENT, ALIVE, DEAD, HOST
from .core.moves import MAX_ACTS, Move
from .core.options import as_id, as_typed
from .game import Game
from .mechanics.floor import BID, BIDDING, LEVELS, LOW
from .open_talk import speaking_view
from .text.documents import Document, Place
from .text.narration import join, narrate_log
from .text.notation import read_move, write_move
from .text.spelling import fold_typed, index_names


class Script(BaseModel):
    """A referee's file: who has which role, and each period's moves by player."""

    ruleset: str
    options: dict[str, Any] = {}
    seed: Annotated[int, BeforeValidator(as_typed)] = 0
    cast: dict[str, str]
    script: dict[str, dict[str, Any] | None] = {}


@dataclass
class Line:
    """One scripted move that has not been made yet."""

    place: Place
    move: Move
    refusal: str = ""
    """Why it was refused when its verb was offered."""
    was_legal: bool = False
    """An earlier copy of it was made, so it is at worst unused."""


@dataclass
class Verdict:
    """The game as a script has left it."""

    game: Game
    unused: list[str] = field(default_factory=list[str])
    """The scripted moves whose verb never came up."""
    forced: list[str] = field(default_factory=list[str])
    """The moves that the script left out, and that were made because another player had ordered them."""
    skipped: list[str] = field(default_factory=list[str])
    """The other compulsory moves that the script left out. They were not made."""

    @property
    def warnings(self) -> list[str]:
        """Where the game may not be the one that the script's author meant."""
        return [
            *(f"never came up: {move!r}" for move in self.unused),
            *(f"made under an order: {move}" for move in self.forced),
            *(f"compulsory, but skipped: {move}" for move in self.skipped),
        ]

    @property
    def players(self) -> dict[str, dict[str, str]]:
        """Each player's status, role and side, by name."""
        game = self.game
        return {
            name: {"status": DEAD if status == ABSENT else status, "role": role, "side": side}
            for name, status, role, side in zip(game.names, game.status, game.roles, game.sides, strict=True)
            if role or status == ALIVE
        }

    @property
    def winners(self) -> list[str]:
        """The sides that have won, if any."""
        return list(self.game.outcome.winners) if self.game.outcome else []

    def summary(self) -> dict[str, Any]:
        """All of it as JSON values, with each event narrated."""
        game = self.game
        events = [
            {
                "period": game.rules.period_name(event.period),
                "kind": event.kind,
                "text": text,
                "rule": event.rule or None,
                "audience": "all" if event.public else [n for s, n in enumerate(game.names) if to >> s & 1],
            }
            for (to, event), text in zip(game.log, narrate_log(game.log, game.rules, game.names), strict=True)
            if text
        ]
        left_out = {"unused": self.unused, "forced": self.forced, "skipped": self.skipped}
        return {"players": self.players, "winners": self.winners, "events": events} | left_out


def referee(document: Document, watch: Callable[[Game], None] | None = None) -> Verdict:
    """Play a script to the end of its last period. `watch` sees the game as each batch opens."""
    script = document.read(Script)
    game = _set_up(document, script)
    periods = {_period(document, game, name): name for name in script.script}
    if len(periods) < len(script.script):
        raise document.error(("script",), "a period is listed twice")
    game = _set_up(document, script, until=max(periods, default=0))
    lines = {
        period: _lines(document, game, name, script.script[name] or {}) for period, name in periods.items()
    }
    verdict, skipped = Verdict(game), dict[tuple[str, str], dict[str, None]]()
    while game.pending:
        if watch:
            watch(game)
        for seat in game.waiting:
            when = game.rules.period_name(game.period)
            if _play(game, seat, lines.get(game.period, {}).get(seat, [])):
                continue
            if move := forced_move(game, seat):
                lot = ", chosen by lot" * (len(_ordered_moves(game, seat)) > 1)
                verdict.forced.append(f"{when}, {game.names[seat]}: {write_move(move, game.names)}{lot}")
                game.submit(seat, move)
                continue
            if duty := _duty(game, seat):
                skipped.setdefault((when, duty), {})[game.names[seat]] = None
            game.skip(seat)
    verdict.skipped = [f"{when}, {join(list(names))}: {duty}" for (when, duty), names in skipped.items()]
    for period in sorted(lines):
        for seat, left in lines[period].items():
            for line in left:
                where = f"{game.rules.period_name(period)}, {game.names[seat]}"
                if line.refusal and not line.was_legal:
                    raise document.error(line.place, f"{where}: {line.refusal}")
                verdict.unused.append(f"{where}: {write_move(line.move, game.names)}")
    return verdict


def forced_move(game: Game, seat: int) -> Move | None:
    """The move to which another player's order holds a waiting seat. Any choice that is left goes by lot."""
    moves = _ordered_moves(game, seat)
    return game.rng("forced", seat).choice(moves) if moves else None


def _ordered_moves(game: Game, seat: int) -> list[Move]:
    return [
        Move(offer.verb, args)
        for offer in game.pending[seat].offers
        if (ability := game.rules.ability.get(offer.ability)) and ability.ordered(game.known[seat])
        for args in offer.uses()
    ]


def _duty(game: Game, seat: int) -> str:
    """The verbs of which a waiting seat must use one, with their rules; nothing if it may pass."""
    decision = game.pending[seat]
    abilities = [] if decision.optional else [game.rules.ability[offer.ability] for offer in decision.offers]
    return join(list(dict.fromkeys(f"{ability.verb} ({ability.rule})" for ability in abilities)), "or")


def _set_up(document: Document, script: Script, until: int = 0) -> Game:
    place: Place = ("ruleset",)
    try:
        ruleset = find_ruleset(script.ruleset)
        options = {as_id(key): value for key, value in script.options.items()}
        for key in options:
            place = ("options", key)
            if key not in ruleset.options.model_fields:
                raise MafiazooError(unknown("option", key, ruleset.options.model_fields))
        place = ()
        deal, names = list(script.cast.values()), list(script.cast)
        return Game(ruleset, script.seed, deal=deal, names=names, until=until, **options)
    except MafiazooError as error:
        raise document.error(place or _place_of(script, str(error)), str(error)) from None


def _place_of(script: Script, message: str) -> Place:
    """The option or member of the cast that a message is about."""
    for key in script.options:
        if message.startswith(f"option {as_id(key)} "):
            return "options", key
    for name, entry in script.cast.items():
        if any(repr(part) in message.partition(";")[0] for part in (name, *as_id(entry).split("+"))):
            return "cast", name
    return ("cast",)


def _period(document: Document, game: Game, name: str) -> int:
    rules = game.rules
    if found := re.fullmatch(r"(day|night)[ _-]?([0-9]{1,4})", fold_typed(name)):
        number = int(found[2])
        if rules.first[1] <= number <= rules.max_days:
            return 2 * (number - rules.first[1]) + (found[1] != rules.first[0])
    span = f"{rules.period_name(0)}, {rules.period_name(1)} and so on, up to day {rules.max_days}"
    raise document.error(("script", name), f"unknown period {name!r}; this game has {span}")


def _lines(document: Document, game: Game, period: str, moves: dict[str, Any]) -> dict[int, list[Line]]:
    lines: dict[int, list[Line]] = {}
    for name, written in moves.items():
        if (seat := index_names(game.names).seat(name)) is None:
            raise document.error(("script", period, name), unknown("player", name, game.names))
        listed = lines.setdefault(seat, [])
        for index, text in enumerate(_texts(written)):
            place = ("script", period, name, index)
            try:
                listed.append(Line(place, read_move(text, game.rules, game.names, "either")))
            except MoveError as error:
                raise document.error(place, f"{period}, {name}: {error}") from None
    return lines


def _texts(written: Any) -> Iterator[str]:
    for item in cast(list[Any], written) if isinstance(written, list) else [written]:
        if isinstance(item, dict):
            # YAML reads `say: hello` as a mapping.
            pairs = cast(dict[str, Any], item)
            yield from (f"{head}: {text or ''}" for head, text in pairs.items())
        elif item is not None:
            yield str(item)


def _play(game: Game, seat: int, lines: list[Line]) -> bool:
    """Make the first scripted move that fits a seat's decision, if there is one."""
    decision = game.pending[seat]
    verbs = {offer.verb for offer in decision.offers}
    if decision.idle or seat == HOST:
        lines = []
    if decision.topic == BIDDING.id:
        return _bid(game, seat, lines)
    # The list is unordered, so a bare `pass` or `forfeit` must not take another move's turn.
    for line in sorted(
        lines, key=lambda line: (line.move.verb in ("pass", "forfeit"), line.move.verb == "say")
    ):
        if line.move.verb not in verbs and line.move.verb != "forfeit":
            continue
        if line.move.verb == "forfeit" and not _worth_forfeiting(game, seat):
            continue
        made = [line, *_further_act(game, seat, line, lines)]
        acts = tuple(act for part in made for act in part.move.acts)
        try:
            game.submit(seat, line.move._replace(acts=acts))
        except IllegalMove as error:
            line.refusal = str(error)
            continue
        for part in made:
            lines.remove(part)
        for other in lines:
            other.was_legal |= other.move == line.move
        return True
    return False


def _bid(game: Game, seat: int, lines: list[Line]) -> bool:
    """In open talk, a player asks for the floor while the script has a move for them to make on it."""
    decision = speaking_view(game.view(seat)).decision
    verbs = {offer.verb for offer in decision.offers} if decision else set[str]()
    if bids := [line for line in lines if line.move.verb == BID.verb and line.move.args[0] in LEVELS]:
        lines.remove(bids[0])
        game.submit(seat, bids[0].move)
    elif any(line.move.verb in verbs and not line.refusal for line in lines):
        game.submit(seat, Move(BID.verb, (LOW,)))
    else:
        return False
    return True


def _worth_forfeiting(game: Game, seat: int) -> bool:
    """A scripted forfeit waits for a decision on which it differs from a pass."""
    decision = game.pending[seat]
    return game.rules.topic[decision.topic].penalty or not decision.optional


def _further_act(game: Game, seat: int, speech: Line, lines: list[Line]) -> list[Line]:
    """Another scripted act that fits into this speech."""
    if speech.move.verb != "say" or len(speech.move.acts) >= MAX_ACTS:
        return []
    for line in lines:
        move = line.move
        if move.verb == "say" and len(move.acts) == 1 and not move.text and move.acts != speech.move.acts:
            return [line] if game.pending[seat].allows_act(move.acts[0]) else []
    return []
