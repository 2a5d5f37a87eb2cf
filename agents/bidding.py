"""When an agent asks for the floor in open talk.

It goes by what the whole table has seen, and never by the seat's role or results. So the moment at which an
agent speaks tells nothing that its words do not, and a bid costs a model no call.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..rules import PASS, Act, Event, Move, View
from ..rules.analysis.suspicion import guilt
from ..rules.mechanics.floor import BID, HIGH, LOW, SPEECHES, speeches_left
from ..rules.mechanics.talk import PASSED_WORD

MOST_SPEECHES = 8
"""In a day, whatever the budget."""
MOST_UNPROMPTED = 3
"""After so many speeches in a day it only answers."""
_ASKS = re.compile(r"[?？؟]|^\W*(?:who|what|why|which|how|does|any(?:one|body))\b", re.IGNORECASE)


def usual_bid(view: View) -> Move:
    """High when addressed. Low for its first speech of the day, and on news. Otherwise ready to vote."""
    used = view.own(SPEECHES)
    left = min(speeches_left(view), MOST_SPEECHES - used)
    if left <= 0:
        return PASS
    last, since = split_at_last_speech(view)
    if any(addresses(view, event) for event in since):
        return Move(BID.verb, (HIGH,))
    # Its last chance is kept for an answer.
    prompted = used < MOST_UNPROMPTED and left > 1 and _is_news(view, since)
    unspoken = not used or (last and _did_instead(view, last))
    return Move(BID.verb, (LOW,)) if unspoken or prompted else PASS


def split_at_last_speech(view: View) -> tuple[Event | None, list[Event]]:
    """Today's public events: the last of the seat's latest time on the floor, if any, and those since."""
    since, found = list[Event](), False
    for event in reversed(view.events):
        floor = event.kind == "mark" and event.word == SPEECHES.id
        if event.period != view.period or (floor and found):
            break
        if event.public and found:
            return event, since[::-1]
        found = found or floor
        since += [event] * event.public
    return None, since[::-1]


def addresses(view: View, event: Event) -> bool:
    """Whether another's speech accuses the seat, asks something of it by name, or calls on it."""
    if event.kind != "speech" or event.actor == view.seat:
        return False
    if accuses(view, event):
        return True
    named = event.text and _name(view.names[view.seat]).search(event.text)
    return bool(named and (not event.acts or _ASKS.search(event.text)))


def accuses(view: View, speech: Event) -> bool:
    """Whether a speech casts suspicion on the seat."""
    return any(_is_against(view, act) for act in speech.acts if act.args[0] == view.seat)


def _is_against(view: View, act: Act) -> bool:
    return guilt(view.rules)[str(act.args[1])] > 0.5 if act.verb == "report" else act.verb != "defend"


def _is_news(view: View, events: Sequence[Event]) -> bool:
    """A claim, a report, a question to all, a private word for the seat, or much talk."""
    speeches = [event for event in events if event.kind == "speech"]
    return (
        2 * len(speeches) >= len(view.living)
        or any(act.verb in ("claim", "report") for speech in speeches for act in speech.acts)
        or any(_asks_all(view, speech.text) for speech in speeches)
        or any(event.word == PASSED_WORD.id and event.targets == (view.seat,) for event in events)
    )


def _asks_all(view: View, text: str) -> bool:
    return bool(_ASKS.search(text)) and not any(_name(name).search(text) for name in view.names)


def _did_instead(view: View, event: Event) -> bool:
    """Whether the seat used the floor to vote, or to pass or show a note, so that it has yet to speak."""
    if event.kind == "speech":
        return event.targets == (view.seat,)
    return event.actor == view.seat and (event.kind == "ballot" or event.word == PASSED_WORD.id)


@lru_cache(maxsize=1024)
def _name(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
