"""The narration and the rules in the words of version 1 of the prompts, which never change.

Only what is told otherwise today stands here and in `phrases.py`. The rest is today's own.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from types import ModuleType

from ..core import Ability, Role, Rules
from ..core.events import Event
from ..text import narration
from ..text.rulebooks import numbered_rules
from ..text.titles import label


@cache
def _table() -> ModuleType:
    # It imports the games, one of which imports this module.
    from . import phrases

    return phrases


def reword(text: str) -> str:
    """A declaration's phrase or text as it was."""
    return _table().PHRASES.get(text, text)


def narrate_all(events: Sequence[Event], rules: Rules, names: Sequence[str]) -> list[str]:
    """A line for each event, which is empty for mere bookkeeping."""
    return [_narrate(event, rules, names) for event in events]


def _narrate(event: Event, rules: Rules, names: Sequence[str]) -> str:
    match event.kind:
        case "role":
            phrase = "{target} has the role {value}."
        case "side":
            phrase = "{target} is on the side {value}."
        case "finding":
            who = "{target}" if len(event.targets) == 1 else "at least one of {targets}"
            phrase = f"Result: {who} is {{value}}."
        case "speech":
            opening = narration.fill(reword(narration.phrase_for(event, rules)), event, rules, names)
            return opening + narration.what_was_said(event, names)
        case "ruling":
            return f"[{event.rule}] {narration.fill(event.value, event, rules, names)}"
        case "outcome" if event.winners:
            return f"The game is over. Won by: {narration.join(list(map(label, event.winners)))}."
        case "move" | "ballot" if _had_no_phrase(event, rules.ability[event.word]):
            return narration.spell_choice(event, rules, names)
        case "move" | "ballot" | "status" | "mark" | "notice":
            phrase = reword(narration.phrase_for(event, rules))
        case _:
            return narration.narrate(event, rules, names)
    return narration.fill(phrase, event, rules, names)


def _had_no_phrase(event: Event, ability: Ability) -> bool:
    if ability.phrase:
        return ability.phrase.startswith("{actor} chooses to ") and ability.rule in numbered_rules()
    return (event.kind, ability.verb) != ("ballot", "vote")


def _describe_ability(ability: Ability) -> str:
    return f"`{ability.form}`: {reword(ability.text)}"


def describe_role(role: Role, *, brief: bool = False) -> str:
    heading = f"{role.id} ({label(role.side)})" if role.side else role.id
    moves = [] if brief else [f"  - {_describe_ability(ability)}" for ability in role.abilities]
    return "\n".join([f"- {heading}: {reword(role.text)}", *moves])


def describe_rules(rules: Rules, *, in_full: Collection[str] | None = None) -> str:
    cast = ", ".join(f"{count} {role}" for role, count in sorted(Counter(rules.cast).items()))
    kept = [passage for passage in rules.passages if passage not in _table().NEW_PASSAGES]
    passages = "".join(f"## {passage.title}\n{passage.text}\n\n" for passage in kept)
    for now, then in _table().IN_PASSAGES.items():
        passages = passages.replace(now, then)
    roles = [describe_role(it, brief=in_full is not None and it.id not in in_full) for it in rules.roles]
    return "\n\n".join([
        f"# {rules.ruleset.title}\n{len(rules.cast)} seats: {cast}."
        f" If nobody has won by the end of day {rules.max_days}, nobody wins.",
        f"{passages}## Sides\n" + "\n".join(f"- {side.id}: {side.goal}" for side in rules.sides),
        "## Roles\n" + "\n".join(roles),
        "## Common moves\n" + "\n".join(f"- {_describe_ability(ability)}" for ability in rules.common),
    ])  # fmt: skip
