"""The JSON objects in a reply. Loose JSON is mended only where that moves no words between fields."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from .answer import KEYS, BadReply, Pairs, as_key, pairs_of

NO_OBJECT = "it holds no whole JSON object"
_QUOTES = "\"'“”‘’"
OBJECT_START = re.compile(rf"\{{(?:\s|//[^\n]*\n|/\*[^*]*\*/)*(?:[{_QUOTES}]|\\\"|\w+\s*:)")
_DECODER = json.JSONDecoder(strict=False, object_pairs_hook=Pairs)
_TOKEN = re.compile(r"""(?<![\w\\])(["'])(?:(?!\1)[^\\]|\\.)*+\1(?=\s*[:,}\]]|\n)|[{}]""", re.S)
_KEY = re.compile(rf"(?:[{_QUOTES}]([\w -]{{1,30}})\\?[{_QUOTES}]|(?:^|[{{,])[ \t]*(\w+))\s*:", re.M)
_BROKEN_NUMBER = re.compile(r":\s*[\d.]+[ ,]+\d")
_PUBLIC = ("move", "target", "acts", "text", "percent")
_MOST_OBJECTS = 50
_LONGEST_LOOSE = 20_000


class Found(NamedTuple):
    start: int
    end: int
    pairs: list[tuple[str, Any]]


def find_objects(text: str) -> Iterator[Found]:
    """The outermost objects. Raises at one that is broken, since it may be the answer or hold a draft."""
    position = 0
    for _ in range(_MOST_OBJECTS):
        if not (opening := OBJECT_START.search(text, position)):
            return
        start = opening.start()
        position = object_end(text, start, loose=True)
        yield Found(start, position, _read(text[start:position]))
    raise BadReply("it holds too many JSON objects; give one")


def object_end(text: str, start: int, loose: bool = False) -> int:
    """Where the object that begins at `start` ends. Unless it may be `loose`, 0 if it is not strict JSON."""
    with suppress(ValueError, RecursionError):
        return _DECODER.raw_decode(text, start)[1]
    if not loose:
        return 0
    depth = 0
    for token in _TOKEN.finditer(text, start, start + _LONGEST_LOOSE):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if not depth:
            return token.end()
    return len(text.rstrip("`\n "))


def is_one_object(text: str) -> bool:
    """Whether the text is a JSON object and nothing else, but for a code block around it."""
    text = text.strip().strip("`").removeprefix("json").strip()
    return text.startswith("{") and object_end(text, 0) == len(text)


def _read(source: str) -> list[tuple[str, Any]]:
    # A number at the very end may be cut short, but a string or a list is seen to be whole.
    for whole in (source, *[source + "}"] * source.endswith(('"', "]", "}"))):
        with suppress(ValueError, RecursionError):
            return pairs_of(_DECODER.decode(whole))
    if not source.endswith("}") or len(source) > _LONGEST_LOOSE:
        raise BadReply(NO_OBJECT)
    from json_repair import loads  # pyright: ignore[reportUnknownVariableType]

    try:
        pairs = pairs_of(loads(source, skip_json_loads=True))
    except Exception:  # its parser is made of guesses, and fails in more ways than it lists
        pairs = []
    if not pairs or not _is_faithful(pairs, source):
        raise BadReply("its JSON is broken; check its quotation marks and commas")
    return pairs


def _is_faithful(pairs: list[tuple[str, Any]], source: str) -> bool:
    """Each field that is played stands once in the source, and as one whole string if it is one."""
    written = [KEYS.get(as_key(quoted or bare)) for quoted, bare in _KEY.findall(source)]
    read = [KEYS.get(as_key(key)) for key, _ in pairs]
    if any(written.count(field) != read.count(field) for field in (*_PUBLIC, "reasoning", "notebook")):
        return False
    if _BROKEN_NUMBER.search(source) and "move" not in read:
        return False
    strings = [
        (key, value) for key, value in pairs if KEYS.get(as_key(key)) in _PUBLIC and type(value) is str
    ]
    return all(_stands_whole(key, value, source) for key, value in strings)


def _stands_whole(key: str, value: str, source: str) -> bool:
    if re.search(rf"[{{}}]|(?<!:)//|/\*|\w[{_QUOTES}]\s*:", value):
        return False
    if KEYS[as_key(key)] == "move" and re.search(
        rf"{re.escape(key)}\W?\s*:\s*{re.escape(value)}\s*\}}", source
    ):
        return True  # without quotation marks
    # Only the backslashes may differ, and after its closing quote comes the next key or the end.
    forms = value, json.dumps(value)[1:-1], json.dumps(value, ensure_ascii=False)[1:-1]
    spelled = "|".join(re.escape(form.replace("\\", "")) for form in forms)
    after = rf"\s*,?\s*(?:(?://|#)[^\n]*\s*|/\*.*?\*/\s*)?(?:\}}|[{_QUOTES}]?[\w -]+[{_QUOTES}]?\s*:)"
    whole = rf"{re.escape(key)}[{_QUOTES}]?\s*:\s*[{_QUOTES}]\s*(?:{spelled})\s*[{_QUOTES}]{after}"
    return bool(re.search(whole, source.replace("\\", "")))
