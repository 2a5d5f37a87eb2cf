"""The seat `policy:PATH`."""

from collections.abc import Mapping
from typing import Any

from ...rules import View
from ...rules.analysis.suspicion import is_hidden
from ..base import Chances
from ..batched import BatchedAgent
from ..journal import Journal
from .files import PolicyError, shipped_version
from .policy import Policy


class PolicyAgent(BatchedAgent):
    """A trained policy, which also answers probes."""

    def __init__(
        self,
        path: str,
        seed: int = 0,
        journal: Journal | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        if settings:
            raise PolicyError(f"policy:{path} takes no settings, but has {', '.join(settings)}")
        self.policy = Policy.load(path)
        self.version = shipped_version(path) or 1
        super().__init__(self.policy, seed, journal)

    def believe(self, view: View) -> Chances:
        view = self._as_learnt(view)
        chances = self.policy.beliefs(view.rules, self.observe(view)["observation"][None])[0]
        return {
            seat: float(is_hidden(view.rules, side) if (side := view.side_of(seat)) else chances[seat])
            for seat in view.others
        }
