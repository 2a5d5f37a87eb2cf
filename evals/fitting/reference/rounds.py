"""The rounds of a fit. The hidden side looks for holes in the listener while the listener learns them."""

from __future__ import annotations

import pickle
from collections import defaultdict
from collections.abc import Generator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

from ....agents import make_agent
from ....agents.reference import ReferenceAgent
from ....agents.reference.choosing import Gradient, Weights
from ....agents.reference.listener import Network
from ....agents.reference.model import Model
from ....agents.responses import Response, ResponseAgent
from ....agents.responses.agent import DEPARTURE
from ....agents.scripts import Script
from ....rules import Game, Rules, load_rules
from ....rules.analysis.suspicion import is_hidden
from ...exploit.families import draw_blind_parts, draw_scripts
from ...exploit.games import play_out, play_sides
from ...exploit.learning import Episode, improve
from ...exploit.search import search
from ...exploit.training import exploring, faded
from .adam import Adam
from .listening import Lesson, batches, lesson_of, loss_of
from .population import BOTS, FAMILIES, Find, seat_table
from .schedules import SCHEDULES, Schedule

_REPLAYS = 6
"""How many lessons the listener goes through for each new game."""
_RATE = 0.008
_PULL = 0.01
"""The share of the way back to the rules of thumb that the tactics go at each step. Without it the sides
would chase each other from one pure strategy to the next."""


class _Played(NamedTuple):
    won: float
    """Whether the hidden side did."""
    error: float | None
    """How wrong the table was, if it had anything to hear."""
    setting: tuple[Rules, str, str]
    """With the names of its town and of its hidden side."""
    gradients: tuple[Gradient, Gradient]
    """Of the town's choices, and of the hidden side's."""
    choices: int
    """How many chances a response had to depart from `reference`."""


@dataclass
class Fit:
    """A fit so far. It can be stored after any round, and go on from there."""

    ruleset: str
    schedule: Schedule
    adam: Adam
    tactics: Weights
    """With the departures of a best response, which shares all else with the hidden side."""
    rounds: int = 0
    lessons: list[Lesson] = field(default_factory=list[Lesson])
    finds: list[Find] = field(default_factory=list[Find])

    @staticmethod
    def begin(ruleset: str, folder: Path | None = None) -> Fit:
        """A new fit, or the one that was stored in a folder."""
        if folder and (folder / f"{ruleset}.pickle").exists():
            return pickle.loads((folder / f"{ruleset}.pickle").read_bytes())
        blank = Model.blank()
        adam = Adam(blank.listener.network, floor=3e-3, decay=0.12)
        return Fit(ruleset, SCHEDULES[ruleset], adam, exploring(blank.tactics))

    def store(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (part := folder / f"{self.ruleset}.part").write_bytes(pickle.dumps(self))
        part.replace(part.with_suffix(".pickle"))

    @property
    def network(self) -> Network:
        return Network(*(array.copy() for array in self.adam.arrays))

    @property
    def model(self) -> Model:
        tactics = {choice: weights for choice, weights in self.tactics.items() if choice != DEPARTURE}
        return Model(self.network.with_silence(self.schedule.silence), tactics)

    def play_round(self) -> str:
        """Returns a line on how the round went."""
        schedule, rng = self.schedule, Random(f"reference/{self.ruleset}/{self.rounds}")
        tables = [
            load_rules(self.ruleset, **options) for options, times in schedule.tables for _ in range(times)
        ]
        wins: defaultdict[str, list[float]] = defaultdict(list)
        if self.rounds:
            wins["best script"] = self._search(tables[0], rng)
            # The response as it stands joins the six scripts, at twice the weight of each.
            self.finds += [Find(self._response(tables[0]))] * 2
        for step in range(schedule.steps):
            with seated(self.model) as model:
                games = [
                    self._play(model, rng.choice(tables), rng.getrandbits(63), rng)
                    for _ in range(schedule.games)
                ]
            left = 1 - (self.rounds + step / schedule.steps) / schedule.rounds
            self._improve(games, left)
            self._listen(left, rng)
            for game in games:
                rules, town, team = game.setting
                wins[team] += [game.won] * (rules == tables[0] and town == "reference")
        self.rounds += 1
        figures = ", ".join(f"{team} {fmean(won):.2f}" for team, won in sorted(wins.items()) if won)
        return f"{self.ruleset} round {self.rounds}: hidden wins: {figures}"

    def finish(self) -> None:
        """Let the hidden side practise against the last listener, and at times against the bots."""
        rules = load_rules(self.ruleset, **self.schedule.tables[0][0])
        rng = Random(f"reference/{self.ruleset}/last")
        for _ in range(self.schedule.practice):
            with seated(self.model):
                towns = rng.choices(("reference", *BOTS), (6, 1, 1), k=self.schedule.games)
                episodes = [_against(town, rules, rng.getrandbits(63)) for town in towns]
            self.tactics = improve(self.tactics, episodes, step=7, caution=25)

    def _improve(self, games: list[_Played], left: float) -> None:
        """The tactics, like the listener, move less as less of the fit is `left`."""
        town = [Episode(game.gradients[0], 1 - game.won, game.setting) for game in games]
        hidden = [Episode(game.gradients[1], game.won, game.setting) for game in games]
        # A remark is too slight to show in wins, so it learns from the table's error. A story must not: the
        # one that misleads most on its day is not the one that wins, and a response would find the gap.
        remarks = [
            Episode(_of_remarks(game.gradients[1]), game.error, game.setting)
            for game in games
            if game.error is not None
        ]
        tactics, pace = self.tactics, self.schedule.pace
        # The town is near its best from the start, and the hidden side is not.
        for episodes, step, caution in ((town, 2 * pace, 120), (hidden, 8 * pace, 30), (remarks, 2, 30)):
            tactics = improve(tactics, [each for each in episodes if each.gradient], left * step, caution)
        start = Model.blank().tactics
        pulled = {
            choice: {name: w + _PULL * left * (start[choice].get(name, 0) - w) for name, w in each.items()}
            for choice, each in tactics.items()
            if choice in start
        }
        choices = [game.choices for game in games if game.choices]
        self.tactics = exploring(faded({**tactics, **pulled}), fmean(choices or [0]))

    def _listen(self, left: float, rng: Random) -> None:
        """The latest lessons are of the liars who know this listener, so they come most often."""
        many = len(self.lessons)
        drawn = [
            self.lessons[-1 - int(many * rng.random() ** 3)] for _ in range(_REPLAYS * self.schedule.games)
        ]
        for batch, share in batches(drawn, rng):
            gradients = loss_of(Network(*self.adam.arrays), batch, self.schedule.ridges)[1]
            self.adam.step(gradients, _RATE * left * share * min(1, self.adam.steps / 10))

    def _search(self, rules: Rules, rng: Random) -> list[float]:
        """Look for teams that win, and seats that mislead without reading. Returns the best team's wins."""
        side, many = _hidden_side(rules), self.schedule.scripts
        with seated(self.model) as model:

            def wins(script: Script, seed: int) -> float:
                return self._play(model, rules, seed, rng, Find(script)).won

            def misleads(script: Script, seed: int) -> float:
                return self._play(model, rules, seed, rng, Find(script, alone=True)).error or 0

            teams = search(rules, draw_scripts(rules, side, FAMILIES, many, rng), wins, rng)
            parts = draw_blind_parts(rules, side, FAMILIES, many // 2, rng)
            seats = search(rules, parts, misleads, rng, admits=lambda script: script.blind)
        self.finds += [Find(each.script) for each in teams[:3]]
        self.finds += [Find(each.script, alone=True) for each in seats[:3]]
        return teams[0].rewards

    def _response(self, rules: Rules) -> Response:
        return Response.model_construct(side=_hidden_side(rules), teacher="reference", weights=self.tactics)

    def _play(self, model: Model, rules: Rules, seed: int, rng: Random, find: Find | None = None) -> _Played:
        """Keeps the game's lesson. The seed fixes the population too, so that all scripts meet the same."""
        game = Game(rules, seed)
        bots = 1 if find else self.schedule.bots
        agents, town, team = seat_table(game, Random(-seed), self.finds, self._response(rules), find, bots)
        gradients: tuple[Gradient, Gradient] = defaultdict(float), defaultdict(float)
        pupils = [a for a in agents.values() if isinstance(a, ResponseAgent) and team == "response"]
        for seat, agent in agents.items():
            if type(agent) is ReferenceAgent:
                agent.gradient = gradients[is_hidden(rules, game.sides[seat])]
        for pupil in pupils:
            pupil.gradient = gradients[1]
        outcome = play_out(game, agents).outcome
        won = float(bool(outcome and outcome.winners and is_hidden(rules, outcome.winners[0])))
        lesson = lesson_of(game, model.start(rules), rng)
        # All of the search's games would teach that whoever is unusual is guilty, and all of the bots' towns
        # that whoever plays like a bot is not.
        if lesson and rng.random() < (0.15 if find else 1 / bots if town in BOTS else 1):
            self.lessons.append(lesson)
        error = fmean(lesson.errors) if lesson and lesson.errors else None
        return _Played(won, error, (rules, town, team), gradients, sum(pupil.choices for pupil in pupils))


def _against(town: str, rules: Rules, seed: int) -> Episode:
    """One game, as the hidden side of `reference` learns from it."""
    gradient: Gradient = defaultdict(float)

    def pupil(own_seed: int) -> ReferenceAgent:
        agent = ReferenceAgent(own_seed)
        agent.gradient = gradient
        return agent

    return Episode(
        gradient, play_sides(rules, _hidden_side(rules), pupil, partial(make_agent, town), seed), town
    )


def _of_remarks(gradient: Gradient) -> Gradient:
    return defaultdict(float, {key: slope for key, slope in gradient.items() if key[0] == "remark"})


def _hidden_side(rules: Rules) -> str:
    return next(side.id for side in rules.sides if side.hidden)


@contextmanager
def seated(model: Model) -> Generator[Model]:
    """Every `reference` plays by this model, those that make a script's moves included."""
    former, ReferenceAgent.model = ReferenceAgent.model, model
    try:
        yield model
    finally:
        ReferenceAgent.model = former
