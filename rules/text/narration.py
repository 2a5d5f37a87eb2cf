"""Events and views as sentences."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, cast

from ..core.declarations import Ability
from ..core.events import ALIVE, HOST, STATUSES, Audience, Event
from ..core.knowledge import View
from ..core.moves import Act, Decision, Move
from ..core.phrases import Counted
from ..core.ruleset import Rules
from .legality import list_choices
from .notation import write_move
from .titles import label as label
from .titles import predicate, side_title, word_title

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


def join(words: Sequence[str], last: str = "and") -> str:
    """A list in words: `a, b and c`."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def narrate_act(act: Act, names: Sequence[str]) -> str:
    """A speech act without its speaker, such as `accuses Bo`."""
    return _ACTS[act.verb].format(*(names[arg] if isinstance(arg, int) else label(arg) for arg in act.args))


def what_was_said(speech: Event, names: Sequence[str]) -> str:
    """The rest of a line that opens with a phrase such as `Ann says`."""
    acts = f" ({'; '.join(narrate_act(act, names) for act in speech.acts)})" if speech.acts else ""
    return acts + (f": {quote(speech.text)}" if speech.text else "." if acts else " nothing.")


def narrate(event: Event, rules: Rules, names: Sequence[str]) -> str:
    """One line for an event, or nothing for mere bookkeeping."""
    match event.kind:
        case "period":
            return f"{event.word.capitalize()} {event.value} begins."
        case "speech":
            return fill(phrase_for(event, rules), event, rules, names) + what_was_said(event, names)
        case "side":
            return f"{names[event.target]} plays for {side_title(event.word, rules)}."
        case "finding":
            who = "{target}" if len(event.targets) == 1 else "at least one of {targets}"
            return f"Result: {fill(who, event, rules, names)} {predicate(event.word, rules)}."
        case "ruling":
            # Records hold this phrase, in which the cause may only repeat the status.
            phrase = event.value.replace(f"is {event.word}: {{value}}", "is {value}")
            return f"[{event.rule}] {fill(phrase, event, rules, names)}"
        case "outcome":
            if event.winners:
                winners = join([side_title(side, rules) for side in event.winners])
                return f"The game is over. It is won by {winners}."
            return f"The game is over: {'drawn' if event.word == 'drawn' else 'the last day has ended'}."
        case "move" | "ballot" if not phrase_for(event, rules):
            return spell_choice(event, rules, names)
        case _:
            return fill(phrase_for(event, rules), event, rules, names)


def narrate_all(events: Sequence[Event], rules: Rules, names: Sequence[str]) -> list[str]:
    """A line for each of one listener's events. It is empty where the lines around it say all."""
    lines = [narrate(event, rules, names) for event in events]
    for place, event in enumerate(events):
        before = events[place - 1] if place else None
        about_one = before and (before.targets, before.public) == (event.targets, event.public)
        if event.kind == "side" and before and about_one and before.kind == "role":
            if event.word != before.word:
                lines[place - 1] = f"{lines[place - 1][:-1]}, and plays for {side_title(event.word, rules)}."
            lines[place] = ""
        elif event.kind == "notice" and event.value == 0 and rules.notice[event.word].routine:
            lines[place] *= bool(before and about_one and before.kind == "notice")
    return lines


def narrate_log(log: Iterable[tuple[Audience, Event]], rules: Rules, names: Sequence[str]) -> list[str]:
    """A line for each event of the host's log, in the words in which its audience has it."""
    runs = ([event for _, event in run] for _, run in groupby(log, itemgetter(0)))
    return [line for run in runs for line in narrate_all(run, rules, names)]


def address(to: Audience, names: Sequence[str]) -> str:
    """The opening of a private line for the host, such as `(to Ann and Bo) `."""
    return f"(to {join([name for seat, name in enumerate(names) if to >> seat & 1]) or 'the host'}) "


def addressee(to: Audience, event: Event, names: Sequence[str]) -> str:
    """An event's `address`. A public one needs none, and a ruling opens with its rule."""
    return "" if event.public or event.kind == "ruling" else address(to, names)


def log_of(view: View) -> Sequence[tuple[Audience, Event]]:
    """The host's events with their audiences. A seat's view has none."""
    return getattr(view, "log", ())


def narrate_view(view: View, names: Sequence[str], start: int = 0) -> list[str]:
    """A line for each of a view's events from `start` on. The host's name their addressees."""
    if not (log := log_of(view)[start : len(view.events)]):
        return narrate_all(view.events[start:], view.rules, names)
    lines = zip(log, narrate_log(log, view.rules, names), strict=True)
    return [line and addressee(to, event, names) + line for (to, event), line in lines]


def phrase_for(event: Event, rules: Rules) -> str:
    """The phrase that tells an event, if its kind is told by one."""
    match event.kind:
        case "role":
            return "{target} is {title}."
        case "forget":
            return "{target} no longer has the role that was known."
        case "status":
            return rules.cause[event.cause].phrase
        case "mark":
            return rules.mark[event.word].phrase if event.value else rules.mark[event.word].gone
        case "notice":
            return rules.notice[event.word].phrase
        case "speech":
            return rules.ability[event.word].phrase or "{actor} says"
        case "move" | "ballot":
            return rules.ability[event.word].phrase or _usual_phrase(event, rules.ability[event.word])
        case _:
            return ""


def _usual_phrase(event: Event, ability: Ability) -> str:
    if event.kind == "ballot" and ability.verb == "vote":
        return f"{{actor}} votes {ability.vote} {{targets}}."
    if len(event.targets) < len(event.args) or not ability.verb.replace("_", "").isalnum():
        return ""
    return f"{{actor}} chooses to {label(ability.verb)}{' {targets}' * bool(event.targets)}."


def spell_choice(event: Event, rules: Rules, names: Sequence[str]) -> str:
    """A move in the notation, for want of a phrase."""
    move = Move(rules.ability[event.word].verb, event.args)
    return f"{fill('{actor}', event, rules, names)} chooses: {write_move(move, names)}."


def fill(phrase: str, event: Event, rules: Rules, names: Sequence[str]) -> str:
    """A phrase with an event's players and value."""
    targets = [names[seat] for seat in event.targets]
    actor = "Someone" if event.actor is None else "The host" if event.actor == HOST else names[event.actor]
    target, other, *_ = *targets, "nobody", "nobody"
    value = _value_of(event, rules, names)
    parts = cast(Sequence[Any], value if isinstance(value, (list, tuple)) else [value])
    return phrase.format(
        actor=actor, target=target, other=other, targets=Counted(join(targets) or "nobody", len(targets)),
        value=Counted(_words(value), value if isinstance(value, (int, float)) else len(parts)),
        title=join([word_title(str(part), rules) for part in parts]) if "{title" in phrase else "",
    )  # fmt: skip


def _value_of(event: Event, rules: Rules, names: Sequence[str]) -> Any:
    match event.kind:
        case "role" | "side" | "finding" | "ruling":
            return event.word
        case "mark" if rules.mark[event.word].holds == "seats":
            return [names[seat] for seat in event.value]
        case "mark" | "notice":
            return event.value
        case "move" | "ballot":
            return [arg for arg in event.args if isinstance(arg, str)]
        case _:
            return None


def _words(value: Any) -> str:
    if isinstance(value, list):
        return join(value)  # pyright: ignore[reportUnknownArgumentType]
    if isinstance(value, tuple):
        return ", ".join(map(_words, value))  # pyright: ignore[reportUnknownArgumentType]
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
    lines += filter(None, narrate_view(view, view.names))
    lines.append(describe_table(view))
    if view.decision:
        lines.append(describe_decision(view.decision, view.rules, view.names))
    return "\n".join(lines)
