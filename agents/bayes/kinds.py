"""Roles and findings as the likelihoods know them: by kind, never by name."""

from __future__ import annotations

from collections import Counter

from ...rules import Rules
from ...rules.analysis.deals import is_counted
from ...rules.analysis.suspicion import guilt, is_hidden
from ...rules.core.declarations import INFORMED, Role

HIDDEN, PLAIN, INFORMER, PROTECTOR = range(4)
KINDS = ("hidden", "plain", "informer", "protector")
"""Where only sides are weighed, `plain` is everyone who is not hidden."""
POWERS = (INFORMER, PROTECTOR)


def is_classic(rules: Rules) -> bool:
    """Whether this is one of the games for which the bot has tactics and likelihoods by role."""
    return rules.id in ("finnish", "plain", "mini") and is_counted(rules)


class Kinds:
    def __init__(self, rules: Rules) -> None:
        self.dealt = Counter(rules.cast)
        self.of_role = {role.id: _kind(rules, role) for role in rules.roles if role.side}
        self.role = {self.of_role[role]: role for role in self.dealt if role in self.of_role}
        """One role of each kind in the cast."""
        self.of_finding = {word: self._meaning(rules, word) for word in rules.finding}

    def _meaning(self, rules: Rules, word: str) -> str:
        chance = guilt(rules)[word]
        if chance == 0:
            return KINDS[self.of_role[word]] if word in self.of_role else "innocent"
        return "hidden" if chance == 1 else "doubtful" if chance > 0.5 else "reassuring"

    @staticmethod
    def of(rules: Rules) -> Kinds:
        if Kinds not in rules.cache:
            rules.cache[Kinds] = Kinds(rules)
        return rules.cache[Kinds]


def _kind(rules: Rules, role: Role) -> int:
    purposes = {ability.purpose for ability in role.abilities}
    if is_hidden(rules, role.side):
        return HIDDEN
    if "inform" in purposes or INFORMED in role.traits:
        return INFORMER
    return PROTECTOR if "help" in purposes else PLAIN
