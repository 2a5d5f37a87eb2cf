"""The pipeline that takes intents through a ruleset's order table."""

from collections.abc import Iterable
from math import inf

from .declarations import Step, Topic
from .moves import Intent
from .table import Table

NIGHT_MOVE = Topic("night", "It is night. Choose your move.", secret=True)
"""The rulesets share this topic, so that a user's own role can move in any of them."""


def perform(table: Table, intents: Iterable[Intent]) -> None:
    """Carry moves out at once, in the order given: the usual end of a batch by day."""
    for intent in intents:
        if intent.made and table.outcome is None:
            ability = table.rules.ability[intent.ability]
            if ability.charges:
                table.spend(intent.actor, ability.charges)
            if ability.effect:
                ability.effect(table, intent)


def plan(table: Table, intents: Iterable[Intent], slot: str = "") -> None:
    """Queue moves for `resolve`, each in its ability's slot unless one is given."""
    ranks = table.rules.rank
    for intent in intents:
        if intent.made:
            rank = ranks.get(slot or table.rules.ability[intent.ability].slot, ranks["*"])
            table.intents.append(intent._replace(rank=rank))


def resolve(table: Table) -> None:
    """Run the order table. Intents of equal rank go in the order in which they were planned."""
    table.visits = []
    steps: list[Step] = []
    for rank, step in table.rules.night_steps:
        steps += [(_resolve_before, rank + 1), step]
    table.push(*steps, (_resolve_before, inf))


def _resolve_before(table: Table, limit: float) -> None:
    intent = min(table.intents, key=lambda intent: intent.rank, default=None)
    if intent is not None and intent.rank < limit:
        table.intents.remove(intent)
        # One at a time, so that an effect can edit the queue, push steps or ask for a decision.
        table.push((_resolve_before, limit))
        carry_out(table, intent)


def carry_out(table: Table, intent: Intent) -> None:
    """Spend the charge, pass the night filters, record the visit and take effect.

    A ruleset whose blocks cost no charge gives it back in the filter that blocks.
    """
    ability = table.rules.ability[intent.ability]
    if ability.charges:
        table.spend(intent.actor, ability.charges)
    at = " on {targets}." if intent.targets else "."
    table.explain(
        ability.rule, "{actor} uses {value}" + at, *intent.targets, actor=intent.actor, word=intent.verb
    )
    for night_filter in table.rules.night_filters:
        filtered = night_filter(table, intent)
        if filtered is None:
            return
        intent = filtered
    table.visits.append(intent)
    if effect := table.rules.ability[intent.ability].effect:
        effect(table, intent)


def block(table: Table, intent: Intent, rule: str, reason: str) -> None:
    """Log that an intent fails. A night filter returns the result of this."""
    phrase = f"{{actor}}'s {{value}} fails: {reason}."
    table.explain(rule, phrase, *intent.targets, actor=intent.actor, word=intent.verb)


def redirect(table: Table, intent: Intent, target: int, rule: str, tag: str = "") -> Intent:
    """The intent with its first target changed, and tagged so that a filter can turn it only once."""
    place = intent.args.index(intent.target)
    phrase = "{actor}'s {value} is turned from {target} to {other}."
    table.explain(rule, phrase, intent.target, target, actor=intent.actor, word=intent.verb)
    args = (*intent.args[:place], target, *intent.args[place + 1 :])
    return intent._replace(args=args, tags=(*intent.tags, tag) if tag else intent.tags)


def planned_by(table: Table, actor: int) -> list[Intent]:
    """A seat's intents that have yet to resolve."""
    return [intent for intent in table.intents if intent.actor == actor]


def replan(table: Table, intent: Intent, edited: Intent | None) -> None:
    """Replace a queued intent, or drop it."""
    place = table.intents.index(intent)
    table.intents[place : place + 1] = [edited] if edited else []
