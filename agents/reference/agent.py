"""The bot itself."""

from ...rules import HOST, PASS, Act, Move, Offer, View
from ..base import Agent, Chances
from ..bayes import BayesAgent
from ..journal import Journal
from .choosing import Chooser, Gradient
from .deals import covers
from .large_games import LargeGameAgent, is_fitted
from .mind import Mind
from .model import Model, shipped
from .speeches import speech
from .tactics import choose


class ReferenceAgent(Agent):
    """Weighs every deal with a learnt listener, and moves by learnt tactics.

    In the large games it has a simpler listener. In other rules that it does not cover it plays as `bayes`.
    """

    version = 3
    always_answers = True
    model: Model | None = None
    """Set while fitting, in place of the model that comes with the package."""
    gradient: Gradient | None = None
    """Set while fitting, to collect the gradient of its choices."""

    def __init__(self, seed: int = 0, journal: Journal | None = None) -> None:
        super().__init__(seed, journal)
        self._mind: Mind | None = None
        self._other: BayesAgent | LargeGameAgent | None = None

    def __getstate__(self) -> dict[str, object]:
        # Its beliefs are shared with other seats, and follow from the next view.
        return {**self.__dict__, "_mind": None}

    def mind(self, view: View, *, closed: bool = False) -> Mind:
        """Its beliefs, in rules that it covers. With `closed`, the day's talk is taken to be over."""
        if self._mind is None or not self._mind.follows(view):
            self._mind = Mind(self._model(view).start(view.rules), view.seat)
        self._mind.catch_up(view, closed=closed)
        return self._mind

    def believe(self, view: View) -> Chances:
        if fallback := self._fallback(view):
            return fallback.believe(view)
        suspicion = self.mind(view, closed=True).suspicion()
        return {seat: min(1.0, suspicion[seat]) for seat in view.others}

    def act(self, view: View) -> Move:
        assert view.decision
        if fallback := self._fallback(view):
            return fallback.act(view)
        offers = {offer.verb: offer for offer in view.decision.offers}
        if "say" in offers:
            return self._speak(view, offers.get("show_note"))
        if view.decision.optional and all(offer.spoken for offer in view.decision.offers[:-1]):
            return PASS
        ability = view.rules.ability[view.decision.offers[0].ability]
        return choose(self.mind(view, closed=ability.votes_against), view, self.chooser(view))

    def chooser(self, view: View) -> Chooser:
        return Chooser(self._model(view).tactics, self.rng(view), self.gradient)

    def words(self, mind: Mind, view: View) -> tuple[Act, ...]:
        """The acts of its next speech."""
        return speech(mind, self.chooser(view))

    def _speak(self, view: View, show: Offer | None) -> Move:
        assert view.decision
        mind = self.mind(view)
        # It weighs only what all have heard, so that a private lie cannot escape a counterclaim.
        for sender in show.choices[0] if show else ():
            if sender not in view.allies and mind.notes[int(sender)].acts:
                return Move("show_note", (sender,))
        acts = [act for act in self.words(mind, view) if view.decision.allows_act(act)]
        return Move("say", acts=tuple(acts)) if acts or not view.decision.optional else PASS

    def _model(self, view: View) -> Model:
        return self.model or shipped(view.rules.id)

    def _fallback(self, view: View) -> BayesAgent | LargeGameAgent | None:
        if covers(view.rules) and view.seat != HOST:
            return None
        kind = LargeGameAgent if is_fitted(view.rules) else BayesAgent
        if type(self._other) is not kind:
            self._other = kind(self.seed, self.journal)
        return self._other
