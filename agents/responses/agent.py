"""A best response as data, and the agent that plays it."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from math import log
from random import Random
from typing import Literal

from pydantic import BaseModel, FiniteFloat

from ...rules import HOST, PASS, Act, Move, SetupError, View
from ...rules.core.moves import MAX_ACTS, Args
from ..base import Agent, Chances
from ..bayes import BayesAgent
from ..heuristic import HeuristicAgent
from ..journal import Journal
from ..reference import ReferenceAgent
from ..reference.choosing import Chooser, Gradient
from ..scripts import Script, ScriptAgent
from .features import Situation

Teacher = Literal["reference", "bayes", "heuristic"]
DEPARTURE = "departure"
"""The kind of choice under which a response keeps its own weights."""
FIXED = ("teacher's", "share")
"""The features that set how often it explores. Their weights are not learnt."""
_MOST_OPTIONS = 80
_GREED = 6
"""Once trained it draws its choices this much more sharply: against a fixed foe it has no need to vary."""
Option = tuple[str, Args]
_STOP: Option = ("stop", ())


class Response(BaseModel, frozen=True, extra="forbid"):
    """`weights` holds those of its departures and, if the teacher is `reference`, the teacher's tactics."""

    kind: Literal["response"] = "response"
    format: Literal[1] = 1
    side: str
    teacher: Teacher | Script
    weights: dict[str, dict[str, FiniteFloat]]

    def __str__(self) -> str:
        teacher = "the best script" if isinstance(self.teacher, Script) else self.teacher
        return f"Its teacher was {teacher}."


class _Tuned(ReferenceAgent):
    """`reference` with the tactics of a response."""

    def __init__(self, pupil: "ResponseAgent") -> None:
        super().__init__(pupil.seed)
        self.pupil = pupil

    def chooser(self, view: View) -> Chooser:
        if view.side != self.pupil.response.side:
            return super().chooser(view)
        return self.pupil.chooser(self.rng(view))


class ResponseAgent(Agent):
    """Plays a response on its side, and as the teacher on any other. Given a `gradient`, it explores."""

    def __init__(
        self,
        response: Response,
        seed: int = 0,
        journal: Journal | None = None,
        gradient: Gradient | None = None,
    ) -> None:
        super().__init__(seed, journal)
        self.response, self.gradient, self.choices = response, gradient, 0
        teacher = response.teacher
        self.teacher: ReferenceAgent | ScriptAgent | BayesAgent | HeuristicAgent
        if isinstance(teacher, Script):
            self.teacher = ScriptAgent(teacher, seed)
        else:
            bots = {"bayes": BayesAgent, "heuristic": HeuristicAgent}
            self.teacher = _Tuned(self) if teacher == "reference" else bots[teacher](seed)

    def believe(self, view: View) -> Chances:
        return self.teacher.believe(view)

    def chooser(self, rng: Random) -> Chooser:
        return Chooser(self.response.weights, rng, self.gradient, _GREED if self.gradient is None else 1)

    def act(self, view: View) -> Move:
        assert view.decision
        if self.response.side not in view.rules.side:
            raise SetupError(
                f"the response is for the side {self.response.side}, which {view.rules.id} lacks"
            )
        taught, decision = self.teacher.act(view), view.decision
        if view.seat == HOST or view.side != self.response.side:
            return taught
        chooser = self.chooser(Random(-self.seed - view.turn - 1))
        if decision.offer_for(Move("say")):
            return self._speak(view, taught, chooser) if taught.verb in ("say", "pass") else taught
        if any(offer.spoken for offer in decision.offers):
            return taught
        options = [(move.verb, move.args) for move in islice(decision.moves(), 20 * _MOST_OPTIONS)]
        situation = Situation(view, dict(self.believe(view)), ())
        return Move(*self._pick(situation, options, (taught.verb, taught.args), chooser))

    def _speak(self, view: View, taught: Move, chooser: Chooser) -> Move:
        assert view.decision
        options = [_STOP, *((offer.verb, args) for offer in view.decision.acts for args in offer.uses())]
        acts, belief = list[Act](), dict(self.believe(view))
        for lesson in [*taught.acts, *[_STOP] * MAX_ACTS][:MAX_ACTS]:
            picked = self._pick(Situation(view, belief, acts), options, (lesson[0], lesson[1]), chooser)
            if picked == _STOP:
                break
            acts.append(Act(*picked))
        return Move("say", acts=tuple(acts)) if acts or not view.decision.optional else PASS

    def _pick(
        self, situation: Situation, options: Sequence[Option], taught: Option, chooser: Chooser
    ) -> Option:
        others = [option for option in options if option != taught]
        if len(others) > _MOST_OPTIONS:
            others = chooser.rng.sample(others, _MOST_OPTIONS)
        # Before any training each verb has an equal share of the departures, however many uses it has.
        uses = Counter(verb for verb, _ in others)
        described = [situation.features(*taught) | {FIXED[0]: 1}]
        described += [
            situation.features(*each) | {FIXED[1]: -log(len(uses) * uses[each[0]])} for each in others
        ]
        self.choices += bool(others)
        picked = chooser.pick(DEPARTURE, described)
        if self.gradient:
            for name in FIXED:
                self.gradient.pop((DEPARTURE, name), None)
        return [taught, *others][picked]
