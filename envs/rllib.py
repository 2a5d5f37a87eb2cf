"""An adapter for RLlib, which is not a dependency: without Ray, the class is a plain Gymnasium one."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from ..rules import SetupError
from .parallel import MafiaParallelEnv, Observations

_Base: Any = import_module("ray.rllib.env").MultiAgentEnv if find_spec("ray") else gymnasium.Env


class RLlibEnv(_Base):
    """A `MultiAgentEnv`, made from an `env_config` that holds the arguments of `parallel_env`.

    Only agents with a choice are observed, so no decoys are needed. Observations have the keys that
    RLlib's action-masking module reads: `observations` and `action_mask`. An action outside the mask
    forfeits, because RLlib tries every environment out with actions that ignore it.
    """

    def __init__(self, config: Mapping[str, Any] | None = None) -> None:
        settings: dict[str, Any] = {"decoys": False, "illegal": "forfeit", **(config or {})}
        self.table = table = MafiaParallelEnv(**settings)
        if table.format.events or table.format.flat:
            raise SetupError("RLlibEnv has no events and no flat form; the masking module reads one array")
        self.possible_agents = list(table.possible_agents)
        self.agents = list(table.possible_agents)
        own: Any = table.format.space(table.rules)
        space = spaces.Dict(
            observations=own["observation"],
            action_mask=spaces.Box(0, 1, (table.vocabulary.size,), np.float32),
        )
        self.observation_spaces: dict[str, Any] = dict.fromkeys(self.agents, space)
        self.action_spaces = dict(table.action_spaces)
        self.observation_space = spaces.Dict(self.observation_spaces)
        self.action_space = spaces.Dict(self.action_spaces)
        super().__init__()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Any]:
        observations, _ = self.table.reset(seed, options)
        return self._due(observations), {}

    def step(self, actions: Mapping[str, Any]) -> tuple[Any, ...]:
        observations, rewards, terminated, truncated, _ = self.table.step(actions)
        for flags in (terminated, truncated):
            flags["__all__"] = all(flags.values())
        return self._due(observations), rewards, terminated, truncated, {}

    def _due(self, observations: Observations) -> Observations:
        """Those of the agents that have a choice; if there is none, as at the end, everyone's."""
        choosing = [agent for agent, seen in observations.items() if seen["action_mask"].sum() > 1]
        return {
            agent: {
                "observations": observations[agent]["observation"],
                "action_mask": observations[agent]["action_mask"].astype(np.float32),
            }
            for agent in choosing or observations
        }
