"""JSON schemas of the legal replies, within what strict servers accept."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ..rules import Decision, Move, Offer, View, write_move
from ..rules.core.moves import MAX_ACTS
from ..rules.text.notation import write_args
from .style import Style

Schema = dict[str, Any]
MAX_LISTED = 200
"""Servers cap the size of an enum, so more choices than this become a pattern."""
# Whole percents, since llama.cpp enforces bounds on integers alone.
_PERCENT: Schema = {"type": "integer", "minimum": 0, "maximum": 100}
_SPECIAL = re.compile(r"[\\^$.|?*+()\[\]{}]")


def reply_keys(decision: Decision, style: Style) -> list[str]:
    """Thoughts come first, so that they can inform the move."""
    spoken = any(offer.spoken for offer in decision.offers)
    speech = ["acts"] * bool(decision.acts and not style.words_only) + ["text"] * (spoken and style.free_text)
    return ["reasoning", "notebook", "move", *speech]


def move_schema(view: View, style: Style) -> Schema:
    decision = view.decision
    assert decision
    fields = {key: _words(style) for key in reply_keys(decision, style)}
    fields["move"] = one_of(decision.offers, view.names)
    if "acts" in fields:
        fields["acts"] = {"type": "array", "items": one_of(decision.acts, view.names), "maxItems": MAX_ACTS}
    return object_of(fields)


def belief_schema(view: View, style: Style) -> Schema:
    chances = object_of({view.names[seat]: _PERCENT for seat in view.others})
    return object_of({"reasoning": _words(style), "percent": chances})


def steady_schema(view: View, style: Style, probe: bool) -> Schema:
    """The same for every move of a game, or for every probe. It lists no moves; the question does."""
    if probe:
        chances = object_of(dict.fromkeys(view.names, _PERCENT))
        return object_of({"reasoning": _words(style), "percent": chances})
    fields = {"reasoning": _words(style), "notebook": _words(style), "move": {"type": "string"}}
    if not style.words_only:
        fields["acts"] = {"type": "array", "items": {"type": "string"}, "maxItems": MAX_ACTS}
    return object_of(fields | {"text": _words(style)} if style.free_text else fields)


def object_of(fields: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def _words(style: Style) -> Schema:
    return {"type": "string", "maxLength": style.max_chars}


@lru_cache(maxsize=1024)
def one_of(offers: tuple[Offer, ...], names: tuple[str, ...]) -> Schema:
    if sum(offer.size for offer in offers) > MAX_LISTED:
        return {"type": "string", "pattern": f"^({'|'.join(_pattern(offer, names) for offer in offers)})$"}
    listed = (write_move(Move(offer.verb, args), names) for offer in offers for args in offer.uses())
    return {"type": "string", "enum": list(dict.fromkeys(listed))}


def _pattern(offer: Offer, names: Sequence[str]) -> str:
    """It admits barred combinations too. Those are refused when the reply is read."""
    groups = (
        "|".join(_SPECIAL.sub(r"\\\g<0>", word) for word in write_args(choices, names))
        for choices in offer.choices
    )
    return offer.verb + "".join(f" ({group})" for group in groups)
