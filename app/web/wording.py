"""The pages' own words, where a ruleset's narration is too long or too bare for them."""

import re
from typing import Any

from ...rules import Event, Rules, View, narrate
from ...rules.core.options import MAX_SEATS
from ...rules.text.narration import join, label, narrate_view

NAMES = tuple(f"\ue000{seat}\ue001" for seat in range(2 * MAX_SEATS))
"""The page puts each name in an element of its own, so that a right-to-left one cannot turn a sentence."""
_TAGS = {
    "accused": "on trial",
    "booked": "arrives on day {value}",
    "card": "drew {value}",
    "defenders": "on trial",
    "due": "to be executed",
    "gone_for_good": "gone for good",
    "immune_until": "immune to night {value}",
    "last_vote_spent": "no vote left",
    "leading": "most votes",
    "penalty": "starts {value} down",
}
_PLAYERS = {
    "shoot": ("the victim", "the one who fires"),
    "order_vote": ("the one who must vote", "whom they must vote against"),
    "order_use": ("the one who gets the order", "their target"),
    "direct": ("the one whose move you turn", "its new target"),
    "steer": ("the Ghoul whose vote you move", "its new target"),
    "shift_vote": ("the one whose vote you move", "its new target"),
}
_ORDINALS = ("first", "second", "third", "fourth")
_RULE_ID = re.compile(r"^\[[^\]]*\] ")


def narration(view: View, start: int) -> list[str]:
    """For `sentence`: the view's events from `start` on, each as it reads among the others."""
    return narrate_view(view, NAMES, start)


def sentence(event: Event, rules: Rules, narrated: str | None = None) -> str:
    """An event's narration, or nothing for mere bookkeeping."""
    if event.kind == "outcome":
        return f"The game is over. {verdict(event.value, event.word == 'truncated')}"
    return _RULE_ID.sub("", narrate(event, rules, NAMES) if narrated is None else narrated)


def verdict(winners: tuple[str, ...], truncated: bool) -> str:
    if not winners:
        return "The last day has ended, so nobody wins." if truncated else "It is a draw, so nobody wins."
    return (
        f"The {join([label(side) for side in winners])} {'side wins' if len(winners) == 1 else 'sides win'}."
    )


def tag(mark: str, value: Any) -> str:
    """A mark in two or three words, beside a player's name."""
    shown = label(value) if isinstance(value, str) else value
    if mark in _TAGS:
        return _TAGS[mark].format(value=shown)
    if isinstance(value, str):
        return shown
    return (
        f"{label(mark)} \N{MULTIPLICATION SIGN}{value}"
        if isinstance(value, int) and value > 1
        else label(mark)
    )


def players_to_tap(ability: str, count: int, unordered: bool) -> list[str]:
    """Whom to tap for each player that a move names. The letters are those of the ability's text."""
    if count < 2 or unordered:
        return ["a player" if count < 2 else f"{count} players"] * count
    known = _PLAYERS.get(ability, ())
    words = known if len(known) == count else [f"the {ordinal} player" for ordinal in _ORDINALS[:count]]
    return [f"{whom} ({letter})" for whom, letter in zip(words, "XYZW", strict=False)]
