"""The Gymnasium environment: one seat learns, and agents play the others."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import deepcopy
from random import Random
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..rules import Game, IllegalMove, Move, MoveError, Rules, Ruleset, SetupError, View
from ..rules.core.errors import unknown
from ..rules.core.options import as_id, as_list
from .base import RENDER_MODES, TableEnv
from .encoding.features import Features
from .encoding.tokens import Draft
from .encoding.truth import Truth
from .opponents import Batched, Opponent, Opponents, Pool, make_opponent

Result = tuple[dict[str, Any], float, bool, bool, dict[str, Any]]
_MAX_DEALS = 2000


class SingleSeatEnv(TableEnv, gymnasium.Env[dict[str, Any], Any]):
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
        space = self._observation_space()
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
        return self.observe(), {}

    def step(self, action: Any) -> Result:
        self.take(action)
        play_opponents([self])
        return self.observe(), *self.settle()

    def step_text(self, move: str | Move) -> Result:
        """Make the learner's whole move, which may carry free text. Its tokens are dropped."""
        if self._over or self.seat in self._drafts:
            self._check_running()
            self.game.submit(self.seat, move)
            self._drafts.clear()
        play_opponents([self])
        return self.observe(), *self.settle()

    def action_masks(self) -> NDArray[np.bool_]:
        return self._observe(0, self.seat)["action_mask"].astype(bool)

    def view(self) -> View:
        return self.game.view(self.seat)

    def text_view(self) -> str:
        return str(self.view())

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

    def __getstate__(self) -> dict[str, Any]:
        # An agent can take over in mid-game, so a copy makes its own.
        return self.__dict__ | {"_agents": {}, "_lenses": {}}

    # The parts of `reset` and `step`, between which a vector environment plays all opponents together

    def begin(self, seed: int | None, options: dict[str, Any] | None = None) -> None:
        for _ in range(_MAX_DEALS):
            game, seed = self._deal(seed, options), None
            if seats := [seat for seat in self._seats if self._suits(game, seat)]:
                break
        else:
            wanted = f" as {' or '.join(sorted(self.roles))}" if self.roles else ""
            raise SetupError(f"none of {_MAX_DEALS} deals seats the learner{wanted}; check the options")
        rng = Random(f"learner/{game.seed}")
        self.seat, self._drawn = rng.choice(seats), self._pool.draw(rng)
        self._lineup = self._pool.lineups[self._drawn]
        self._agents: dict[int, Opponent] = {}
        self._lenses: dict[int, Features] = {}
        self._rngs: dict[int, Random] = {}
        self._truth = Truth()
        self._faults = 0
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
            return self._reward(self.seat), False, False, {}
        self._over = True
        info = {"won": self.seat in outcome.seats, "lineup": self._drawn, "faults": self._faults}
        return self._reward(self.seat), not outcome.truncated, outcome.truncated, info

    def advance(self) -> list[tuple[Batched, int]]:
        """Play on until the learner has a choice, or the seats returned wait for a batched policy."""
        game, drafts = self.game, self._drafts
        while True:
            for seat in [seat for seat, draft in drafts.items() if draft.move is not None]:
                self._submit(seat)
            if drafts:
                self._follow()
                return [(self._agents[seat].batched, seat) for seat in drafts if seat != self.seat]  # pyright: ignore
            game.pass_idle()
            if not game.pending:
                self._follow()
                return []
            # The learner moves last in a batch, so that between steps no other move is half spelled.
            for seat in [seat for seat in game.pending if seat != self.seat] or [self.seat]:
                self._ask(seat)

    def request(self, seat: int) -> tuple[NDArray[np.float32], NDArray[np.int8], float]:
        """What a batched policy needs to choose this seat's next token."""
        draft = self._drafts[seat]
        return self._lenses[seat].observe(0, draft), draft.choice.mask, self._rngs[seat].random()

    def answer(self, seat: int, token: int) -> None:
        draft = self._drafts[seat]
        if token not in draft.choice.tokens:
            raise IllegalMove(f"the policy of player_{seat} chose {token}, which is not in its mask")
        draft.add(token)

    def _ask(self, seat: int) -> None:
        game = self.game
        decision = game.pending[seat]
        if seat == self.seat:
            self._drafts[seat] = Draft(self.vocabulary, decision)
            return
        if seat not in self._agents:
            self._agents[seat] = make_opponent(self._lineup[seat - (seat > self.seat)], game.seed, seat)
        agent = self._agents[seat]
        if forced := decision.forced:
            game.submit(seat, forced)
        elif hasattr(agent, "batched"):
            if seat not in self._lenses:
                self._lenses[seat] = Features(self.rules, [seat])
            self._lenses[seat].follow_log(game.log)
            self._drafts[seat], self._rngs[seat] = (
                Draft(self.vocabulary, decision),
                agent.rng(game.view(seat)),
            )
        else:
            view = game.view(seat)
            self._faults += bool(play_agent(game, view, agent))
            if self.truth:
                self._truth.hear(agent, view)

    def _suits(self, game: Game, seat: int) -> bool:
        if self.roles:
            return seat < len(game.deal) and not self.roles.isdisjoint(game.deal[seat].split("+"))
        return len(self._seats) == 1 or bool(game.roles[seat])

    def _check_running(self) -> None:
        if self._over:
            raise IllegalMove("no game is running; call reset")


def play_agent(game: Game, view: View, agent: Opponent) -> str:
    """Make an agent's move, or its fallback if that is refused. Returns the fault, if any."""
    seat, answer = view.seat, agent.act(view)
    move, fault = answer if hasattr(answer, "fault") else (answer, "")
    try:
        game.submit(seat, move)
    except MoveError as error:
        move, fault = agent.fall_back(view, str(error))
        game.submit(seat, move)
    return fault


def play_opponents(envs: Iterable[SingleSeatEnv]) -> None:
    """Bring each game to its learner's next choice or its end, with one call a round to each policy."""
    while envs:
        asked: dict[Batched, list[tuple[SingleSeatEnv, int]]] = {}
        for env in envs:
            for policy, seat in env.advance():
                asked.setdefault(policy, []).append((env, seat))
        for policy, places in asked.items():
            observations, masks, lots = zip(*(env.request(seat) for env, seat in places), strict=True)
            tokens = policy.choose(places[0][0].rules, np.array(observations), np.array(masks), lots)
            for (env, seat), token in zip(places, tokens, strict=True):
                env.answer(seat, int(token))
        envs = dict.fromkeys(env for places in asked.values() for env, _ in places)
