"""The bot itself."""

from ....rules import Rules
from ...heuristic import HeuristicAgent
from ...heuristic.notebook import Notebook
from .cues import heard_in
from .listener import Listener, listen, shipped
from .minutes import Minutes


class LargeGameAgent(HeuristicAgent):
    """On a hidden side it listens as its cover would, so the learnt beliefs also steer its lies."""

    guarded = True
    listener: Listener | None = None
    """Set while fitting, in place of the one that comes with the package."""
    _last: tuple[list[float] | None, list[float]] = (None, [])

    def new_notebook(self, rules: Rules, *, public_only: bool) -> Notebook:
        return Minutes(rules, public_only=public_only)

    def weigh(self, notes: Notebook) -> list[float]:
        assert isinstance(notes, Minutes)
        # The rules of thumb are added up anew whenever there is another note.
        if notes.weighed is None or notes.weighed is not self._last[0]:
            listener = shipped() if self.listener is None else self.listener
            chances = listen(listener, heard_in(notes), notes.rules.id).tolist()
            self._last = notes.weighed, chances
        return self._last[1]
