"""`bayes@1` and its yardsticks. In the classic games they play as the present ones do."""

from ...rules import Event, View
from ...rules.analysis.deals import is_counted
from .. import bayes, heuristic, yardsticks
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


class BayesAgent(bayes.BayesAgent, HeuristicAgent, heuristic.HeuristicAgent):  # pyright: ignore
    """The order of its bases puts the rules of thumb of version 1 before the present ones."""

    version = 1

    def _new_mind(self, view: View) -> Mind:
        rules = view.rules
        deals = posterior(rules, self.trust) if is_classic(rules) else Sampled(rules, self.trust, "large@1")
        return Mind(_Hearsay(rules, view.seat), deals, self.seed)


class MuteAgent(yardsticks.MuteAgent, BayesAgent):
    version = 1


class ConfessorAgent(yardsticks.ConfessorAgent, BayesAgent):
    version = 1
