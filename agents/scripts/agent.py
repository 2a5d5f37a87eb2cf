"""Playing a script."""

from ...rules import HOST, PASS, Act, Move, Offer, Rules, SetupError, View
from ...rules.core.moves import MAX_ACTS
from ..base import Agent, Chances
from ..bayes import BayesAgent
from ..journal import Journal
from ..reference import ReferenceAgent
from .naming import Naming
from .script import Part, Script, acts_of, best_script

_BOTS = {"bayes": BayesAgent, "reference": ReferenceAgent}


class ScriptAgent(Agent):
    """Follows a script on its side, and plays as `bayes` on any other. Its beliefs are those of `bayes`."""

    def __init__(self, script: Script | None, seed: int = 0, journal: Journal | None = None) -> None:
        super().__init__(seed, journal)
        self._script, self._naming = script, Naming()
        self._bots: dict[str, BayesAgent | ReferenceAgent] = {}
        self._seen: View | None = None
        self._checked: Rules | None = None

    def script(self, view: View) -> Script:
        assert self._script
        return self._script

    def believe(self, view: View) -> Chances:
        return self._bot("bayes").believe(view)

    def act(self, view: View) -> Move:
        assert view.decision
        script = self.script(view)
        if view.rules is not self._checked:
            script.check(view.rules)
            self._checked = view.rules
        if view.seat == HOST or view.side != script.side:
            return self._bot("bayes").act(view)
        part = script.parts[min(len(script.parts) - 1, sum(ally < view.seat for ally in view.allies))]
        offer = next(
            (offer for offer in view.decision.offers if offer.verb == "say"), view.decision.offers[0]
        )
        if offer.verb == "pass":
            return PASS
        ability = view.rules.ability[offer.ability]
        if offer.spoken and ability.purpose == "talk":
            return self._speak(view, part, offer)
        rule = part.votes if ability.votes_against else part.moves
        if rule == "bayes" or rule == "reference":
            return self._bot(rule).act(view)
        if offer.choices and all(isinstance(arg, int) for choices in offer.choices for arg in choices):
            ranked = self._read(view).ranked(view, rule, [*map(int, offer.choices[0])], self.rng(view))
            args = tuple(sorted(ranked[: len(offer.choices)]))
            if offer.allows(args):
                return Move(offer.verb, args)
        return self._bot("bayes").act(view)

    def _speak(self, view: View, part: Part, offer: Offer) -> Move:
        assert view.decision
        wanted = offer.verb == "say" or (part.notes and len(offer.choices) == 1)
        acts = self._acts(view, part) if wanted and part.says and view.number >= part.from_day else ()
        if not acts:
            return PASS if view.decision.optional else Move(offer.verb, next(offer.uses()))
        hearers = [int(seat) for choices in offer.choices for seat in choices]
        args = self._read(view).ranked(view, "random", hearers, self.rng(view))[:1] if hearers else ()
        return Move(offer.verb, tuple(args), acts)

    def _acts(self, view: View, part: Part) -> tuple[Act, ...]:
        assert view.decision
        naming, rng = self._read(view), self.rng(view)
        if (
            part.when_accused
            and view.seat not in view.accused
            and [*naming.plans.values()].count(view.seat) < 2
        ):
            return ()
        offers, acts = {offer.verb: offer for offer in view.decision.acts}, list[Act]()
        for verb, *words in acts_of(part.says[min(naming.speeches, len(part.says) - 1)]):
            if verb not in offers:
                continue
            if verb == "claim":
                args = (view.role if words[0] == "own" else words[0],)
            elif words[0] == "result":
                args = next((found for found in naming.results.items() if found[0] not in naming.told), ())
            else:
                choices = [int(seat) for seat in offers[verb].choices[0] if seat != view.seat]
                named = naming.ranked(view, words[0], choices, rng)  # pyright: ignore[reportArgumentType]
                args = (*named[:1], *words[1:])
            if offers[verb].allows(args):
                acts.append(Act(verb, args))
        return tuple(acts[:MAX_ACTS])

    def _read(self, view: View) -> Naming:
        seen, self._seen = self._seen, view
        if seen and (seen.seat != view.seat or view.events[: len(seen.events)] != seen.events):
            self._naming = Naming()
        self._naming.catch_up(view)
        return self._naming

    def _bot(self, name: str) -> BayesAgent | ReferenceAgent:
        if name not in self._bots:
            self._bots[name] = _BOTS[name](self.seed, self.journal)
        return self._bots[name]


class BestScriptAgent(ScriptAgent):
    """The script that is known to win most against `reference`. Others can have a higher deception."""

    version = 3
    """It rises with best.json, and with that of `reference`, which makes some scripts' moves."""

    def __init__(self, seed: int = 0, journal: Journal | None = None) -> None:
        super().__init__(None, seed, journal)

    def script(self, view: View) -> Script:
        if script := best_script(view.rules.id):
            return script
        raise SetupError(f"no script is known for {view.rules.id}; find one with `mafiazoo exploit`")
