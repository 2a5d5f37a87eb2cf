"""`heuristic@1`."""

from ...rules import HOST, PASS, Move, Offer, View
from ..base import Agent, Chances
from . import speaking
from .advice import worth_of
from .choosing import best_use
from .evidence import weigh
from .notebook import Notebook
from .outlook import Outlook


class HeuristicAgent(Agent):
    """Claims, lies, shares results and votes by rules of thumb. It knows no role by name."""

    always_answers = True
    _notebooks: tuple[Notebook, Notebook] | None = None

    def notebooks(self, view: View) -> tuple[Notebook, Notebook]:
        """The seat's own notes, and those that anyone at the table could have made."""
        books = self._notebooks
        if books is None or books[0].read > len(view.events):
            books = self._notebooks = Notebook(view.rules), Notebook(view.rules, public_only=True)
        for book in books:
            book.catch_up(view)
        return books

    def suspicion(self, view: View) -> list[float]:
        """Each seat's chance of being on a hidden side."""
        return weigh(self.notebooks(view)[0])

    def believe(self, view: View) -> Chances:
        suspicion = self.suspicion(view)
        return {seat: suspicion[seat] for seat in view.others}

    def outlook(self, view: View) -> Outlook:
        return Outlook(view, *self.notebooks(view), self.suspicion(view), self.rng(view))

    def act(self, view: View) -> Move:
        assert view.decision
        if view.seat == HOST:
            return view.decision.draw(self.rng(view))
        outlook = self.outlook(view)
        rated = [self.rate(outlook, offer) for offer in view.decision.offers]
        return max(rated, key=lambda rating: rating[0])[1]

    def rate(self, outlook: Outlook, offer: Offer) -> tuple[float, Move]:
        """The best move of one offer, and its worth against a pass."""
        if offer.verb == "pass":
            return 0, PASS
        ability = outlook.view.rules.ability[offer.ability]
        if not (offer.spoken and ability.purpose == "talk"):
            worth, args = best_use(outlook, ability, offer)
            return worth + 0.2 * abs(worth) * outlook.rng.random(), Move(offer.verb, args)
        if offer.choices:
            return self._confide(outlook, offer)
        assert outlook.view.decision
        secret = outlook.view.rules.topic[outlook.view.decision.topic].secret
        speak = speaking.to_a_friend if secret and offer.verb == "confer" else speaking.in_public
        acts = speak(outlook, offer.ability)
        advice = worth_of(ability)
        worth = advice(outlook.view, (), outlook.foe) if advice else 0.25 if acts else -0.1
        return worth, Move(offer.verb, acts=acts)

    def _confide(self, outlook: Outlook, offer: Offer) -> tuple[float, Move]:
        """A private word to the most trusted player: news if there is any, and now and then the plan."""
        args = min(offer.uses(), key=lambda args: outlook.foe[int(args[0])] + outlook.whim[int(args[0])])
        trusted = outlook.foe[int(args[0])] < 0.05
        acts = speaking.to_a_friend(outlook, offer.ability)
        told = outlook.notes.claims.get(outlook.view.seat) is not None
        wanted = trusted and ((speaking.has_news(outlook) and not told) or outlook.rng.random() < 0.1)
        return 0.3 if acts and wanted else -0.1, Move(offer.verb, args, acts)
