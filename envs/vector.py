"""Many single-seat games at once, as a Gymnasium vector environment."""

from __future__ import annotations

import multiprocessing
from collections.abc import Sequence
from itertools import pairwise
from math import prod
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ..rules import IllegalMove, Rules, Ruleset, SetupError
from .base import RENDER_MODES
from .opponents import Opponents
from .shards import Buffer, Shard, Worker
from .single import SingleSeatEnv

Arrays = dict[str, NDArray[Any]]
_RESULTS = {"reward": np.float64, "terminated": np.bool_, "truncated": np.bool_}


class MafiaVectorEnv(VectorEnv[Arrays, Any, NDArray[Any]]):
    """`num_envs` games of `SingleSeatEnv`, which takes the other keywords, split over `processes`.

    This process is one of them. The games do not depend on the split.
    """

    def __init__(
        self,
        ruleset: str | Ruleset | Rules = "finnish",
        num_envs: int = 64,
        *,
        processes: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        context: str | None = None,
        **settings: Any,
    ) -> None:
        self._workers: list[Worker] = []
        if not all(isinstance(count, Integral) for count in (num_envs, processes)) or num_envs < 1:
            raise SetupError(
                f"num_envs and processes are whole numbers from 1, not {num_envs!r}, {processes!r}"
            )
        if not 1 <= processes <= num_envs:
            raise SetupError(f"processes is from 1 to num_envs ({num_envs}), not {processes}")
        mode = autoreset_mode.value if isinstance(autoreset_mode, AutoresetMode) else autoreset_mode
        if mode not in ("NextStep", "SameStep", "Disabled"):
            raise SetupError(f"autoreset_mode is 'NextStep', 'SameStep' or 'Disabled', not {mode!r}")
        settings = {"ruleset": ruleset, **settings}
        model = SingleSeatEnv(**settings)
        self.rules, self.layout, self.vocabulary = model.rules, model.layout, model.vocabulary
        self.num_envs, self.render_mode, self._strict = num_envs, model.render_mode, model.illegal == "raise"
        self.autoreset_mode = AutoresetMode(mode)
        self.metadata = {"autoreset_mode": self.autoreset_mode, "render_modes": RENDER_MODES}
        self.single_observation_space, self.single_action_space = model.observation_space, model.action_space
        self.observation_space = batch_space(model.observation_space, num_envs)
        self.action_space = batch_space(model.action_space, num_envs)

        starter: Any = multiprocessing.get_context(context)
        sample = model.observe()
        self._keys = list(sample)
        buffers: dict[str, Buffer] = {}
        for key, value in (sample | {key: np.zeros((), dtype) for key, dtype in _RESULTS.items()}).items():
            shape = (num_envs, *value.shape)
            size = prod(shape) * value.itemsize
            memory = starter.RawArray("b", size) if processes > 1 else bytearray(size)
            buffers[key] = Buffer(memory, value.dtype, shape)
        self._arrays = {key: buffer.array for key, buffer in buffers.items()}
        own, *others = (
            range(*ends) for ends in pairwise(num_envs * i // processes for i in range(processes + 1))
        )
        self._same_step, self._running = mode == "SameStep", False
        self._workers = [Worker(starter, rows, buffers, settings, self._same_step) for rows in others]
        self._shard = Shard(own, self._arrays, settings, self._same_step)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, dict[str, Any]]:
        """Game `i` gets `seed + i`, or its entry in a list. The option `reset_mask` resets only some."""
        rows = range(self.num_envs)
        seeds = seed if isinstance(seed, Sequence) else [None if seed is None else seed + row for row in rows]
        if len(seeds) != self.num_envs:
            raise SetupError(f"there are {len(seeds)} seeds for {self.num_envs} games")
        chosen = np.flatnonzero((options or {}).get("reset_mask", np.ones(self.num_envs))).tolist()
        self._all("reset", {row: seeds[row] for row in chosen})
        for key in _RESULTS:
            self._arrays[key][chosen] = 0
        self._running = self._running or len(chosen) == self.num_envs
        return self._observations(), {}

    def step(self, actions: Any) -> tuple[Arrays, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        infos: dict[str, Any] = {}
        for endings in self._all("step", self._check(actions)):
            for row, (info, last) in endings.items():
                self._add_info(infos, {"final_obs": last, "final_info": info} if last else info, row)
        rewards, terminated, truncated = (self._arrays[key].copy() for key in _RESULTS)
        return self._observations(), rewards, terminated, truncated, infos

    def action_masks(self) -> NDArray[np.bool_]:
        return self._arrays["action_mask"].astype(bool)

    def set_opponents(self, opponents: Opponents) -> None:
        """Change the opponents, from each next game on."""
        self.call("set_opponents", opponents)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """A method's result, or an attribute, of each game's environment."""
        return tuple(result for results in self._all("call", name, args, kwargs) for result in results)

    def state(self) -> NDArray[np.float32]:
        return np.stack(self.call("state"))

    def render(self) -> Any:
        return self.call("render")

    def close_extras(self, **kwargs: Any) -> None:
        for worker in self._workers:
            worker.close()

    def __getstate__(self) -> dict[str, Any]:
        if self._workers:
            raise SetupError("a vector environment can be copied only with processes=1")
        return self.__dict__

    def _observations(self) -> Arrays:
        return {key: self._arrays[key].copy() for key in self._keys}

    def _check(self, given: Any) -> list[int]:
        """The actions, checked before any game moves, so that a refusal changes none."""
        if not self._running:
            raise IllegalMove("no games are running; call reset")
        actions, arrays = np.asarray(given), self._arrays
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise IllegalMove(
                f"actions are {self.num_envs} whole numbers, not {actions.dtype} of shape {actions.shape}"
            )
        ended = arrays["terminated"] | arrays["truncated"]
        if self.autoreset_mode == AutoresetMode.DISABLED and ended.any():
            raise IllegalMove(f"game {ended.argmax()} is over; call reset with the option reset_mask")
        if self._strict:
            inside = (actions >= 0) & (actions < self.vocabulary.size)
            legal = inside & (arrays["action_mask"][np.arange(self.num_envs), actions * inside] == 1)
            if not self._same_step:
                legal |= ended
            if not legal.all():
                row = int(legal.argmin())
                choices = np.flatnonzero(arrays["action_mask"][row]).tolist()
                raise IllegalMove(
                    f"action {actions[row]} is not in the mask of game {row}; choose from {choices}"
                )
        return actions.tolist()

    def _all(self, method: str, *args: Any) -> list[Any]:
        if self.closed:
            raise SetupError("the vector environment is closed")
        for worker in self._workers:
            worker.send(method, args)
        try:
            own = getattr(self._shard, method)(*args)
        finally:
            answers = [worker.receive() for worker in self._workers]
        for answer in answers:
            if isinstance(answer, Exception):
                raise answer
        return [own, *answers]
