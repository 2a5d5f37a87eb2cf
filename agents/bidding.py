"""When an agent asks for the floor in open talk, and how a bot answers when it has nothing new to say.

It goes by what the whole table has seen, and never by the seat's role or results. So the moment at which an
agent speaks tells nothing that its words do not, and a bid costs a model no call.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..rules import PASS, Act, Event, Move, View
from ..rules.analysis.suspicion import guilt
from ..rules.core.moves import MAX_ACTS
from ..rules.mechanics.floor import BID, BIDDING, HIGH, LOW, SPEECHES, speeches_left
from ..rules.mechanics.talk import PASSED_WORD, SPEECH

MOST_SPEECHES = 8
"""In a day, whatever the budget."""
MOST_UNPROMPTED = 3
"""After so many speeches in a day it only answers."""
MOST_DENIALS = 2
"""In a day. More would only feed a quarrel."""
_ASKS = re.compile(r"[?？؟]|^\W*(?:who|what|why|which|how|does|any(?:one|body))\b", re.IGNORECASE)


def is_bidding(view: object) -> bool:
    """Whether the seat is asked to bid. A user's own test may give its agent a stub in place of a view."""
    return isinstance(view, View) and view.decision is not None and view.decision.topic == BIDDING.id


def usual_bid(view: View, seen: int | None = None) -> Move:
    """High when addressed. Low for its first speech of the day, for a vote, and on news. Else a pass.

    Others may speak while a slow agent thinks. `seen` is then the number of events in the view that it
    last spoke from, so that it can still answer them.
    """
    used = view.own(SPEECHES)
    left = min(speeches_left(view), MOST_SPEECHES - used)
    if left <= 0:
        return PASS
    last, since = _split_at_last_speech(view)
    if used and seen is not None:
        today = [event for event in view.events[seen:] if event.public and event.period == view.period]
        since = [event for event in today if event.actor != view.seat]
    if any(_addresses(view, event) for event in since):
        return Move(BID.verb, (HIGH,))
    if used >= MOST_UNPROMPTED:
        return PASS
    # Where votes are cast on the floor it needs a second time, or its vote would always be late.
    owed = used < 1 + _votes_on_the_floor(view) or (last and _did_instead(view, last))
    # Its last chance is kept for an answer.
    return Move(BID.verb, (LOW,)) if owed or (left > 1 and _is_news(view, since)) else PASS


def plain_answer(view: View) -> Move:
    """To a question, what the seat has already said in public. To an accusation, a denial. Else a pass."""
    decision = view.decision
    if not (decision and decision.topic == SPEECH.id and BIDDING.id in view.rules.topic):
        return PASS
    calls = [event for event in _split_at_last_speech(view)[1] if _addresses(view, event)]
    own = [said for said in view.events if said.public and said.word == "say" and said.actor == view.seat]
    today = [act for event in own if event.period == view.period for act in event.acts]
    denial, acts = Act("defend", (view.seat,)), list[Act]()
    if any(_ASKS.search(call.text) or not _accuses(view, call) for call in calls):
        acts += [act for event in own for act in event.acts if act.verb == "claim"][-1:]
        acts += [act for act in today if act.verb == "intend"][-1:]
    if calls and today.count(denial) < MOST_DENIALS and (not acts or any(_accuses(view, c) for c in calls)):
        acts.insert(0, denial)
    acts = [act for act in acts if decision.allows_act(act)]
    return Move("say", acts=tuple(acts[:MAX_ACTS])) if acts and decision.offer_for(Move("say")) else PASS


def _split_at_last_speech(view: View) -> tuple[Event | None, list[Event]]:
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


def _addresses(view: View, event: Event) -> bool:
    """Whether another's speech accuses the seat, asks something of it by name, or calls on it."""
    if event.kind != "speech" or event.actor == view.seat:
        return False
    if _accuses(view, event):
        return True
    named = event.text and _name(view.names[view.seat]).search(event.text)
    return bool(named and (not event.acts or _ASKS.search(event.text)))


def _accuses(view: View, speech: Event) -> bool:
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


def _votes_on_the_floor(view: View) -> bool:
    return any(ability.purpose == "vote" and SPEECH in ability.when for ability in view.rules.common)


def _did_instead(view: View, event: Event) -> bool:
    """Whether the seat used the floor to vote, or to pass or show a note, so that it has yet to speak."""
    if event.kind == "speech":
        return event.targets == (view.seat,)
    return event.actor == view.seat and (event.kind == "ballot" or event.word == PASSED_WORD.id)


@lru_cache(maxsize=1024)
def _name(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
