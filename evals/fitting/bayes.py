"""Fits the likelihoods of `bayes` to its own play: `python -m mafiazoo.evals.fitting [TABLE ...]`.

Each round plays with the likelihoods so far, then makes the true deal as likely as it can among those
that fit each uninformed voter's hard facts, over the games of all rounds. In the large games it moves as
`heuristic` does, and its own play would teach it its own mistakes. So that table is fitted once, to the
games of the first round of `large_games`.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize  # pyright: ignore[reportUnknownVariableType]
from scipy.sparse import csr_array

from ...agents import agent_seed
from ...agents.bayes import BayesAgent, likelihoods
from ...agents.bayes.hearsay import Cue
from ...agents.bayes.kinds import HIDDEN, PLAIN
from ...agents.bayes.likelihoods import Floats
from ...agents.bayes.mind import Mind
from ...agents.bayes.posterior import AllDeals, Exact, Sampled, posterior
from ...rules import Game, Rules, load_rules
from ...rules.analysis.baseline import doubt_of
from ...rules.analysis.deals import limits_of
from ...rules.analysis.suspicion import is_hidden
from ..play.match import Match
from .large_games import population

Schedule = list[tuple[str, dict[str, Any], int]]
"""The games of one round: ruleset, options and how many."""
TABLES: dict[str, Schedule] = {
    "finnish": [("finnish", {}, 500), ("finnish", {"players": 6}, 60), ("finnish", {"players": 9}, 80)],
    "plain": [("plain", {}, 300), ("plain", {"players": 9, "doctor": True}, 150)],
    "mini": [("mini", {}, 500)],
    "classic": [("finnish", {"players": 12}, 50), ("finnish", {"players": 16}, 15)],
    "werewolf": [("werewolf", {}, 80), *(("werewolf", {"preset": p}, 20) for p in ("eight", "six", "five"))],
    "large": [
        ("godfather", {}, 300), ("clocktower", {}, 400), ("notre-dame", {}, 300), ("polish-short", {}, 120),
        ("polish-chile", {}, 50), ("polish-full", {}, 25),
    ],
}  # fmt: skip
ROUNDS = 3
_RIVALS = 15
"""The true deal is set against this many others, drawn uniformly."""
_STIFFNESS = 4.0
"""How firmly the likelihoods are held to their prior."""
_FIRST_SEED = 10**9
"""Far from the seeds of every test and benchmark."""
Kinds = NDArray[np.intp]
Case = tuple[list[Cue], Kinds]
"""What a voter had heard, and the true deal followed by its rivals."""


def fit(name: str, schedule: Schedule) -> dict[str, Any]:
    cases: list[Case] = []
    rng, seeds = np.random.default_rng(0), count(_FIRST_SEED)
    if name == "large":
        return _solve(
            [case for entry in schedule for case in _overheard(entry[0], entry[2], rng)], Sampled.kinds
        )
    games = [rules for ruleset, options, n in schedule for rules in [load_rules(ruleset, **options)] * n]
    kinds = posterior(games[0], "default").kinds
    former, table = likelihoods.fitted().get(name, {}), dict[str, Any]()
    try:
        for _ in range(ROUNDS):
            _install(name, table, games)
            for rules in games:
                cases += _cases(Game(rules, next(seeds)), rng)
            table = _solve(cases, kinds)
    finally:
        _install(name, former, games)
    return table


def _install(name: str, table: dict[str, Any], games: list[Rules]) -> None:
    likelihoods.fitted()[name] = table
    likelihoods.forget()
    for rules in games:
        rules.cache.pop(AllDeals, None)


def _cases(game: Game, rng: np.random.Generator) -> Iterator[Case]:
    rules = game.rules
    agents = {seat: BayesAgent(agent_seed(game.seed, seat)) for seat in rules.seats}
    match, probed = Match(game, agents), -1
    while match.step():
        game.pass_idle()
        # At the probe, and in the small games also at the day's later ballots.
        if game.pending and (
            game.probed > probed or (game.topic and game.topic.ballot and AllDeals.of(rules))
        ):
            probed = game.probed
            for seat in game.living:
                if rules.side[game.sides[seat]].uninformed:
                    mind = agents[seat].mind(game.view(seat))
                    yield list(mind.heard.cues), _deals(game, mind, rng)


def _overheard(ruleset: str, games: int, rng: np.random.Generator) -> Iterator[Case]:
    for seed in range(population.FIRST_SEED, population.FIRST_SEED + games):
        agents: defaultdict[int, BayesAgent] = defaultdict(BayesAgent)
        # Every fourth, since those that follow one another are much alike.
        for view, hidden in population.play(ruleset, seed, [])[::4]:
            mind = agents[view.seat].mind(view)
            yield list(mind.heard.cues), _sides(hidden, mind, rng)


def _deals(game: Game, mind: Mind, rng: np.random.Generator) -> Kinds:
    facts = mind.heard.facts
    if isinstance(mind.posterior, Exact):
        deals = mind.posterior.deals
        rivals = deals.kinds[rng.choice(deals.fitting(limits_of(facts)), _RIVALS)]
        return np.vstack([[mind.heard.kinds.of_role[role] for role in game.roles], rivals])
    return _sides([is_hidden(game.rules, side) for side in game.sides], mind, rng)


def _sides(hidden: Sequence[bool], mind: Mind, rng: np.random.Generator) -> Kinds:
    doubt = doubt_of(mind.heard.facts)
    sides = np.tile(np.where(hidden, HIDDEN, PLAIN), (4 * _RIVALS, 1))
    sides[1:, doubt.unknown] = rng.permuted(sides[1:, doubt.unknown], axis=1)
    fits = np.ones(len(sides), np.bool_)
    for lead in doubt.leads:
        fits[1:] &= (sides[1:, list(lead)] == HIDDEN).any(axis=1)
    return np.resize(sides[fits], (1 + _RIVALS, len(hidden)))


def _solve(cases: list[Case], kinds: int) -> dict[str, Any]:
    names = sorted({cue[0] for cues, _ in cases for cue in cues})
    place, size = {name: index * kinds**2 for index, name in enumerate(names)}, len(names) * kinds**2
    features = _stack([_count(cues, deals, place, kinds, size) for cues, deals in cases if cues], size)
    prior = np.array([likelihoods.prior(name, kinds) for name in names]).ravel()

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores: Floats = np.asarray(features @ weights).reshape(-1, 1 + _RIVALS)
        scores -= scores.max(axis=1, keepdims=True)
        totals = np.exp(scores).sum(axis=1, keepdims=True)
        errors = np.exp(scores) / totals
        errors[:, 0] -= 1
        strain = weights - prior
        value = np.log(totals).sum() - scores[:, 0].sum() + _STIFFNESS / 2 * strain @ strain
        return float(value), errors.ravel() @ features + _STIFFNESS * strain

    best: Any = minimize(loss, prior, jac=True, method="L-BFGS-B", options={"maxiter": 70})  # pyright: ignore
    tables = np.array(best.x, np.float64).round(2).reshape(-1, kinds, kinds) + 0.0  # pyright: ignore[reportUnknownArgumentType]
    return dict(zip(names, tables.tolist(), strict=True))


def _count(cues: list[Cue], deals: Kinds, place: dict[str, int], kinds: int, size: int) -> tuple[Any, ...]:
    """How much more often than in the true deal each likelihood is used in each deal, as sparse rows."""
    starts, actors, targets = np.array([(place[what], actor, target) for what, actor, target in cues]).T
    cells = starts + deals[:, actors] * kinds + deals[:, targets] + size * np.arange(len(deals))[:, None]
    counts = np.bincount(cells.ravel(), minlength=size * len(deals)).reshape(len(deals), size)
    counts = counts - counts[0]
    rows, columns = counts.nonzero()
    return (
        counts[rows, columns].astype(np.float32),
        columns.astype(np.int32),
        np.count_nonzero(counts, axis=1),
    )


def _stack(blocks: list[tuple[Any, ...]], size: int) -> Any:
    values, columns, lengths = (np.concatenate(part) for part in zip(*blocks, strict=True))
    return csr_array((values.astype(np.float64), columns, np.r_[0, lengths.cumsum()]), (len(lengths), size))


def main(names: list[str]) -> None:
    if strangers := set(names) - set(TABLES):
        sys.exit(f"there is no table {min(strangers)!r}; choose from {', '.join(TABLES)}")
    path = likelihoods.FILE
    for name in names or TABLES:
        table = fit(name, TABLES[name])
        tables = json.loads(path.read_text(encoding="utf-8")) | {name: table}
        text = ",\n".join(
            f'"{title}": {{\n' + ",\n".join(f'  "{cue}": {rows}' for cue, rows in cues.items()) + "\n}"
            for title, cues in sorted(tables.items())
        )
        path.write_text("{\n" + text + "\n}\n", encoding="utf-8")
        print(f"{name}: {len(table)} cues")
