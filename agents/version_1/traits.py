"""What a bot can tell about roles from their declarations."""

from collections import Counter

from ...rules import Rules
from ...rules.analysis.suspicion import is_hidden
from ...rules.core.declarations import DISCREET, INFORMED


class Traits:
    def __init__(self, rules: Rules) -> None:
        self.dealt = Counter(rules.cast)
        roles = [rules.role[role] for role in self.dealt]
        self.hidden = {role.id for role in rules.roles if is_hidden(rules, role.side)}
        self.hidden_seats = sum(role in self.hidden for role in rules.cast)
        honest = [role for role in roles if role.side and role.id not in self.hidden]
        self.informers = [
            role.id
            for role in honest
            if INFORMED in role.traits or any(ability.purpose == "inform" for ability in role.abilities)
        ]
        self.plain = [role.id for role in honest if self.dealt[role.id] > 1 or not role.abilities]
        self.plain = [
            role
            for role in self.plain
            if role not in self.informers and DISCREET not in rules.role[role].traits
        ]
        self.weight = {
            role.id: 1.0 if role.id in self.informers else 0.0 if role.id in self.plain else 0.6
            for role in honest
        }
        """How much an honest role matters to its side."""

    @staticmethod
    def of(rules: Rules) -> "Traits":
        if Traits not in rules.cache:
            rules.cache[Traits] = Traits(rules)
        return rules.cache[Traits]
