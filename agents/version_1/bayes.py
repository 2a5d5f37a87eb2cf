"""`bayes@1` and its yardsticks. In the classic games they play as the present ones do."""

from collections.abc import Callable

from ...rules import HOST, Event, Move, View
from ...rules.analysis.deals import is_counted
from .. import bayes, yardsticks
from ..bayes.hearsay import Hearsay
from ..bayes.kinds import is_classic
from ..bayes.mind import Mind
from ..bayes.posterior import Sampled, posterior
from .heuristic import HeuristicAgent


class _Hearsay(Hearsay):
    def _see_list(self, event: Event) -> None:
        """Its likelihoods of the large games were fitted to every public list of players."""
        self.on_trial = self.facts.accused if is_counted(self.rules) else event.value
        for seat in self.on_trial:
            self._cue("tried", seat)


class _RulesOfThumb(HeuristicAgent):
    def __init__(self, seed: int, beliefs: Callable[[View], list[float]]) -> None:
        super().__init__(seed)
        self._beliefs = beliefs

    def suspicion(self, view: View) -> list[float]:
        return self._beliefs(view)


class BayesAgent(bayes.BayesAgent):
    version = 1
    _rules_of_thumb: _RulesOfThumb | None = None

    def _new_mind(self, view: View) -> Mind:
        rules = view.rules
        deals = posterior(rules, self.trust) if is_classic(rules) else Sampled(rules, self.trust, "large@1")
        return Mind(_Hearsay(rules, view.seat), deals, self.seed)

    def act(self, view: View) -> Move:
        if view.seat != HOST and is_classic(view.rules):
            return super().act(view)
        self._rules_of_thumb = self._rules_of_thumb or _RulesOfThumb(self.seed, self.suspicion)
        return self._rules_of_thumb.act(view)


class MuteAgent(yardsticks.MuteAgent, BayesAgent):
    version = 1


class ConfessorAgent(yardsticks.ConfessorAgent, BayesAgent):
    version = 1
