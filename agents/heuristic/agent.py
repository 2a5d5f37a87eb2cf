"""The bot itself: it rates every offer and takes the best."""

from ...rules import HOST, PASS, Move, Offer, Rules, View
from ...rules.analysis.suspicion import is_hidden
from ..base import Agent, Chances
from . import speaking
from .advice import worth_of
from .choosing import best_use
from .evidence import weigh
from .notebook import Notebook
from .outlook import Outlook
from .traits import Traits


class HeuristicAgent(Agent):
    """Claims, lies, shares results and votes by rules of thumb. It knows no role by name."""

    always_answers = True
    version = 2
    guarded = False
    """It tells no lie that would lead a good listener from it to its partners."""
    _notebooks: tuple[Notebook, Notebook] | None = None

    def notebooks(self, view: View) -> tuple[Notebook, Notebook]:
        """The seat's own notes, and those that anyone at the table could have made."""
        books = self._notebooks
        if books is None or books[0].read > len(view.events):
            books = self._notebooks = (
                self.new_notebook(view.rules, public_only=False),
                self.new_notebook(view.rules, public_only=True),
            )
        for book in books:
            book.catch_up(view)
        return books

    def new_notebook(self, rules: Rules, *, public_only: bool) -> Notebook:
        return Notebook(rules, public_only=public_only)

    def weigh(self, notes: Notebook) -> list[float]:
        return weigh(notes)

    def suspicion(self, view: View) -> list[float]:
        """Each seat's chance of being on a hidden side."""
        return self.weigh(self.notebooks(view)[0])

    def feigned_suspicion(self, view: View) -> list[float]:
        """What the seat would suspect if it were of the town, and all that it has said were true."""
        side = next(iter(Traits.of(view.rules).open_sides), view.side)
        return self.weigh(self.notebooks(view)[1].as_told_by(view.seat, side))

    def believe(self, view: View) -> Chances:
        suspicion = self.suspicion(view)
        return {seat: suspicion[seat] for seat in view.others}

    def outlook(self, view: View) -> Outlook:
        covert = view.side not in Traits.of(view.rules).open_sides
        professed = self.feigned_suspicion(view) if covert else self.suspicion(view)
        # A hidden player has nobody to find, so only a loner needs beliefs of two kinds.
        suspicion = self.suspicion(view) if covert and not is_hidden(view.rules, view.side) else professed
        return Outlook(view, *self.notebooks(view), suspicion, professed, self.seed, guarded=self.guarded)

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
        speak = speaking.in_public
        if outlook.view.rules.topic[outlook.view.decision.topic].secret:
            speak = speaking.to_a_friend if offer.verb == "confer" else speaking.unsigned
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
        # The table sees who turns to whom, so partners keep apart.
        wanted = trusted and not outlook.covert
        wanted = wanted and ((speaking.has_news(outlook) and not told) or outlook.rng.random() < 0.1)
        return 0.3 if acts and wanted else -0.1, Move(offer.verb, args, acts)
