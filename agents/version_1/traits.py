"""What version 1 tells about roles from their declarations."""

from ...rules import Rules
from ...rules.core.declarations import DISCREET, INFORMED
from ..heuristic import traits


class Traits(traits.Traits):
    """It takes every side that is not hidden for honest, a loner's too."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        honest = [
            rules.role[role] for role in self.dealt if rules.role[role].side and role not in self.hidden
        ]
        self.informers = [
            role.id
            for role in honest
            if INFORMED in role.traits or "inform" in {a.purpose for a in role.abilities}
        ]
        plain = [role for role in honest if self.dealt[role.id] > 1 or not role.abilities]
        self.plain = [r.id for r in plain if r.id not in self.informers and DISCREET not in r.traits]
        self.weight = {
            r.id: 1.0 if r.id in self.informers else 0.6 * (r.id not in self.plain) for r in honest
        }
