"""A reply's fields, whatever the model has called them."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Annotated, Any, cast

from pydantic import BaseModel, BeforeValidator, ValidationError

from ...rules import MoveError, View
from ...rules.core.decisions import ACT_FORMS
from ...rules.text.spelling import fold_typed, index_names

Fields = dict[str, Any]
_NAMES = {
    "reasoning": "reason reasons thought thoughts thinking analysis explanation rationale justification",
    "notebook": "notes private_notes memory",
    "move": "action final_move next_move my_move answer final_answer my_answer choice final_choice decision"
    " final_decision final_vote my_vote revised_move actual corrected_move new_move actual_move selected_move"
    " chosen_move selected_action chosen_action",
    "target": "targets args player who whom x action_input target_player target_name",
    "acts": "act speech_acts",
    "text": "speech statement message words utterance dialogue public_text public_message public_statement"
    " public_speech speech_text spoken_text spoken said content",
    "percent": "percents percentage percentages probability probabilities chance chances beliefs"
    " mafia_probability mafia_probabilities",
}
KEYS = {name: key for key, names in _NAMES.items() for name in (key, *names.split())}
"""Each field by the names that models give it."""
_WRAPPERS = (
    "reply", "response", "answer", "final", "final_answer", "result", "output", "json", "data", "content",
    "tool_calls", "function_call", "function", "arguments", "args", "parameters", "properties",
)  # fmt: skip
_SHAPES: dict[str, Any] = {"text": str, "percent": (dict, list)}
"""Under another name than its own, a value of another shape is something else."""
_NOT_CHOSEN = re.compile(
    "draft|previous|last|earlier|initial|alternat|option|reject|consider|example|plan|runner|second|back"
)
_CHANCE = re.compile(
    r"(?:\d+[.)] |[-*•|] )?[*\"]*([^:|=*\"]{1,40}?)[*\"]*(?: ?[:|=]| [-–—] | (?=[\d.]+%))[ *]*"
    r"([\d.]+ ?%?)[ *|,]*(?:\([^\d()]*\)|[-–—] \D+)?"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_ALIAS = "another key for the move"
_DEEPEST = 3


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
    if isinstance(value, list):
        return [_spelled(act) for act in cast(list[Any], value)]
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
    target: Words = ""
    """The move's players, if they were given apart from its verb."""
    other_moves: list[Words] = []
    """What stands beside "move" under keys such as "action". It must not be another move."""
    unread: bool = False
    """It has words under a key that means nothing here. They may have been meant as its speech."""


class Pairs(dict[str, Any]):
    """A JSON object that remembers a key which was given twice."""

    def __init__(self, pairs: Iterable[tuple[str, Any]]) -> None:
        self.pairs = list(pairs)
        super().__init__(self.pairs)


def pairs_of(value: Any) -> list[tuple[str, Any]]:
    if isinstance(value, Pairs):
        return value.pairs
    return list(cast(Fields, value).items()) if isinstance(value, dict) else []


def as_key(name: str) -> str:
    return re.sub(r"[\s-]+", "_", fold_typed(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name))).strip("_:")


def read_fields(pairs: Sequence[tuple[str, Any]], view: View, depth: int = 0) -> Fields:
    """The fields of one object by their proper names. Raises if it says two things for one of them."""
    found: list[tuple[str, Any]] = []
    percent: list[tuple[str, Any]] = []
    offers = view.decision.offers if view.decision else ()
    verbs = {offer.verb for offer in offers if offer.choices}
    strays: list[str] = []
    seat_of = index_names(view.names).seat
    for name, value in pairs:
        key, inner = as_key(name), _inner(value)
        if (value is None and key != "text") or (key == "player" and seat_of(str(value)) == view.seat):
            continue  # a writer may sign with its own name
        in_parts = KEYS.get(key) == "move" and isinstance(_spelled(value), dict)
        wraps = key in _WRAPPERS or in_parts or (key == "input" and "name" in dict(pairs))
        if inner and wraps and depth < _DEEPEST:
            found += read_fields(inner, view, depth + 1).items()
        elif seat_of(name) is not None and name not in _NAMES:
            percent.append((name, value))
        elif (verb := re.sub("_(?:for|target)$", "", key)) in verbs - {"note"} and (whom := _named(value)):
            found.append((_ALIAS, whom if as_key(whom).startswith(f"{verb}_") else f"{verb} {whom}"))
        elif key in ("type", "name", "verb", "tool") and any(offer.verb == value for offer in offers):
            found.append((_ALIAS, value))
        elif key in ("target", "player") and type(value) is int:
            found.append(("target", str(value)))
        elif key == "say" and isinstance(value, str):
            found += [(_ALIAS, "say"), ("text", value)]
        elif key in _WRAPPERS and _begins_with(verbs, value):
            found.append((_ALIAS, value))
        elif (field := KEYS.get(key)) and (key == field or isinstance(value, _SHAPES.get(field, object))):
            field = _ALIAS if field == "move" and key != "move" else field
            found.append((field, _spelled(value) if field in ("move", _ALIAS, "target") else value))
        elif value and isinstance(value, str | dict | list):
            found.append(("unread", True))
            stray = dict(inner).get("move", value)
            if _begins_with(verbs, stray) and not _NOT_CHOSEN.search(key):
                strays.append(stray)
    if any(key == "move" and value for key, value in found):
        others = [value for key, value in found if key == _ALIAS and isinstance(value, str)] + strays
        found = [*(pair for pair in found if pair[0] != _ALIAS), *[("other_moves", others)] * bool(others)]
    fields = _merged(("move" if key == _ALIAS else key, value) for key, value in found)
    if percent and not is_answer(fields):
        fields["percent"] = Pairs(percent)
    return fields


def is_answer(fields: Fields) -> bool:
    return "move" in fields or "percent" in fields


def as_answer(fields: Fields) -> Answer:
    if "percent" in fields:
        fields = fields | {"percent": _by_name(fields["percent"])}
    try:
        return Answer.model_validate(fields)
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        shape = {"acts": "a list of strings", "percent": "an object"}.get(key, "a string")
        raise BadReply(f'"{key}" must be {shape}') from None


def _inner(value: Any) -> list[tuple[str, Any]]:
    """The pairs of an object, which a tool call may give in a list of one, or as a string."""
    if isinstance(value, list) and len(items := cast(list[Any], value)) == 1:
        return pairs_of(items[0])
    with suppress(ValueError, RecursionError):
        if isinstance(value, str) and value.startswith("{"):
            return pairs_of(json.loads(value, object_pairs_hook=Pairs))
    return pairs_of(value)


def _begins_with(verbs: set[str], value: Any) -> bool:
    return isinstance(value, str) and any(as_key(value[:50]).startswith(f"{verb}_") for verb in verbs)


def _named(value: Any) -> str:
    """One or more players as they would follow a verb."""
    return str(spelled) if type(spelled := _spelled(value)) in (str, int) else ""


def _merged(found: Iterable[tuple[str, Any]]) -> Fields:
    fields: Fields = {}
    for key, value in found:
        old = fields.get(key)
        if not old:
            fields[key] = value
        elif key in ("reasoning", "notebook"):
            fields[key] = f"{_thoughts(old)}\n{_thoughts(value)}"
        elif key == "move" and str(value).casefold().startswith(f"{old} ".casefold()):
            fields[key] = value  # the verb, and then the whole move
        elif value and value != old:
            raise BadReply(f'it gives "{key}" twice; give it once')
    return fields


def _spelled(value: Any) -> Any:
    """A move or an act that came in parts, such as `{"type": "vote", "target": "Di"}`, as one string."""
    if type(value) is int:
        return value
    if isinstance(value, list):
        parts = cast(list[Any], value)
        return " ".join(parts) if all(isinstance(part, str) for part in parts) else parts
    parts = {as_key(key): part for key, part in pairs_of(value)}
    verbs = [key for key in parts if key in ("verb", "type", "name", "action", "act", "move", *ACT_FORMS)]
    args = [key for key in ("target", "player", "args", "role", "finding") if key in parts]
    if len(verbs) != 1 or len(args) + 1 != len(parts) or not (args or verbs[0] in ACT_FORMS):
        return value
    words = [verbs[0]] * (verbs[0] in ACT_FORMS) + [parts[key] for key in (*verbs, *args)]
    words = [_spelled(word) if isinstance(word, list) else word for word in words]
    return " ".join(map(str, words)) if all(type(word) in (str, int) for word in words) else value


def read_chances(words: str) -> list[tuple[str, str]]:
    """The names and numbers of `Bo: 80%, Cy: 5%`, or of a row of a list or table. Empty for all else."""
    parts = [_CHANCE.fullmatch(part) for part in re.split(r"(?<=[\d%])[,;]\s+", words.strip())]
    return [(part[1], part[2]) for part in parts if part] if all(parts) else []


def _by_name(percent: Any) -> Any:
    """Chances as one object, also from a list or a string."""
    rows = cast(list[Any], percent) if isinstance(percent, list) else [percent]
    if not all(cells := [_cells(row) for row in rows]):
        return cast(Any, percent)
    pairs = [(name, _chance(value)) for row in cells for name, value in row]
    by_name = dict(pairs)
    if any(repr(by_name[name]) != repr(value) for name, value in pairs):
        raise BadReply('"percent" gives a name twice; give each once')
    return by_name


def _cells(row: Any) -> list[tuple[str, Any]]:
    match row:
        case str():
            return read_chances(row)
        case [str(name), value]:
            return [(name, value)]
        case {"name": str(name)} | {"player": str(name)} if not name.rstrip("%").isdigit():
            return [(name, row)]
        case _:
            return pairs_of(row)


def _chance(value: Any) -> Any:
    """The number in `{"percent": 20, "reason": "..."}`."""
    numbers = [number for key, number in pairs_of(value) if KEYS.get(as_key(key)) == "percent"]
    return numbers[0] if len(numbers) == 1 else value
