"""A vector environment in the form that Stable-Baselines3 takes."""

from typing import Any

import numpy as np
from stable_baselines3.common.vec_env import VecEnv

from ...envs import vector_env
from ...rules import Rules, Ruleset


class SB3VecEnv(VecEnv):
    """Takes the arguments of `vector_env`. A game's last info also has the `episode` that SB3 logs."""

    def __init__(
        self, ruleset: str | Ruleset | Rules = "finnish", num_envs: int = 64, **settings: Any
    ) -> None:
        self.games = games = vector_env(ruleset, num_envs, autoreset_mode="SameStep", **settings)
        self._actions: Any = None
        self._returns, self._lengths = np.zeros(num_envs), np.zeros(num_envs, int)
        super().__init__(num_envs, games.single_observation_space, games.single_action_space)

    def reset(self) -> Any:
        observations, _ = self.games.reset(seed=self._seeds, options=self._options)
        self._reset_seeds()
        self._reset_options()
        self._returns[:], self._lengths[:] = 0, 0
        return observations

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> Any:
        observations, rewards, terminated, truncated, ended = self.games.step(self._actions)
        self._returns += rewards
        self._lengths += 1
        infos: list[dict[str, Any]] = [{} for _ in rewards]
        for row in np.flatnonzero(terminated | truncated):
            infos[row] = {key: values[row] for key, values in ended["final_info"].items() if key[0] != "_"}
            infos[row] |= {
                "terminal_observation": ended["final_obs"][row],
                "TimeLimit.truncated": truncated[row],
                "episode": {"r": self._returns[row], "l": self._lengths[row]},
            }
            self._returns[row], self._lengths[row] = 0, 0
        return observations, rewards.astype(np.float32), terminated | truncated, infos

    def close(self) -> None:
        self.games.close()

    def has_attr(self, attr_name: str) -> bool:
        return attr_name == "action_masks" or super().has_attr(attr_name)

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return self.env_method("__getattribute__", attr_name, indices=indices)

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        self.env_method("__setattr__", attr_name, value, indices=indices)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> list[Any]:
        rows = list(self._get_indices(indices))
        if method_name == "action_masks":
            return list(self.games.action_masks()[rows])
        return self.games.call_rows(rows, method_name, *args, **kwargs)

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
