"""A Bradley-Terry rating of each agent on each side, fitted to all games at once.

The log odds that a side wins are the ruleset's own imbalance, plus the mean rating of that side's
scored seats, less the mean of the same for the other sides.
"""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from .bootstrap import Resampling, estimate
from .intervals import Floats
from .rows import Result, Team

_SPREAD = 3.0
"""The standard deviation of the prior, which keeps an agent that never loses finite."""
Term = tuple[str, str, str]
"""(`agent`, side, its name) or (`imbalance`, side, the ruleset)."""


def rate(results: Sequence[Result], resampling: Resampling) -> dict[str, Any]:
    """`ratings` by agent and side, which average 0 on each side, and `imbalance` by ruleset and side."""
    games = [result for result in results if len(result.teams) > 1]
    kinds = sorted({(result.ruleset, result.teams) for result in games})
    lines = [(kind, team) for kind, (_, teams) in enumerate(kinds) for team in teams]
    if not lines:
        return {"ratings": {}, "imbalance": {}}
    predictors = [_predictors(*kinds[kind], team) for kind, team in lines]
    terms = sorted({term for line in predictors for term in line})
    design = np.array([[line.get(term, 0.0) for term in terms] for line in predictors])
    won = np.array([team.won for _, team in lines], np.float64)
    place = {kind: index for index, kind in enumerate(kinds)}
    cells = (
        [place[game.ruleset, game.teams] for game in games],
        [resampling.place[game.deal] for game in games],
    )
    # A game is one observation, which its sides share.
    shares: Any = csr_array(
        ([1 / len(game.teams) for game in games], cells), (len(kinds), len(resampling.place))
    )
    weights = cast(Floats, shares @ resampling.weights)[[kind for kind, _ in lines]]
    whole = _fit(design, won, weights[:, 0], np.zeros(len(terms)))
    fits = np.array([_fit(design, won, column, whole) for column in weights.T])
    found: dict[str, Any] = {"ratings": {}, "imbalance": {}}
    deals = _deals(games)
    for index, (kind, side, name) in enumerate(terms):
        field = [other for other, term in enumerate(terms) if term[:2] == ("agent", side)]
        if kind == "agent":
            draws = fits[:, index] - fits[:, field].mean(axis=1)
            # One agent alone on a side cannot be told from the side itself.
            rating = estimate(draws, len(deals[side, name])) if len(field) > 1 else None
            found["ratings"].setdefault(name, {})[side] = rating
        else:
            draws = _among_equals(fits, terms, design[design[:, index] > 0].mean(axis=0))
            found["imbalance"].setdefault(name, {})[side] = estimate(draws, len({g.deal for g in games}))
    return found


def _predictors(ruleset: str, teams: tuple[Team, ...], own: Team) -> dict[Term, float]:
    line: dict[Term, float] = {("imbalance", own.side, ruleset): 1.0}
    for team in teams:
        weight = 1.0 if team is own else -1 / (len(teams) - 1)
        for agent in team.agents:
            term = "agent", team.side, agent
            line[term] = line.get(term, 0.0) + weight / len(team.agents)
    return line


def _deals(games: list[Result]) -> dict[tuple[str, str], set[str]]:
    deals: dict[tuple[str, str], set[str]] = {}
    for game in games:
        for team in game.teams:
            for agent in team.agents:
                deals.setdefault((team.side, agent), set()).add(game.deal)
    return deals


def _among_equals(fits: Floats, terms: list[Term], typical: Floats) -> Floats:
    """The log odds of a typical game in which every agent has its side's mean rating."""
    even = typical.copy()
    for side in {side for _, side, _ in terms}:
        if field := [index for index, term in enumerate(terms) if term[:2] == ("agent", side)]:
            even[field] = typical[field].mean()
    return fits @ even


def _fit(design: Floats, won: Floats, weights: Floats, start: Floats) -> Floats:
    """Newton's method, in steps of bounded length since the odds can be far from even."""
    fit, prior = start, np.eye(len(start)) / _SPREAD**2
    for _ in range(60):
        chance: Floats = expit(design @ fit)
        slope = design.T @ (weights * (won - chance)) - prior @ fit
        step = np.linalg.solve((design.T * (weights * chance * (1 - chance))) @ design + prior, slope)
        longest = float(np.abs(step).max())
        fit = fit + step / max(1.0, longest)
        if longest < 1e-4:
            break
    return fit
