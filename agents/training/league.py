"""The games that a network learns from: a batch for each kind of opponent."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...envs import BatchEnv, batch_env
from ...envs.compiled.coverage import CHEAP, why_not_compiled
from ...envs.encoding.layout import Layout
from ...envs.encoding.truth import Truth
from ...envs.opponents import Opponents, make_opponent
from ...rules import Rules, SetupError

Results = Counter[tuple[str, bool]]
"""How often a seat of each side has won, or has not."""


class Turns(NamedTuple):
    """The games in which it is the learner's turn, with a row for each."""

    games: NDArray[np.intp]
    seat: NDArray[np.int64]
    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]
    truth: NDArray[np.float32]
    """(row, seat, feature): the true roles and sides, for the critic."""
    advice: NDArray[np.int64]
    """The teacher's token, or -1."""


def default_bot(rules: Rules) -> str:
    """The quickest bot that plays these rules well."""
    return "bayes" if why_not_compiled(rules) else CHEAP


def batched_player(seat: Any) -> Any:
    """What lets a seat choose tokens straight from a batch's observations, if it has that."""
    batched = getattr(make_opponent(seat, 0, 0), "batched", None) if isinstance(seat, str) and seat else None
    form = getattr(batched, "format", None)
    return batched if form and not (form.rotate or form.events) and form.dtype == "float32" else None


def games_at_once(rules: Rules) -> int:
    """Fewer where observations are large."""
    return max(8, min(128, 230_000 // Layout.of(rules, 1).size))


class Matchup:
    """A batch of games against one kind of opponent.

    Bots are seated by the environment, through `settings`. A `rival` network has all sides but the learner's,
    which is `side` or is drawn for each game. With neither, the learner has every seat.
    """

    def __init__(
        self,
        rules: Rules,
        games: int,
        seed: int,
        *,
        teacher: str = "",
        rival: Any = None,
        side: str = "",
        **settings: Any,
    ) -> None:
        self.rules, self.rival, self.side = rules, rival, side
        self.teacher, self._batched_teacher = teacher, batched_player(teacher)
        engine = "python" if teacher and not self._batched_teacher else "auto"
        settings["processes"] = min(games, settings.get("processes", 1))
        self.env: BatchEnv = batch_env(rules, games, engine=engine, **settings)
        self.results = Results()
        self.deals = Counter[str]()
        """For each side, in how many games the results were won or lost."""
        self._rng = np.random.default_rng(seed)
        self._rows = np.arange(games)
        # The last row is for an empty seat, whose role and side are -1.
        features = np.eye(Truth.shape(rules)[1], dtype=np.float32)
        self._role_truth = np.vstack([features[: len(rules.role)], 0 * features[0]])
        self._side_truth = np.vstack([features[len(rules.role) : -1], 0 * features[0]])
        self._step = self.env.reset(seed=seed)
        self._own = self._own_seats()
        self._follow_cast()
        if not self._own.any():
            self.env.close()
            raise SetupError(f"none of {games} deals has a seat on the side {side}; check the options")

    def turns(self) -> Turns:
        step = self._step
        is_own = self._own[self._rows, step.seat]
        self._rivals = np.flatnonzero(~is_own)
        self._games = games = np.flatnonzero(is_own & (step.action_mask.sum(1) > 1))
        observations, masks = step.observation[games], step.action_mask[games]
        if self._batched_teacher and len(games):
            advice = self._ask(self._batched_teacher, observations, masks)
        elif self.teacher and len(games):
            advice = self.env.advice(self.teacher)[games]
        else:
            advice = np.full(len(games), -1)
        return Turns(games, step.seat[games], observations, masks, self._truth[games], advice)

    def step(self, tokens: NDArray[np.int64]) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """Take a token for each of the last `turns`. Returns the games that have ended, and their rewards."""
        step, rivals = self._step, self._rivals
        actions = step.action_mask.argmax(1)
        actions[self._games] = np.where(tokens < 0, actions[self._games], tokens)
        if len(rivals):
            actions[rivals] = self._ask(self.rival, step.observation[rivals], step.action_mask[rivals])
        self._step = step = self.env.step(actions)
        ended = np.flatnonzero(step.terminated | step.truncated)
        if len(ended):
            sides, counted = list(self.rules.side), self._own[ended] & (self._sides[ended] >= 0)
            names: list[str] = [sides[side] for side in self._sides[ended][counted].tolist()]
            self.results.update(zip(names, (step.rewards[ended][counted] > 0).tolist(), strict=True))
            for place, side in enumerate(sides):
                self.deals[side] += int((counted & (self._sides[ended] == place)).any(1).sum())
            self._own[ended] = self._own_seats()[ended]
        if len(ended) or self.env.engine != "compiled":  # nobody changes role or side in a compiled game
            self._follow_cast()
        return ended, step.rewards[ended]

    def _follow_cast(self) -> None:
        self._sides = self.env.sides()
        self._truth = self._role_truth[self.env.roles()] + self._side_truth[self._sides]

    def _own_seats(self) -> NDArray[np.bool_]:
        if not self.rival:
            return self.env.learners()
        sides = self.env.sides()
        if self.side:
            return sides == list(self.rules.side).index(self.side)
        # Each side that is dealt is as likely as another.
        lots = np.c_[self._rng.random((len(sides), len(self.rules.side))), -np.ones(len(sides))]
        drawn = np.take_along_axis(lots, sides.astype(np.intp), 1)
        return drawn == drawn.max(1, keepdims=True)

    def _ask(
        self, player: Any, observations: NDArray[np.float32], masks: NDArray[np.int8]
    ) -> NDArray[np.int64]:
        seen = observations[:, : Layout.of(self.rules, player.format.version).size]
        return np.asarray(player.choose(self.rules, seen, masks, self._rng.random(len(masks))), np.int64)


def against(rules: Rules, games: int, seed: int, opponents: Opponents, side: str, **settings: Any) -> Matchup:
    """One side against any seats."""
    if opponents != CHEAP and "," not in str(opponents) and (rival := batched_player(opponents)):
        return Matchup(rules, games, seed, rival=rival, side=side, **settings)
    return Matchup(rules, games, seed, opponents=opponents, learners=side, **settings)


class League:
    """Several matchups as one batch."""

    def __init__(self, matchups: Sequence[Matchup]) -> None:
        self.matchups = matchups
        self._starts = np.cumsum([0, *(matchup.env.num_games for matchup in matchups)])
        self.games = int(self._starts[-1])
        compiled = sum(matchup.env.num_games for matchup in matchups if matchup.env.engine == "compiled")
        self.is_compiled = 2 * compiled > self.games
        """Whether most of the games are."""

    def turns(self) -> Turns:
        parts = [matchup.turns() for matchup in self.matchups]
        self._ends = np.cumsum([len(part.games) for part in parts])[:-1]
        parts = [
            part._replace(games=part.games + start) for part, start in zip(parts, self._starts, strict=False)
        ]
        return Turns(*map(np.concatenate, zip(*parts, strict=True)))

    def step(self, tokens: NDArray[np.int64]) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        shares = zip(self.matchups, np.split(tokens, self._ends), strict=True)
        games, rewards = zip(*(matchup.step(share) for matchup, share in shares), strict=True)
        games = [ended + start for ended, start in zip(games, self._starts, strict=False)]
        return np.concatenate(games), np.concatenate(rewards)

    def close(self) -> None:
        for matchup in self.matchups:
            matchup.env.close()
