"""What a bot can tell about roles from their declarations and their game's advice."""

from collections import Counter
from math import log
from typing import Self

from ...rules import Rules
from ...rules.analysis.suspicion import guilt, is_hidden
from ...rules.core.declarations import DISCREET, INFORMED
from .advice import advice_on
from .advice.kinds import Results


class Traits:
    def __init__(self, rules: Rules) -> None:
        self.dealt = Counter(rules.cast)
        self.hidden = {role.id for role in rules.roles if is_hidden(rules, role.side)}
        self.hidden_seats = sum(role in self.hidden for role in rules.cast)
        open_sides = [side.id for side in rules.sides if side.uninformed and not side.hidden]
        self.open_sides = open_sides or [side.id for side in rules.sides if not side.hidden]
        """The sides that a player can own up to. A loner such as Sherlock needs a cover too."""
        honest = [rules.role[role] for role in self.dealt if rules.role[role].side in self.open_sides]
        self.claimable = [role.id for role in honest if DISCREET not in role.traits]
        self.informers = [
            role.id
            for role in honest
            if INFORMED in role.traits or any(ability.purpose == "inform" for ability in role.abilities)
        ]
        plain = [role.id for role in honest if self.dealt[role.id] > 1 or not role.abilities]
        self.weight = {
            role.id: 1.0 if role.id in self.informers else 0.0 if role.id in plain else 0.6 for role in honest
        }
        """How much an honest role matters to its side."""
        guilty = next((side.id for side in rules.sides if side.hidden), "")
        sides = Results(next(iter(self.open_sides), ""), guilty)
        self.results = {
            role: advice_on(rules.role[role].rule).results.get(role, sides) for role in self.informers
        }
        self.hunted = {role.id for role in rules.roles if role.id in advice_on(role.rule).hunted}
        self.wary = {role.id for role in rules.roles if role.id in advice_on(role.rule).wary}
        self.blind = {role.id for role in rules.roles if role.id in advice_on(role.rule).blind}
        usual = _log_odds(self.hidden_seats / max(1, len(rules.cast)))
        self.force = {
            word: min(2.4, max(-1.6, _log_odds(chance) - usual)) for word, chance in guilt(rules).items()
        }
        """How far each finding moves the log odds that its subject is hidden."""

    @classmethod
    def of(cls, rules: Rules) -> Self:
        if cls not in rules.cache:
            rules.cache[cls] = cls(rules)
        return rules.cache[cls]


def _log_odds(chance: float) -> float:
    return log((chance + 0.001) / (1.001 - chance))
