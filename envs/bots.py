"""A game in which agents play some of the seats, and the caller plays the others."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from ..rules import Game, IllegalMove, MoveError, View
from .base import TableEnv
from .encoding.features import Features
from .encoding.format import Format
from .encoding.tokens import Draft, Mask
from .opponents import Batched, Opponent, Seat, make_opponent, reads_rules


class OpposedEnv(TableEnv):
    """Plays the agents' moves until one of the caller's seats has a choice."""

    def __getstate__(self) -> dict[str, Any]:
        # An agent can take over in mid-game, so a copy makes its own.
        return self.__dict__ | {"_agents": {}, "_lenses": {}}

    def advance(self) -> list[tuple[Batched, int]]:
        """Play on until the caller has a choice, or the seats returned wait for a batched policy."""
        game, drafts, lineup = self.game, self._drafts, self._lineup
        while True:
            for seat in [seat for seat, draft in drafts.items() if draft.move is not None]:
                self._submit(seat)
            if drafts:
                self._follow()
                return [(self._agents[seat].batched, seat) for seat in drafts if seat in lineup]  # pyright: ignore
            game.pass_idle()
            if not game.pending:
                self._follow()
                return []
            # The caller moves last in a batch, so that between steps no other move is half spelled.
            if agents := [seat for seat in game.pending if seat in lineup]:
                for seat in agents:
                    self._ask(seat)
            else:
                seat, decision = next(iter(game.pending.items()))
                drafts[seat] = Draft(self.vocabulary, decision)

    def request(self, seat: int) -> tuple[Any, Mask, float]:
        """What a batched policy needs to choose this seat's next token."""
        features, form = self._lenses[seat]
        seen = form.observe(features, 0, self.game.view(seat), self._drafts[seat])
        observation = seen if form.events else seen["observation"]
        return observation, seen["action_mask"], self._rngs[seat].random()

    def answer(self, seat: int, token: int) -> None:
        draft, meant = self._drafts[seat], self._lenses[seat][1].token(self.rules, seat, token)
        if meant not in draft.choice.tokens:
            raise IllegalMove(f"the policy of player_{seat} chose {token}, which is not in its mask")
        draft.add(meant)

    def _seat_agents(self, lineup: Mapping[int, Seat], seed: int) -> None:
        """Give these seats to agents, whose own seeds follow from `seed`."""
        self._lineup, self._agent_seed = lineup, seed
        self._agents: dict[int, Opponent] = {}
        self._lenses: dict[int, tuple[Features, Format]] = {}
        self._rngs: dict[int, Random] = {}
        self._faults = 0

    def _ask(self, seat: int) -> None:
        game = self.game
        decision = game.pending[seat]
        if seat not in self._agents:
            self._agents[seat] = make_opponent(self._lineup[seat], self._agent_seed, seat)
        agent = self._agents[seat]
        if forced := decision.forced:
            game.submit(seat, forced)
        elif (batched := getattr(agent, "batched", None)) and reads_rules(batched, self.rules):
            if seat not in self._lenses:
                # A network that names no format of its own is taken to be a copy of the caller's.
                form = getattr(batched, "format", None) or replace(self.format, flat=False)
                self._lenses[seat] = form.features(self.rules, [seat]), form
            self._lenses[seat][0].follow_log(game.log)
            self._drafts[seat] = Draft(self.vocabulary, decision)
            self._rngs[seat] = agent.rng(game.view(seat))
        else:
            self._play(agent, game.view(seat))

    def _play(self, agent: Opponent, view: View) -> None:
        self._faults += bool(play_agent(self.game, view, agent))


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


def play_opponents(envs: Iterable[OpposedEnv]) -> None:
    """Bring each game to its caller's next choice or its end, with one call a round to each policy."""
    while envs:
        asked: dict[Batched, list[tuple[OpposedEnv, int]]] = {}
        for env in envs:
            for policy, seat in env.advance():
                asked.setdefault(policy, []).append((env, seat))
        for policy, places in asked.items():
            observations, masks, lots = zip(*(env.request(seat) for env, seat in places), strict=True)
            tokens = policy.choose(places[0][0].rules, stack(observations), np.array(masks), lots)
            for (env, seat), token in zip(places, tokens, strict=True):
                env.answer(seat, int(token))
        envs = dict.fromkeys(env for places in asked.values() for env, _ in places)


def stack(observations: Any) -> Any:
    """Arrays, or dictionaries of them, as one batch."""
    if isinstance(observations[0], dict):
        return {key: np.array([seen[key] for seen in observations]) for key in observations[0]}
    return np.array(observations)
