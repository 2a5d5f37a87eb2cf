"""The PettingZoo AEC environment."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pettingzoo import AECEnv

from ..rules import IllegalMove, Move, Rules, Ruleset
from ..rules.core.moves import IDLE
from .encoding.tokens import Draft
from .multi import AllSeatsEnv


class MafiaEnv(AllSeatsEnv, AECEnv[str, dict[str, Any], Any]):
    """One token of one seat's move a step."""

    def __init__(self, ruleset: str | Ruleset | Rules = "finnish", **settings: Any) -> None:
        super().__init__(ruleset, **settings)
        self.metadata["is_parallelizable"] = False
        self.reset()

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._start(self._deal(seed, options))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._select()
        if not self._drafts:
            self._pay(0)
        self._show_masks()

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:  # pyright: ignore[reportIncompatibleMethodOverride]
        while self.agents and max_iter > 0:
            max_iter -= 1
            yield self.agent_selection

    def last(self, observe: bool = True) -> tuple[dict[str, Any] | None, float, bool, bool, dict[str, Any]]:
        agent, draft = self.agent_selection, self._drafts.get(self._seat)
        if draft and observe and self.format.is_default:
            # The usual case, written out because every step comes through here.
            features, mask = self._features.observe(self._seat, draft), draft.choice.mask.copy()
            observation = {"observation": features, "action_mask": mask}
            return observation, self._cumulative_rewards[agent], False, False, self.infos[agent]
        if not self.agents:
            raise IllegalMove("the game is over; call reset")
        return super().last(observe)

    def step(self, action: Any) -> None:
        seat = self._seat
        draft = self._drafts.get(seat)
        if draft is None:
            self._retire(action)
            return
        if type(action) is not int or self.format.rotate or action not in draft.choice.tokens:
            self._spell(draft, self._token(seat, action))
        elif draft.move is None:
            draft.add(action)
        if self._steps_owed > 1:
            self._steps_owed -= 1
        elif draft.move is not None:
            self._submit(seat)
            self._select()
        if self.shaping or not self._drafts:
            self._pay(seat)
        if self.format.flat:
            self._show_masks()

    def step_text(self, move: str | Move) -> None:
        """Make the selected agent's whole move, which may carry free text. Its tokens are dropped."""
        seat = self._seat
        self._submit_text(seat, move)
        self._drafts.clear()
        self._select()
        self._pay(seat)
        self._show_masks()

    def _show_masks(self) -> None:
        """A wrapper reads `infos` without calling `last`, so they must be right after every step."""
        if self.format.flat:
            self.infos = {agent: self._info(seat) for agent, seat in self._seats.items()}

    def _select(self) -> None:
        """Play forced moves until a seat has a step to take."""
        table, words = self.game.table, self.vocabulary
        while table.topic and table.pending:
            seat, topic = next(iter(table.pending)), table.topic.id
            decision = table.pending[seat]
            self._drafts[seat] = draft = (
                words.idle[topic] if decision.offers == IDLE else Draft(words, decision)
            )
            self._steps_owed = owed = self._cover[topic]
            if owed or draft.move is None:
                break
            self._submit(seat)
        else:
            assert table.outcome
            seat = 0
            self.terminations = dict.fromkeys(self.agents, not table.outcome.truncated)
            self.truncations = dict.fromkeys(self.agents, table.outcome.truncated)
        self._seat, self.agent_selection = seat, self.possible_agents[seat]
        if self._features.read < len(table.log):
            self._follow()

    def _pay(self, mover: int) -> None:
        self._cumulative_rewards[self.possible_agents[mover]] = 0.0
        self.rewards = {agent: self._reward(seat) for agent, seat in self._seats.items()}
        self._accumulate_rewards()

    def _retire(self, action: Any) -> None:
        if not self.agents or action is not None:
            then = "step with None until no agent is left, or call reset" if self.agents else "call reset"
            raise IllegalMove(f"the game is over; {then}")
        agent = self.agents.pop(0)
        del self.terminations[agent], self.truncations[agent], self._cumulative_rewards[agent]
        del self.infos[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.agent_selection = self.agents[0] if self.agents else agent
