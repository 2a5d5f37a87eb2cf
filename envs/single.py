"""The Gymnasium environment: one seat learns, and agents play the others."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from random import Random
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..rules import Game, IllegalMove, Move, Rules, Ruleset, SetupError, View
from ..rules.compat import keep_old_names
from ..rules.core.errors import unknown
from ..rules.core.options import as_id, as_list
from .base import RENDER_MODES
from .bots import OpposedEnv, play_opponents
from .encoding.truth import Truth
from .opponents import Opponent, Opponents, Pool

Result = tuple[dict[str, Any], float, bool, bool, dict[str, Any]]
_MAX_DEALS = 2000


class SingleSeatEnv(OpposedEnv, gymnasium.Env[dict[str, Any], Any]):
    """One token of the learner's move a step. If the game never asks the learner, it has one step: `pass`.

    `role` (one or several) and `seat` are drawn for each game unless given. `truth` adds a `Truth` to
    the observation, for a critic or as a target for beliefs.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        ruleset: str | Ruleset | Rules = "finnish",
        *,
        opponents: Opponents = "heuristic",
        role: str | Sequence[str] | None = None,
        seat: int | None = None,
        truth: bool = False,
        **settings: Any,
    ) -> None:
        super().__init__(ruleset, **settings)
        rules = self.rules
        self.metadata["render_fps"] = 1
        self.roles = frozenset(map(as_id, as_list(role or ())))
        if strange := self.roles - rules.role.keys():
            raise SetupError(unknown("role", min(strange), rules.role))
        if seat is not None and seat not in rules.seats:
            raise SetupError(f"there is no seat {seat!r}; seats are 0 to {len(rules.seats) - 1}")
        self._seats = list(rules.seats) if seat is None else [int(seat)]
        self.truth = truth
        self.set_opponents(opponents)
        space: Any = self.format.space(rules)
        if truth and self.format.flat:
            raise SetupError("a flat observation has no room for the truth; choose one of the two")
        if truth:
            space["truth"] = spaces.Box(0, 1, Truth.shape(rules), np.float32)
        self.observation_space, self.action_space = space, spaces.Discrete(self.vocabulary.size)
        self.begin(None)
        self._over = True

    def set_opponents(self, opponents: Opponents) -> None:
        """Change the opponents, from the next game on."""
        self._pool = Pool(opponents, len(self.rules.seats) - 1)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        self.begin(seed, options)
        gymnasium.Env.reset(self, seed=None if seed is None else abs(int(seed)))  # pyright: ignore[reportUnknownArgumentType]
        play_opponents([self])
        return self.observe(), self._info(self.seat)

    def step(self, action: Any) -> Result:
        self.take(action)
        play_opponents([self])
        return self.observe(), *self.settle()

    def step_text(self, move: str | Move) -> Result:
        """Make the learner's whole move, which may carry free text. Its tokens are dropped."""
        if self._over or self.seat in self._drafts:
            self._check_running()
            self._submit_text(self.seat, move)
            self._drafts.clear()
        play_opponents([self])
        return self.observe(), *self.settle()

    def action_masks(self) -> NDArray[np.bool_]:
        return self._mask(self.seat).astype(bool)

    def view(self) -> View:
        return self.game.view(self.seat)

    def text_view(self) -> str:
        return str(self.view())

    def information_state(self) -> str:
        """A key that is equal just where the learner has seen and done the same, free text aside."""
        return self._information_key(self.seat)

    def observe(self) -> dict[str, Any]:
        observation = self._observe(0, self.seat)
        if self.truth:
            truth = self._truth.of(self.game)
            observation["truth"] = np.roll(truth, -self.seat, 0) if self.rotate else truth
        return observation

    def clone(self) -> Self:
        twin = super().clone()
        twin._truth = self._truth.copy()
        twin._np_random = deepcopy(self._np_random)
        return twin

    # The parts of `reset` and `step`, between which a vector environment plays all opponents together

    def begin(self, seed: int | None, options: dict[str, Any] | None = None) -> None:
        asked = seed
        for _ in range(_MAX_DEALS):
            game, seed = self._deal(seed, options), None
            if seats := [seat for seat in self._seats if self._suits(game, seat)]:
                break
        else:
            wanted = f" as {' or '.join(sorted(self.roles))}" if self.roles else ""
            raise SetupError(f"none of {_MAX_DEALS} deals seats the learner{wanted}; check the options")
        # A given game has its own seed, so the one that was asked for seeds all else.
        own_seed = game.seed if asked is None or (options or {}).get("game") is None else int(asked)
        rng = Random(f"learner/{own_seed}")
        self.seat, self._drawn = rng.choice(seats), self._pool.draw(rng)
        others = (seat for seat in self.rules.seats if seat != self.seat)
        self._seat_agents(dict(zip(others, self._pool.lineups[self._drawn], strict=True)), own_seed)
        self._truth = Truth()
        self._over = False
        self._start(game, [self.seat])

    def take(self, action: Any) -> None:
        self._check_running()
        token = self._token(self.seat, action)
        if draft := self._drafts.get(self.seat):
            self._spell(draft, token)

    def settle(self) -> tuple[float, bool, bool, dict[str, Any]]:
        outcome = self.game.outcome
        if outcome is None:
            return self._reward(self.seat), False, False, self._info(self.seat)
        self._over = True
        info = {"won": self.seat in outcome.seats, "lineup": self._drawn, "faults": self._faults}
        return self._reward(self.seat), not outcome.truncated, outcome.truncated, info | self._info(self.seat)

    def _play(self, agent: Opponent, view: View) -> None:
        super()._play(agent, view)
        if self.truth:
            self._truth.hear(agent, view)

    def _suits(self, game: Game, seat: int) -> bool:
        if self.roles:
            return seat < len(game.deal) and not self.roles.isdisjoint(game.deal[seat].split("+"))
        return len(self._seats) == 1 or bool(game.roles[seat])

    def _check_running(self) -> None:
        if self._over:
            raise IllegalMove("no game is running; call reset")


keep_old_names(__name__)
