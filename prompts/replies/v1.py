"""How release 0.1 read a reply that it accepted. Its calls hold the reply alone, and not what it meant.

This must never change: a resumed game plays those replies again.
"""

import json
import re
from typing import Any

from ...rules import Move, View, read_move
from ...rules.text.notation import fold
from .answer import valid_unicode

_DECODER = json.JSONDecoder(strict=False)
_OBJECT = re.compile(r'\{\s*"')


def read_move_v1(reply: str, view: View, free_text: bool) -> Move:
    assert view.decision
    fields = _fields(reply)
    move = _read(fields["move"], view)
    offer = view.decision.offer_for(move)
    if not (offer and offer.spoken):
        return move
    listed: Any = fields.get("acts") or []
    written = filter(_words, listed.split(";") if isinstance(listed, str) else listed)
    acts = dict.fromkeys([*move.acts, *(_read(act, view).acts[0] for act in written)])
    return move._replace(acts=tuple(acts), text=(_words(fields.get("text")) or move.text) * free_text)


def read_beliefs_v1(reply: str, view: View) -> dict[int, float]:
    given = {fold(_words(name)): value for name, value in _fields(reply)["percent"].items()}
    return {seat: float(str(given[fold(view.names[seat])]).removesuffix("%")) / 100 for seat in view.others}


def _fields(reply: str) -> dict[str, Any]:
    """The last JSON object that holds an answer, or else the whole reply as a move."""
    fields: dict[str, Any] = {"move": reply.strip().strip("`.")}
    position = 0
    for _ in range(100):
        if not (start := _OBJECT.search(reply, position)):
            break
        try:
            found, position = _DECODER.raw_decode(reply, start.start())
        except (ValueError, RecursionError):
            position = start.end()
            continue
        found = {key.casefold(): value for key, value in found.items()}
        fields = found if "move" in found or "percent" in found else fields
    return fields


def _read(written: str, view: View) -> Move:
    head, colon, text = _words(written).strip("`").partition(":")
    if not head.startswith(("say ", "note ")) and not any("#" in name for name in view.names):
        head = re.sub(r"#(?=[0-9])", "player_", head)  # it was always a seat
    return read_move(head + colon + text, view.rules, view.names)


def _words(value: str | None) -> str:
    return valid_unicode(value or "").strip()
