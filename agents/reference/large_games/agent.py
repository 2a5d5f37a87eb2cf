"""The bot itself."""

from ....rules import Rules
from ...heuristic import HeuristicAgent
from ...heuristic.notebook import Notebook
from .cues import Minutes
from .listener import listen


class LargeGameAgent(HeuristicAgent):
    """On a hidden side it listens as its cover would, so the learnt beliefs also steer its lies."""

    def new_notebook(self, rules: Rules, *, public_only: bool) -> Notebook:
        return Minutes(rules, public_only=public_only)

    def weigh(self, notes: Notebook) -> list[float]:
        assert isinstance(notes, Minutes)
        return listen(notes)
