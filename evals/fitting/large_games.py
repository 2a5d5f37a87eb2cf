"""Fits the listener of `reference` in the large games: `python -m mafiazoo.evals.fitting large-games`.

It is a logistic regression on what the uninformed had heard at each probe. The rulesets share one set of
weights, from which each may depart a little.
"""

import json
from collections.abc import Iterator, Mapping
from itertools import count
from random import Random
from typing import Any

import numpy as np
from scipy.optimize import minimize  # pyright: ignore[reportUnknownVariableType]

from ...agents import agent_seed, make_agent
from ...agents.reference.large_games import listener
from ...agents.reference.large_games.cues import CUES, Floats, Minutes, cues, in_doubt
from ...rules import Game, load_rules
from ...rules.analysis.suspicion import is_hidden
from ..play.match import Match

GAMES = {
    "godfather": 70, "clocktower": 90, "notre-dame": 70,
    "polish-short": 30, "polish-chile": 12, "polish-full": 6,
}  # fmt: skip
POPULATION = {"heuristic": 0.7, "heuristic@1": 0.3}
"""Each side draws a bot. `bayes` and `reference` are kept for testing."""
_STRAYS = 0.05
"""The share of seats that play at random. They are heard but not learnt, or nonsense would look innocent."""
_DAMNING = ("contested", "turncoat", "own result", "unsigned report", "reported by the trusted")
"""Their weights are never negative, so that a lie which is found out cannot pay."""
_LISTENERS = 3
"""At each probe. More would hear much the same."""
_SHARED_STIFFNESS, _OWN_STIFFNESS = 10.0, 60.0
_FIRST_SEED = 2 * 10**9
"""Far from the seeds of every test and benchmark."""


def fit(games: Mapping[str, int]) -> dict[str, dict[str, float]]:
    seeds = count(_FIRST_SEED)
    heard = {
        name: np.vstack([rows for _ in range(number) for rows in _hear(Game(load_rules(name), next(seeds)))])
        for name, number in games.items()
    }
    start = np.array([float(cue == "rules of thumb") for cue in CUES])
    stiffness = np.array([[_SHARED_STIFFNESS], *[[_OWN_STIFFNESS]] * len(games)])

    def loss(flat: Floats) -> tuple[float, Floats]:
        changes = flat.reshape(-1, len(CUES))
        value, slope = float((stiffness * changes**2).sum() / 2), stiffness * changes
        for place, rows in enumerate(heard.values(), 1):
            inputs, hidden = rows[:, :-1], rows[:, -1]
            odds = inputs @ (start + changes[0] + changes[place])
            value += float((np.logaddexp(0, odds) - hidden * odds).sum())
            slope[[0, place]] += (1 / (1 + np.exp(-odds)) - hidden) @ inputs
        return value, slope.ravel()

    bounds = [(0 if cue in _DAMNING else None, None) for cue in CUES] * len(stiffness)
    best: Any = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds)  # pyright: ignore
    shared, *own = np.array(best.x, np.float64).reshape(-1, len(CUES))  # pyright: ignore[reportUnknownArgumentType]
    weights = [((start + shared + changes).round(3) + 0.0).tolist() for changes in own]
    return {name: dict(zip(CUES, row, strict=True)) for name, row in zip(games, weights, strict=True)}


def _hear(game: Game) -> Iterator[Floats]:
    """For some listeners at each probe: the cues of each player in doubt, and then 1 if hidden."""
    rules, rng = game.rules, Random(game.seed)
    bots, shares = list(POPULATION), list(POPULATION.values())
    by_side = {side: rng.choices(bots, shares)[0] for side in dict.fromkeys(game.sides)}
    specs = ["random" if rng.random() < _STRAYS else by_side[side] for side in game.sides]
    match = Match(
        game, {seat: make_agent(spec, agent_seed(game.seed, seat)) for seat, spec in enumerate(specs)}
    )
    minutes, probed = [Minutes(rules) for _ in rules.seats], -1
    while match.step():
        game.pass_idle()
        if game.pending and game.probed > probed:
            probed = game.probed
            town = [seat for seat in game.living if rules.side[game.sides[seat]].uninformed]
            for seat in rng.sample(town, min(_LISTENERS, len(town))):
                minutes[seat].catch_up(game.view(seat))
                if seats := in_doubt(minutes[seat]):
                    hidden = [is_hidden(rules, game.sides[other]) for other in seats]
                    rows = np.column_stack([cues(minutes[seat], seats), hidden])
                    yield rows[[specs[other] != "random" for other in seats]]


def main() -> None:
    listener.FILE.write_text(json.dumps(fit(GAMES), indent=1) + "\n", encoding="utf-8")
