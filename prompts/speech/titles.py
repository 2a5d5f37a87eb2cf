"""Roles and findings as they stand in a sentence: `the Sheriff`, `a Villager`, `Esmeralda`, `human`."""

import re

from ...rules import Rules, describe_rules
from ...rules.text.narration import label
from .lexicon import DOCTORS, MADMEN, MEDIUMS, SEERS, VILLAGERS

_COMMON_NOUNS = {*SEERS, *DOCTORS, *MEDIUMS, *MADMEN, *VILLAGERS} - {"watson"}


def title(rules: Rules, role: str) -> str:
    """A role with its article. One that the rules never give an article is a proper name."""
    key = title, role
    if key not in rules.cache:
        name, copies = label(role).title(), rules.cast.count(role)
        with_article = re.compile(rf"\b(the|an?|each) {re.escape(name)}\b", re.IGNORECASE)
        if role in rules.side or (
            copies < 2 and role not in _COMMON_NOUNS and not with_article.search(describe_rules(rules.public))
        ):
            rules.cache[key] = name
        elif copies == 1 and role not in VILLAGERS:
            rules.cache[key] = f"the {name}"
        else:
            rules.cache[key] = f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"
    return rules.cache[key]


def describe(rules: Rules, finding: str) -> str:
    """What follows `Bo is`."""
    if finding in rules.role:
        return title(rules, finding)
    if finding.startswith("not_") and finding[4:] in rules.finding:
        return f"not {describe(rules, finding[4:])}"
    return (
        f"one of the {label(finding)}" if finding in rules.side and finding.endswith("s") else label(finding)
    )
