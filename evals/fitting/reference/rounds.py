"""The rounds of a fit. Each plays the population, searches for winning scripts, and fits the listener."""

from __future__ import annotations

import pickle
from collections import defaultdict
from collections.abc import Generator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from ....agents.reference import ReferenceAgent
from ....agents.reference.choosing import Gradient, Weights
from ....agents.reference.listener import Network
from ....agents.reference.model import Model
from ....agents.responses import Response
from ....agents.responses.agent import DEPARTURE
from ....agents.scripts import Script
from ....rules import Game, Rules, load_rules
from ....rules.analysis.suspicion import is_hidden
from ...exploit.families import draw_blind_parts, draw_scripts
from ...exploit.games import play_out
from ...exploit.learning import Episode, improve
from ...exploit.search import search
from ...exploit.training import train_response
from .listening import Lesson, fit_listener, lesson_of, mean_loss
from .population import FAMILIES, Find, seat_table


class Schedule(NamedTuple):
    rounds: int
    games: int
    """In each round, besides those of the search."""
    scripts: int
    """How many each search draws."""
    response: int
    """In how many games of each round the best response trains."""
    tables: tuple[tuple[dict[str, Any], int], ...]
    """Options, and how often they are played. The search uses the first."""
    silence: float = 0.4
    """The log odds that a day's silence adds to guilt: as much as is fair to a silent honest player, since
    with less a liar gains little by speaking."""
    after: str = ""
    """The ruleset from whose listener the fit begins, since its own games cost too much to begin afresh."""
    bots: int = 1
    """How many times as often as usual `bayes` and `heuristic` play a whole side, outside the searches."""
    pace: float = 1
    """How far the tactics move at each step. Where one side nearly always wins, a choice changes little."""


SCHEDULES = {
    "finnish": Schedule(
        10, 3000, 80, 2000, (({}, 17), ({"players": 6}, 1), ({"players": 9}, 1), ({"rounds": 1}, 1)),
        silence=0.15,
    ),
    "plain": Schedule(
        9, 3000, 60, 1000,
        (
            ({}, 15), ({"players": 9, "doctor": True}, 2), ({"rounds": 2, "reveal": True}, 2),
            ({"doctor": True, "first": "day"}, 1),
        ),
        silence=0.3, after="finnish", bots=5, pace=4,
    ),
    "mini": Schedule(8, 4500, 40, 2000, (({}, 1),), silence=-0.3),
    "werewolf": Schedule(
        7, 2000, 40, 500,
        (({}, 12), ({"preset": "eight"}, 3), ({"preset": "six"}, 3), ({"preset": "five"}, 3)),
        silence=0.25, after="finnish", bots=2, pace=1.5,
    ),
}  # fmt: skip
_STEPS = 2
"""How often in a round the tactics are improved."""
_MOST_LESSONS = 24_000
"""How many lessons a round's fit of the listener goes through; while there are few, each comes again."""
_TALK = ("cover", "check result", "hidden intent", "remark")
Episodes = tuple[list[Episode], list[Episode], list[Episode]]
"""The town's wins, the hidden side's, and for its talk the table's error: a steadier sign of a good lie."""


class _Played(NamedTuple):
    won: float
    """Whether the hidden side did."""
    error: float
    town: str
    team: str


@dataclass
class Fit:
    """A fit so far. It can be stored after any round, and go on from there."""

    ruleset: str
    network: Network
    tactics: Weights
    rounds: int = 0
    lessons: list[Lesson] = field(default_factory=list[Lesson])
    finds: list[Find] = field(default_factory=list[Find])
    departures: dict[str, float] = field(default_factory=dict[str, float])
    """What the best response has learnt so far."""

    @staticmethod
    def begin(ruleset: str, folder: Path | None = None) -> Fit:
        """A new fit, or the one that was stored in a folder."""
        if folder and (folder / f"{ruleset}.pickle").exists():
            return pickle.loads((folder / f"{ruleset}.pickle").read_bytes())
        blank = Model.blank()
        return Fit(ruleset, blank.listener.network, blank.tactics)

    def store(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (part := folder / f"{self.ruleset}.part").write_bytes(pickle.dumps(self))
        part.replace(part.with_suffix(".pickle"))

    @property
    def model(self) -> Model:
        return Model(self.network.with_silence(SCHEDULES[self.ruleset].silence), self.tactics)

    def play_round(self, schedule: Schedule) -> str:
        """Returns a line on how the round went."""
        rng, old = Random(f"reference/{self.ruleset}/{self.rounds}"), len(self.lessons)
        wins = self._practise(schedule, rng)
        if self.rounds:
            rules = load_rules(self.ruleset, **schedule.tables[0][0])
            wins["best script"] = self._search(rules, schedule.scripts, rng)
            wins["best response"] = self._respond(rules, schedule.response, rng)
        unseen = mean_loss(self.network, self.lessons[old:][:600])
        self.listen(self.lessons[old:], rng)
        self.rounds += 1
        figures = ", ".join(f"{name} {value:.2f}" for name, value in wins.items())
        return f"{self.ruleset} round {self.rounds}: loss on new games {unseen:.3f}; hidden wins: {figures}"

    def _practise(self, schedule: Schedule, rng: Random) -> dict[str, float]:
        """Improve the tactics. Returns how often each kind of hidden side has beaten the reference town."""
        tables = [
            load_rules(self.ruleset, **options) for options, times in schedule.tables for _ in range(times)
        ]
        wins: defaultdict[str, list[float]] = defaultdict(list)
        with seated(self.model) as model:
            for _ in range(_STEPS):
                episodes: Episodes = [], [], []
                for _ in range(schedule.games // _STEPS):
                    played = self._play(model, rng.choice(tables), rng.getrandbits(63), rng, None, episodes)
                    wins[played.team] += [played.won] * (played.town == "reference")
                # The town is near its best from the start, and the hidden side is not.
                for each, step in zip(episodes, (4, 12, 5), strict=True) if self.rounds else ():
                    step *= schedule.pace / (1 + self.rounds / 4)
                    model.tactics = self.tactics = improve(model.tactics, each, step, caution=120)
        return {team: fmean(won) for team, won in sorted(wins.items()) if won}

    def finish(self, schedule: Schedule) -> None:
        """Let the hidden side practise against the last listener, which it has yet to meet.

        Only briefly: with more it would learn that listener's holes, and the town would misjudge it.
        """
        self._practise(schedule, Random(f"reference/{self.ruleset}/last"))

    def listen(self, latest: list[Lesson], rng: Random) -> None:
        """Fit the listener again. The latest lessons are of the strongest liars, so they come more often."""
        lessons = latest + self.lessons * 3
        lessons = rng.sample(lessons, min(len(lessons), _MOST_LESSONS))
        self.network = fit_listener(self.network, lessons, 0.012 / (1 + self.rounds / 4), rng)

    def _search(self, rules: Rules, many: int, rng: Random) -> float:
        """Look for teams that win, and seats that mislead without reading. Returns the best team's wins."""
        side = _hidden_side(rules)
        with seated(self.model) as model:

            def wins(script: Script, seed: int) -> float:
                return self._play(model, rules, seed, rng, Find(script)).won

            def misleads(script: Script, seed: int) -> float:
                return self._play(model, rules, seed, rng, Find(script, alone=True)).error

            teams = search(rules, draw_scripts(rules, side, FAMILIES, many, rng), wins, rng)
            parts = draw_blind_parts(rules, side, FAMILIES, many // 2, rng)
            seats = search(rules, parts, misleads, rng, admits=lambda script: script.blind)
        self.finds += [Find(each.script) for each in teams[:3]]
        self.finds += [Find(each.script, alone=True) for each in seats[:3]]
        return fmean(teams[0].rewards)

    def _respond(self, rules: Rules, games: int, rng: Random) -> float:
        """Go on training the best response, from the present tactics. Returns its wins."""
        side = _hidden_side(rules)
        # It begins afresh at times, or it would keep to the first hole that it found.
        departures = self.departures if self.rounds % 3 != 1 else {}
        weights = {choice: dict(each) for choice, each in self.tactics.items()} | {DEPARTURE: departures}
        start, played = Response(side=side, teacher="reference", weights=weights), count()
        with seated(self.model) as model:
            response, _ = train_response(rules, start, ReferenceAgent, rng, lambda: next(played) < games)
            find = Find(response)
            wins = [self._play(model, rules, rng.getrandbits(63), rng, find).won for _ in range(games // 5)]
        self.departures, self.finds = response.weights[DEPARTURE], [*self.finds, *[find] * 4]
        return fmean(wins)

    def _play(
        self, model: Model, rules: Rules, seed: int, rng: Random, find: Find | None,
        episodes: Episodes | None = None,
    ) -> _Played:  # fmt: skip
        """Keeps the game's lesson. The seed fixes the population too, so that all scripts meet the same."""
        game = Game(rules, seed)
        bots = 1 if find else SCHEDULES[self.ruleset].bots
        agents, town, team = seat_table(game, Random(-seed), self.finds, find, bots)
        gradients: tuple[Gradient, Gradient] = defaultdict(float), defaultdict(float)
        for seat, agent in agents.items():
            if episodes and type(agent) is ReferenceAgent:
                agent.gradient = gradients[is_hidden(rules, game.sides[seat])]
        outcome = play_out(game, agents).outcome
        won = float(bool(outcome and outcome.winners and is_hidden(rules, outcome.winners[0])))
        lesson = lesson_of(game, model.start(rules), rng)
        if not (lesson and lesson.errors):
            return _Played(won, 0, town, team)
        # All of the search's games would teach that whoever is unusual is guilty.
        self.lessons += [lesson] * (find is None or rng.random() < 0.3)
        error = fmean(lesson.errors)
        talk: Gradient = defaultdict(float, {key: g for key, g in gradients[1].items() if key[0] in _TALK})
        for each, gradient, reward in zip(
            episodes or (), (*gradients, talk), (1 - won, won, error), strict=False
        ):
            each += [Episode(gradient, reward, (rules, town, team))] * bool(gradient)
        return _Played(won, error, town, team)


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
