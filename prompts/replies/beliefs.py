"""From an answer's fields to a chance for each other player."""

import re
from contextlib import suppress
from typing import Any

from ...rules import View
from ...rules.text.notation import read_player
from .answer import Answer, BadReply

_SIGNS = ("%", "٪", "％", "percent")


def read_beliefs(answer: Answer, view: View) -> dict[int, float]:
    """The chance for each other player in play. Any further names are ignored."""
    given: dict[int | None, Any] = {}
    for name, value in answer.percent.items():
        seat = read_player(name, view.rules, view.names, "names")
        seat = read_player(name.strip("*` "), view.rules, view.names, "names") if seat is None else seat
        if repr(given.setdefault(seat, value)) != repr(value) and seat in view.others:
            raise BadReply('"percent" gives a name twice; give each once')
    if missing := [view.names[seat] for seat in view.others if seat not in given]:
        raise BadReply(f'"percent" has no number for {", ".join(missing)}')
    percents = {seat: _percent(given[seat], view.names[seat]) for seat in view.others}
    # 0.4 or 1 may well mean 40% or certainty, but the model is asked and not second-guessed.
    signed = any(str(given[seat]).strip().endswith(_SIGNS) for seat in view.others)
    ones = max(percents.values(), default=0) == 1 and set(map(str, given.values())) != {"1"}
    if not signed and (ones or any(0 < percent < 1 for percent in percents.values())):
        raise BadReply('"percent" takes whole numbers from 0 to 100, not fractions of 1')
    return {seat: percent / 100 for seat, percent in percents.items()}


def _percent(value: Any, name: str) -> float:
    with suppress(ValueError):
        if 0 <= (percent := float(re.sub(f"(?:{'|'.join(_SIGNS)})$", "", str(value).strip()))) <= 100:
            return percent
    raise BadReply(f"the percent for {name} is not a number from 0 to 100")
