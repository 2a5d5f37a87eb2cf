"""The rounds of a fit. Each plays the population, searches for winning scripts, and fits the listener."""

from __future__ import annotations

import pickle
from collections import defaultdict
from collections.abc import Generator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from ....agents.reference import ReferenceAgent
from ....agents.reference.choosing import Gradient, Weights
from ....agents.reference.listener import Network
from ....agents.reference.model import Model
from ....agents.scripts import Script
from ....rules import Game, Rules, load_rules
from ....rules.analysis.suspicion import is_hidden
from ...exploit.families import draw_scripts
from ...exploit.games import play_out
from ...exploit.learning import Episode, improve
from ...exploit.search import search
from .listening import Lesson, fit_listener, lesson_of, mean_loss
from .population import FAMILIES, seat_table


class Schedule(NamedTuple):
    rounds: int
    games: int
    """In each round, besides those of the search."""
    scripts: int
    """How many each search draws."""
    tables: tuple[tuple[dict[str, Any], int], ...]
    """Options, and how often they are played. The search uses the first."""
    after: str = ""
    """The ruleset from whose listener the fit begins, since its own games cost too much to begin afresh."""
    last_search: int = 1
    """How many times as many scripts the last round's search draws."""
    silence: float = 1
    """The weight of a game with a silent town player. More makes silence a milder sign of guilt."""


SCHEDULES = {
    "finnish": Schedule(
        7, 1500, 40, (({}, 17), ({"players": 6}, 1), ({"players": 9}, 1), ({"rounds": 1}, 1)), last_search=6,
        silence=1.4,
    ),
    "plain": Schedule(
        6, 1500, 40,
        (
            ({}, 15), ({"players": 9, "doctor": True}, 2), ({"rounds": 2, "reveal": True}, 2),
            ({"doctor": True, "first": "day"}, 1),
        ),
        silence=2,
    ),
    "mini": Schedule(7, 1500, 30, (({}, 1),)),
    "werewolf": Schedule(
        2, 1000, 25, (({}, 12), ({"preset": "eight"}, 3), ({"preset": "six"}, 3), ({"preset": "five"}, 3)),
        after="finnish",
    ),
}  # fmt: skip
_STEPS = 3
"""How often in a round the tactics are improved."""
_MOST_LESSONS = 14_000
"""How many lessons a round's fit of the listener goes through; while there are few, each comes again."""


@dataclass
class Fit:
    """A fit so far. It can be stored after any round, and go on from there."""

    ruleset: str
    network: Network
    tactics: Weights
    rounds: int = 0
    lessons: list[Lesson] = field(default_factory=list[Lesson])
    finds: list[Script] = field(default_factory=list[Script])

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
        return Model(self.network, self.tactics)

    def play_round(self, schedule: Schedule) -> str:
        """Returns a line on how the round went."""
        rng, old = Random(f"reference/{self.ruleset}/{self.rounds}"), len(self.lessons)
        tables = [
            load_rules(self.ruleset, **options) for options, times in schedule.tables for _ in range(times)
        ]
        wins: defaultdict[str, list[float]] = defaultdict(list)
        with seated(self.model) as model:
            for _ in range(_STEPS):
                episodes: tuple[list[Episode], list[Episode]] = [], []
                for _ in range(schedule.games // _STEPS):
                    won, town, team = self._play(model, rng.choice(tables), rng, episodes=episodes)
                    wins[team] += [won] * (town == "reference")
                # The town is near its best from the start, and the hidden side is not.
                for side, step in zip(episodes, (3, 7), strict=True) if self.rounds else ():
                    model.tactics = self.tactics = improve(model.tactics, side, step, caution=40)
            scripts = schedule.scripts * (schedule.last_search if self.rounds + 1 == schedule.rounds else 1)
            best = self._search(model, tables[0], scripts, rng) if self.rounds else 0
        unseen = mean_loss(self.network, self.lessons[old:][:600])
        self.listen(self.lessons[old:], schedule, rng)
        self.rounds += 1
        rates = ", ".join(f"{team} {sum(won) / len(won):.0%}" for team, won in sorted(wins.items()) if won)
        title = f"{self.ruleset} round {self.rounds}"
        return f"{title}: loss on new games {unseen:.3f}; best script {best:.0%}; hidden wins: {rates}"

    def listen(self, latest: list[Lesson], schedule: Schedule, rng: Random) -> None:
        """Fit the listener again. The latest lessons are of the strongest liars, so they come more often."""
        lessons = latest + self.lessons * 3
        silent = [lesson for lesson in lessons if lesson.has_silent_town()]
        lessons += rng.choices(silent, k=round((schedule.silence - 1) * len(silent)))
        lessons = rng.sample(lessons, min(len(lessons), _MOST_LESSONS))
        self.network = fit_listener(self.network, lessons, 0.012 / (1 + self.rounds / 4), rng)

    def _search(self, model: Model, rules: Rules, scripts: int, rng: Random) -> float:
        def trial(script: Script, seed: int) -> float:
            return self._play(model, rules, rng, script=script)[0]

        side = next(side.id for side in rules.sides if side.hidden)
        found = search(rules, draw_scripts(rules, side, FAMILIES, scripts, rng), trial, rng)
        self.finds += [each.script for each in found[:3]]
        return sum(found[0].rewards) / len(found[0].rewards)

    def _play(
        self, model: Model, rules: Rules, rng: Random, *, script: Script | None = None,
        episodes: tuple[list[Episode], list[Episode]] | None = None,
    ) -> tuple[float, str, str]:  # fmt: skip
        """Keeps the game's lesson. Returns whether the hidden side won, and the names of the two sides."""
        game = Game(rules, rng.getrandbits(63))
        agents, town, team = seat_table(game, rng, self.finds, script)
        gradients: tuple[Gradient, Gradient] = defaultdict(float), defaultdict(float)
        for seat, agent in agents.items():
            if episodes and type(agent) is ReferenceAgent:
                agent.gradient = gradients[is_hidden(rules, game.sides[seat])]
        outcome = play_out(game, agents).outcome
        won = float(bool(outcome and outcome.winners and is_hidden(rules, outcome.winners[0])))
        if lesson := lesson_of(game, model.start(rules), rng):
            # All of the search's games would teach that whoever is unusual is guilty.
            self.lessons += [lesson] * (script is None or rng.random() < 0.5)
            # To be trusted is a steadier sign of a good lie than to win.
            rewards = 1 - won, won - 0.7 * lesson.suspicion
            for side, gradient, reward in zip(episodes or (), gradients, rewards, strict=False):
                side += [Episode(gradient, reward, (rules, town, team))] * bool(gradient)
        return won, town, team


@contextmanager
def seated(model: Model) -> Generator[Model]:
    """Every `reference` plays by this model, those that make a script's moves included."""
    former, ReferenceAgent.model = ReferenceAgent.model, model
    try:
        yield model
    finally:
        ReferenceAgent.model = former
