"""From a model's reply to a move or to beliefs. Wrapping is forgiven; nothing is ever guessed."""

import json
import re
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ValidationError

from ..rules import FORFEIT, Act, Move, MoveError, View, read_move
from ..rules.text.legality import read_legal_move
from ..rules.text.notation import fold
from .style import Style

_DECODER = json.JSONDecoder(strict=False)
_OBJECT = re.compile(r'\{\s*"')
_MAX_OBJECTS = 100
_SURROGATE = re.compile("[\ud800-\udfff]")


class BadReply(MoveError):
    """The reply cannot be used. The message is fit for a re-ask, and never repeats its reasoning."""


def valid_unicode(text: str) -> str:
    """JSON can spell half a surrogate pair, which no file or request can hold."""
    return _SURROGATE.sub("\ufffd", text)


def _words(value: Any) -> Any:
    return "" if value is None else valid_unicode(value).strip() if isinstance(value, str) else value


def _thoughts(value: Any) -> Any:
    """Private fields change no move, so any shape will do."""
    return _words(value if isinstance(value, str | None) else json.dumps(value, ensure_ascii=False))


def _listed(value: Any) -> Any:
    return [] if value is None else value.split(";") if isinstance(value, str) else value


Words = Annotated[str, BeforeValidator(_words)]
Thoughts = Annotated[str, BeforeValidator(_thoughts)]


class Answer(BaseModel):
    """A reply's fields, before they are held against the game."""

    reasoning: Thoughts = ""
    notebook: Thoughts = ""
    move: Words = ""
    acts: Annotated[list[Words], BeforeValidator(_listed)] = []
    text: Words = ""
    percent: dict[Words, Any] = {}


def read_answer(reply: str, view: View) -> Answer:
    """The last JSON object of the reply, which may stand among prose or in a code block."""
    if not reply.strip():
        raise BadReply("it was empty")
    objects = _objects(reply)
    answers = [found for found in objects if "move" in found or "percent" in found]
    if not objects:
        return _bare(reply, view)
    try:
        return Answer.model_validate((answers or objects)[-1])
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        shape = {"acts": "a list of strings", "percent": "an object"}.get(key, "a string")
        raise BadReply(f'"{key}" must be {shape}') from None


def read_choice(answer: Answer, view: View, style: Style) -> Move:
    """The legal move of an answer. Raises a `MoveError` that says what was wrong."""
    assert view.decision
    if not answer.move:
        raise BadReply('it has no "move"')
    move = read_move(answer.move.strip("`"), view.rules, view.names)
    if move == FORFEIT:
        raise BadReply("`forfeit` is not offered; choose one of the moves listed")
    offer = view.decision.offer_for(move)
    if offer and offer.spoken:
        acts = dict.fromkeys([*move.acts, *(_act(act, view) for act in answer.acts if act)])
        move = move._replace(acts=tuple(acts), text=(answer.text or move.text) if style.free_text else "")
    return read_legal_move(view, move)


def read_beliefs(answer: Answer, view: View) -> dict[int, float]:
    """The chance for each other player in play. Any further names are ignored."""
    given = {fold(name): value for name, value in answer.percent.items()}
    names = {seat: view.names[seat] for seat in view.others}
    if missing := [name for name in names.values() if fold(name) not in given]:
        raise BadReply(f'"percent" has no number for {", ".join(missing)}')
    percents = {seat: _percent(given[fold(name)], name) for seat, name in names.items()}
    # 0.4 is far likelier to mean 40% than 0.4%, but the model is asked and not second-guessed.
    if all(percent <= 1 for percent in percents.values()) and any(p % 1 for p in percents.values()):
        raise BadReply('"percent" takes whole numbers from 0 to 100, not fractions of 1')
    return {seat: percent / 100 for seat, percent in percents.items()}


def _objects(reply: str) -> list[dict[str, Any]]:
    objects: list[dict[str, Any]] = []
    position = 0
    for _ in range(_MAX_OBJECTS):
        if not (start := _OBJECT.search(reply, position)):
            break
        try:
            found, position = _DECODER.raw_decode(reply, start.start())
            objects.append({key.casefold(): value for key, value in found.items()})
        except (ValueError, RecursionError):
            position = start.end()
    return objects


def _bare(reply: str, view: View) -> Answer:
    """A move alone, such as `vote Bo`. Never with text: `say nothing, since I am mafia` is a thought."""
    written = reply.strip().strip("`.")
    with suppress(MoveError):
        if not read_move(written, view.rules, view.names).text:
            return Answer(move=written)
    raise BadReply("it holds no whole JSON object")


def _act(written: str, view: View) -> Act:
    said = read_move(written.strip("`"), view.rules, view.names)
    if said.verb != "say" or len(said.acts) != 1 or said.text:
        raise BadReply('each of "acts" is one claim, report, accuse, defend or intend, with no text')
    return said.acts[0]


def _percent(value: Any, name: str) -> float:
    with suppress(ValueError):
        if 0 <= (percent := float(str(value).removesuffix("%"))) <= 100:
            return percent
    raise BadReply(f"the percent for {name} is not a number from 0 to 100")
