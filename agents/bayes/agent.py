"""The bot itself."""

from ...rules import HOST, PASS, Move, SetupError, View
from ...rules.core.errors import unknown
from ..heuristic import HeuristicAgent
from ..journal import Journal
from .hearsay import Hearsay
from .kinds import is_classic
from .likelihoods import TRUST
from .mind import Mind
from .posterior import posterior
from .speeches import speech
from .tactics import choose


class BayesAgent(HeuristicAgent):
    """Weighs the possible deals by claims, reports and votes.

    It has tactics of its own for the classic games. In the others it moves by the rules of thumb of
    `heuristic`, but on its own beliefs. `trust` is how readily it believes a claim to a role with a power.
    """

    version = 2

    def __init__(self, seed: int = 0, journal: Journal | None = None, trust: str = "default") -> None:
        super().__init__(seed, journal)
        if trust not in list(TRUST):
            raise SetupError(unknown("trust", trust, TRUST))
        self.trust = trust
        self._mind: Mind | None = None

    def mind(self, view: View) -> Mind:
        if self._mind is None or not self._mind.follows(view):
            self._mind = self._new_mind(view)
        self._mind.catch_up(view)
        return self._mind

    def _new_mind(self, view: View) -> Mind:
        return Mind(Hearsay(view.rules, view.seat), posterior(view.rules, self.trust), self.seed)

    def suspicion(self, view: View) -> list[float]:
        return [min(1.0, chance) for chance in self.mind(view).suspicion()]

    def feigned_suspicion(self, view: View) -> list[float]:
        mind = self.mind(view)
        return [min(1.0, chance) for chance in mind.feigned("", mind.story()[1])]

    def act(self, view: View) -> Move:
        assert view.decision
        if view.seat == HOST or not is_classic(view.rules):
            return super().act(view)
        offer = view.decision.offers[0]
        if offer.verb == "say":
            acts = speech(self.mind(view), view, self.seed)
            acts = tuple(act for act in acts if act.verb in view.rules.speech_acts)
            return Move("say", acts=acts) if acts else PASS
        if offer.spoken or offer.verb == "pass":
            return PASS
        return choose(self.mind(view), view, offer)
