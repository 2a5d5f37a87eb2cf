"""Roles and findings as a speaker says them: `the Sheriff`, `a Villager`, `Esmeralda`, `human`."""

from ...rules import Rules
from ...rules.text.titles import label, role_title
from .spelling import words_of


def title(rules: Rules, role: str) -> str:
    """The narrator's title, if it has the role's own name, by which the reader knows it."""
    name, told = label(role).title(), role_title(role, rules)
    if role in rules.side:
        return name
    if words_of(told)[-1] == words_of(name)[-1]:
        return told
    return f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"


def describe(rules: Rules, finding: str) -> str:
    """What follows `Bo is`."""
    if finding in rules.role:
        return title(rules, finding)
    if finding.startswith("not_") and finding[4:] in rules.finding:
        return f"not {describe(rules, finding[4:])}"
    return (
        f"one of the {label(finding)}" if finding in rules.side and finding.endswith("s") else label(finding)
    )
