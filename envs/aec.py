"""The PettingZoo AEC environment."""

from __future__ import annotations

from random import Random
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ..rules import (
    FORFEIT,
    HOST,
    Game,
    IllegalMove,
    Move,
    Rules,
    Ruleset,
    SetupError,
    View,
    load_rules,
    narrate,
)
from .features import Features, Observation
from .layout import Layout
from .tokens import Draft, Vocabulary


class MafiaEnv(AECEnv[str, dict[str, Any], Any]):
    """One token of a move a step. The dead stay in `agents`, and all end together with their side's reward.

    With `decoys`, every seat in play takes the same number of steps on a secret topic, so that the order
    of turns tells nothing. An action outside the mask raises, or with `illegal="forfeit"` forfeits.
    """

    def __init__(
        self,
        ruleset: str | Ruleset | Rules = "finnish",
        *,
        render_mode: str | None = None,
        decoys: bool = True,
        illegal: Literal["raise", "forfeit"] = "raise",
        **options: Any,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise SetupError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        if illegal not in ("raise", "forfeit"):
            raise SetupError(f"illegal is 'raise' or 'forfeit', not {illegal!r}")
        self.rules = rules = load_rules(ruleset, **options)
        self.metadata = {"name": f"mafiazoo/{rules.id}-v0", "render_modes": ["ansi", "human"]}
        self.render_mode, self.decoys, self.illegal = render_mode, decoys, illegal
        self.vocabulary, self.layout = Vocabulary.of(rules), Layout.of(rules)
        self.possible_agents = [f"player_{seat}" for seat in rules.seats]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.state_space = spaces.Box(0, 1, (self.layout.size,), np.float32)
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(self.vocabulary.size) for agent in self.possible_agents}
        self._seeds = Random()
        self.reset()

    def _observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(0, 1, (self.layout.size,), np.float32),
            action_mask=spaces.Box(0, 1, (self.vocabulary.size,), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal `Game(rules, seed)`. Without a seed, the next of the series that the last one began."""
        self.game = Game(self.rules, self._seeds.getrandbits(63) if seed is None else seed)
        if seed is not None:
            self._seeds = Random(self.game.seed)
        self._features = Features(self.rules)
        self._state: Features | None = None
        self._rendered = 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._select()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self._seats[agent]
        draft = self._draft if seat == self._seat else None
        choice = draft.choice if draft else self.vocabulary.only_stop
        return {"observation": self._features.observe(seat, draft), "action_mask": choice.mask.copy()}

    def step(self, action: Any) -> None:
        draft = self._draft
        if draft is None:
            if not self.agents:
                raise IllegalMove("the game is over; call reset")
            self._was_dead_step(action)
            return
        if action not in draft.choice.tokens:
            self._refuse(draft, action)
        elif draft.move is None:
            draft.add(int(action))
        self._steps_owed -= 1
        if draft.move is not None and self._steps_owed <= 0:
            self._submit(draft.move)
            self._select()

    def step_text(self, move: str | Move) -> None:
        """Make the selected agent's whole move, which may carry free text. Its tokens are dropped."""
        if self._draft is None:
            raise IllegalMove("the game is over")
        self.game.submit(self._seat, move)
        self._select()

    def view(self, agent: str) -> View:
        return self.game.view(self._seats[agent])

    def text_view(self, agent: str) -> str:
        """All that an agent has been told, free text included, and its legal moves."""
        return str(self.view(agent))

    def features(self, observation: Observation) -> dict[str, Observation]:
        """An observation or a state by named slice."""
        return {name: observation[part.span].reshape(part.shape) for name, part in self.layout.slices.items()}

    def state(self) -> Observation:
        """What the host knows, in the layout of an observation: for central critics, never for policies."""
        self._state = self._state or Features(self.rules, [HOST])
        self._state.follow_log(self.game.log)
        return self._state.observe(0, self._draft)

    def render(self) -> str | None:
        """The public story: all of it as text with `ansi`, or its new lines printed with `human`."""
        log = self.game.log
        start = self._rendered if self.render_mode == "human" else 0
        lines = [narrate(event, self.rules, self.game.names) for _, event in log[start:] if event.public]
        text = "\n".join(filter(None, lines))
        if self.render_mode != "human":
            return text
        self._rendered = len(log)
        if text:
            print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _refuse(self, draft: Draft, action: Any) -> None:
        if self.illegal == "raise":
            words = self.vocabulary
            legal = ", ".join(f"{token} ({words.name(token)})" for token in draft.choice.tokens)
            raise IllegalMove(f"action {action} is not in {self.agent_selection}'s mask; choose from {legal}")
        if draft.move is None:
            draft.move, draft.choice = FORFEIT, self.vocabulary.only_stop

    def _submit(self, move: Move) -> None:
        game, seat = self.game, self._seat
        if offer := game.pending[seat].offer_for(move):
            game.accept(seat, offer, move)
        else:
            game.submit(seat, move)

    def _select(self) -> None:
        """Play forced moves until a seat has a step to take."""
        game = self.game
        while game.topic and game.pending:
            self._seat = seat = next(iter(game.pending))
            self._draft = draft = Draft(self.vocabulary, game.pending[seat])
            covered = self.decoys and game.topic.secret
            if covered or draft.move is None:
                self._steps_owed = self.vocabulary.width[game.topic.id] if covered else 0
                self.agent_selection = self.possible_agents[seat]
                break
            self._submit(draft.move)
        else:
            self._end()
        self._features.follow_log(game.log)
        if self.render_mode == "human":
            self.render()

    def _end(self) -> None:
        outcome = self.game.outcome
        assert outcome
        self._draft: Draft | None = None
        self._seat = 0
        self.rewards = {agent: outcome.reward(seat) for agent, seat in self._seats.items()}
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, not outcome.truncated)
        self.truncations = dict.fromkeys(self.agents, outcome.truncated)
        self.agent_selection = self.agents[0]
