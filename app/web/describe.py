"""Rules, decisions and events as a page gets them. These functions never get the game, so cannot leak it."""

from collections import Counter

from ...rules import Act, Event, Offer, Rules, View
from ...rules.core.decisions import ACT_FORMS
from ...rules.core.declarations import Role
from ...rules.core.moves import MAX_ACTS, MAX_TEXT
from ...rules.text.narration import narrate_act
from .setup import Json
from .wording import NAMES, players_to_tap, sentence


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
        whom = players_to_tap(ability.id, words.count(""), offer.unordered)
        return described | {"text": ability.text, "purpose": ability.purpose, "words": words, "whom": whom}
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


def describe_acts(acts: tuple[Act, ...]) -> list[list[str]]:
    return [[act.verb, narrate_act(act, NAMES)] for act in acts]


def describe_event(event: Event, rules: Rules, narrated: str | None = None) -> Json | None:
    """A line of the story, or None for mere bookkeeping."""
    line: Json = {"kind": event.kind, "private": not event.public}
    if event.kind == "speech":
        # The words stay apart from the sentence, so that they cannot pass for part of it.
        opening = sentence(event._replace(acts=(), text="-"), rules).removesuffix(': "-"')
        acts = describe_acts(event.acts)
        return line | {"text": opening, "actor": event.actor, "acts": acts, "said": event.text}
    if event.kind == "period":
        return line | {"text": rules.period_name(event.period), "word": event.word}
    if event.kind == "ballot" and event.public and len(event.targets) == 1:
        ability = rules.ability[event.word]
        line |= {"actor": event.actor, "target": event.targets[0], "verb": ability.verb}
        line |= {"ability": ability.id, "against": ability.votes_against}
    if event.kind == "status":
        line |= {"word": event.word}
    text = sentence(event, rules, narrated)
    return line | {"text": text} if text else None
