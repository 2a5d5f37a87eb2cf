"""A view as a page shows it. These functions get a view and never the game, so they cannot leak."""

from collections import Counter
from typing import Any

from ...rules import Event, Offer, Rules, View, narrate
from ...rules.analysis.suspicion import guilt, is_hidden
from ...rules.core.decisions import ACT_FORMS, roles_of
from ...rules.core.declarations import Role
from ...rules.core.moves import MAX_ACTS, MAX_TEXT
from ...rules.core.options import MAX_SEATS
from ...rules.text.narration import label, narrate_act
from .setup import Json

# The page puts each name in an element of its own, so that a right-to-left one cannot turn a sentence.
_NAMES = tuple(f"\ue000{seat}\ue001" for seat in range(2 * MAX_SEATS))


def describe_game(rules: Rules) -> Json:
    """The handbook, which is the same for everyone."""
    cast = Counter(rules.cast)
    return {
        "title": rules.ruleset.title,
        "passages": [[passage.title, passage.text] for passage in rules.passages],
        "sides": {side.id: {"goal": side.goal, "hidden": side.hidden} for side in rules.sides},
        "roles": {role.id: _describe_role(role) | {"count": cast[role.id]} for role in rules.roles},
        "common": [[ability.form, ability.text] for ability in rules.common],
        "max_days": rules.max_days,
        "max_acts": MAX_ACTS,
        "max_text": MAX_TEXT,
    }


def _describe_role(role: Role) -> Json:
    moves = [[ability.form, ability.text] for ability in role.abilities]
    return {"side": role.side, "text": role.text, "moves": moves}


def describe_offer(offer: Offer, rules: Rules) -> Json:
    described = offer._asdict() | {"barred": sorted(offer.barred, key=str)}
    if ability := rules.ability.get(offer.ability):
        words = [aim.word for aim in ability.aims]
        return described | {"text": ability.text, "purpose": ability.purpose, "words": words}
    return described


def describe_decision(view: View) -> Json | None:
    decision, rules = view.decision, view.rules
    if decision is None or decision.idle:
        return None
    topic = rules.topic[decision.topic]
    return {
        "turn": view.turn,
        "question": topic.question,
        "word_limit": topic.words,
        "optional": decision.optional,
        "offers": [describe_offer(offer, rules) for offer in decision.offers if offer.verb != "pass"],
        "acts": [act._asdict() | {"barred": [], "words": ACT_FORMS[act.verb]} for act in decision.acts],
    }


def _describe_event(event: Event, rules: Rules) -> Json | None:
    line: Json = {"kind": event.kind, "private": not event.public}
    if event.kind == "speech":
        # The words stay apart from the sentence, so that they cannot pass for part of it.
        opening = narrate(event._replace(acts=(), text="-"), rules, _NAMES).removesuffix(': "-"')
        acts = [[act.verb, narrate_act(act, _NAMES)] for act in event.acts]
        return line | {"text": opening, "actor": event.actor, "acts": acts, "said": event.text}
    if event.kind == "period":
        return line | {"text": rules.period_name(event.period), "word": event.word}
    if event.kind == "ballot" and event.public and len(event.targets) == 1:
        line |= {"actor": event.actor, "target": event.targets[0], "verb": rules.ability[event.word].verb}
    if event.kind == "status":
        line |= {"word": event.word}
    text = narrate(event, rules, _NAMES)
    return line | {"text": text} if text else None


class Sight:
    """One viewer's story so far, and what a player would jot down beside each name."""

    def __init__(self) -> None:
        self.lines: list[Json] = []
        self.seats: list[Json] = []
        self.card: Json | None = None
        self._read = -1
        self._claims: dict[int, str] = {}
        self._findings: dict[int, str] = {}
        self._votes: dict[int, int] = {}

    def follow(self, view: View) -> None:
        if self._read == len(view.events):
            return
        for event in view.events[max(self._read, 0) :]:
            self._note(event, view.rules)
            if line := _describe_event(event, view.rules):
                self.lines.append(line)
        self._read = len(view.events)
        tags, marks = _read_marks(view)
        votes = Counter(self._votes.values())
        self.seats = [
            self._describe_seat(view, seat, tags[seat]) | {"votes": votes[seat]} for seat in view.rules.seats
        ]
        if view.role:
            roles = [role.id for role in roles_of(view)]
            self.card = {"roles": roles, "side": view.side, "allies": view.allies, "marks": marks}

    def _note(self, event: Event, rules: Rules) -> None:
        if event.kind == "speech" and event.actor is not None:
            for act in event.acts:
                if act.verb == "claim":
                    self._claims[event.actor] = str(act.args[0])
        elif event.kind == "finding" and len(event.targets) == 1:
            self._findings[event.targets[0]] = event.word
        elif event.kind == "forget":
            self._findings.pop(event.targets[0], None)
        elif event.kind == "ballot" and event.public and event.actor is not None and len(event.targets) == 1:
            self._votes[event.actor] = event.targets[0]
        elif event.kind == "period" or (event.kind == "mark" and event.public and not event.targets):
            # A new day or a new trial: the hands go down.
            self._votes.clear()

    def _describe_seat(self, view: View, seat: int, tags: list[Json]) -> Json:
        known, rules = list[Json](), view.rules
        if word := view.role_of(seat) or view.side_of(seat):
            side = view.side_of(seat) or rules.role[word].side
            known.append({"text": label(word), "tone": "hidden" if is_hidden(rules, side) else "plain"})
        elif word := self._findings.get(seat):
            tone = "hidden" if guilt(rules).get(word, 0) > 0.5 else "plain"
            known.append({"text": f"seen: {label(word)}", "tone": tone})
        if (claim := self._claims.get(seat)) and not view.role_of(seat):
            known.append({"text": label(claim), "tone": "claim"})
        return {"status": view.status[seat], "tags": known + tags}


def _read_marks(view: View) -> tuple[list[list[Json]], list[str]]:
    """The marks as tags on each seat, and as sentences for the seat's own card."""
    tags: list[list[Json]] = [[] for _ in view.rules.seats]
    own: list[str] = []
    for (name, holder), value in view.facts.items():
        mark = view.rules.mark.get(name)
        if mark is None:
            continue
        event = Event("mark", view.period, False, None, () if holder is None else (holder,), name, value)
        sentence = narrate(event, view.rules, _NAMES)
        if holder == view.seat and (sentence or mark.holds == "count"):
            own.append(sentence or f"{label(name).capitalize()}: {value}.")
        if not sentence:
            continue
        if holder is None and mark.holds == "seats":
            for seat in value:
                tags[seat].append({"text": label(name), "tone": "notice", "more": sentence})
        elif holder is not None and (holder != view.seat or mark.seen == "table"):
            tags[holder].append({"text": _tag(name, value), "tone": "mark", "more": sentence})
    return tags, own


def _tag(name: str, value: Any) -> str:
    if isinstance(value, str):
        return label(value)
    return f"{label(name)} {value}" if isinstance(value, int) and value > 1 else label(name)
