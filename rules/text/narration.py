"""Events and views as sentences."""

import json
import re
from collections.abc import Sequence
from typing import Any

from ..core.events import ALIVE, HOST, STATUSES, Event
from ..core.knowledge import View
from ..core.moves import Act, Decision, Move
from ..core.ruleset import Rules
from .legality import list_choices
from .notation import write_move

_ACTS = {
    "claim": "claims the role {0}",
    "report": "reports {0} as {1}",
    "accuse": "accuses {0}",
    "defend": "defends {0}",
    "intend": "means to vote against {0}",
}
# Line separators, terminal controls and direction overrides that JSON leaves as they are.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def quote(text: str) -> str:
    """A player's words as one JSON string, which cannot pass for another line or drive a terminal."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))


def label(word: str) -> str:
    """An id as it is shown, with spaces."""
    return word.replace("_", " ")


def join(words: Sequence[str], last: str = "and") -> str:
    """A list in words: `a, b and c`."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def narrate_act(act: Act, names: Sequence[str]) -> str:
    """A speech act without its speaker, such as `accuses Bo`."""
    return _ACTS[act.verb].format(*(names[arg] if isinstance(arg, int) else label(arg) for arg in act.args))


def narrate(event: Event, rules: Rules, names: Sequence[str]) -> str:
    """One line for an event, or nothing for mere bookkeeping."""
    match event.kind:
        case "period":
            return f"{event.word.capitalize()} {event.value} begins."
        case "role":
            return _fill("{target} has the role {value}.", event, names, event.word)
        case "side":
            return _fill("{target} is on the side {value}.", event, names, event.word)
        case "forget":
            return _fill("{target} no longer has the role that was known.", event, names)
        case "status":
            return _fill(rules.cause[event.cause].phrase, event, names)
        case "mark":
            mark = rules.mark[event.word]
            value = [names[seat] for seat in event.value] if mark.holds == "seats" else event.value
            return _fill(mark.phrase if event.value else mark.gone, event, names, value)
        case "move" | "ballot":
            return _narrate_move(event, rules, names)
        case "speech":
            opening = _fill(rules.ability[event.word].phrase or "{actor} says", event, names)
            acts = f" ({'; '.join(narrate_act(act, names) for act in event.acts)})" if event.acts else ""
            return opening + acts + (f": {quote(event.text)}" if event.text else "." if acts else " nothing.")
        case "finding":
            who = "{target}" if len(event.targets) == 1 else "at least one of {targets}"
            return _fill(f"Result: {who} is {{value}}.", event, names, event.word)
        case "notice":
            return _fill(rules.notice[event.word].phrase, event, names, event.value)
        case "ruling":
            return f"[{event.rule}] {_fill(event.value, event, names, event.word)}"
        case "outcome":
            if event.winners:
                return f"The game is over. Won by: {join([label(side) for side in event.winners])}."
            return f"The game is over: {'drawn' if event.word == 'drawn' else 'the last day has ended'}."
        case _:
            return ""


def _narrate_move(event: Event, rules: Rules, names: Sequence[str]) -> str:
    ability = rules.ability[event.word]
    if ability.phrase:
        return _fill(ability.phrase, event, names, [arg for arg in event.args if isinstance(arg, str)])
    if event.kind == "ballot" and ability.verb == "vote":
        return _fill("{actor} votes {value} {targets}.", event, names, ability.vote)
    return f"{_fill('{actor}', event, names)} chooses: {write_move(Move(ability.verb, event.args), names)}."


def _fill(phrase: str, event: Event, names: Sequence[str], value: Any = None) -> str:
    targets = [names[seat] for seat in event.targets]
    actor = "Someone" if event.actor is None else "The host" if event.actor == HOST else names[event.actor]
    target, other, *_ = *targets, "nobody", "nobody"
    return phrase.format(
        actor=actor, target=target, other=other, targets=join(targets) or "nobody", value=_value(value)
    )


def _value(value: Any) -> str:
    if isinstance(value, list):
        return join(value)  # pyright: ignore[reportUnknownArgumentType]
    if isinstance(value, tuple):
        return ", ".join(map(_value, value))  # pyright: ignore[reportUnknownArgumentType]
    return f"{value:g}" if isinstance(value, float) else label(str(value))


def describe_decision(decision: Decision, rules: Rules, names: Sequence[str]) -> str:
    """The question, and each legal move in the notation."""
    if decision.idle:
        return "You have nothing to do now.\n- `pass`"
    topic = rules.topic[decision.topic]
    lines = [topic.question + (f" Use at most {topic.words} words." if topic.words else "")]
    for offer in decision.offers:
        if offer.verb == "pass":
            lines.append("- `pass`: Do nothing.")
            continue
        ability = rules.ability[offer.ability]
        form = ability.form + ("; ACT; ACT: TEXT" if offer.spoken else "")
        choices = f" Now {list_choices(offer, names)}." if offer.choices else ""
        lines.append(f"- `{form}`: {ability.text}{choices} {offer.limit}".rstrip())
    if decision.acts:
        lines.append(
            "Acts and text are optional. An ACT is `claim ROLE`, `report X FINDING`, `accuse X`, `defend X`"
            " or `intend X`."
        )
    return "\n".join(lines)


def describe_table(view: View) -> str:
    """Who is in play, and who is not."""
    groups = [(status, view.with_status(status)) for status in STATUSES]
    return " ".join(
        f"{status.capitalize()}: {', '.join(view.names[seat] for seat in seats)}."
        for status, seats in groups
        if seats or status == ALIVE
    )


def describe_view(view: View) -> str:
    """Everything that a seat has been told, and what it is asked."""
    lines = ["You are the host." if view.seat == HOST else f"You are {view.names[view.seat]}."]
    lines += filter(None, (narrate(event, view.rules, view.names) for event in view.events))
    lines.append(describe_table(view))
    if view.decision:
        lines.append(describe_decision(view.decision, view.rules, view.names))
    return "\n".join(lines)
