"""The seat `random`."""

from ..rules import Move, View
from .base import Agent


class RandomAgent(Agent):
    """Uniform over `view.legal_moves`."""

    def act(self, view: View) -> Move:
        return self._draw(view)

    def bid(self, view: View) -> Move:
        return self._draw(view)

    def _draw(self, view: View) -> Move:
        assert view.decision
        return view.decision.draw(self.rng(view))
