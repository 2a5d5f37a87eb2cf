"""Many single-seat games at once, as a Gymnasium vector environment."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ..rules import IllegalMove, Rules, Ruleset, SetupError
from .base import RENDER_MODES
from .opponents import Opponents
from .shards import Shard, Shards, check_sizes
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
        check_sizes(num_envs, processes, "num_envs")
        mode = autoreset_mode.value if isinstance(autoreset_mode, AutoresetMode) else autoreset_mode
        if mode not in ("NextStep", "SameStep", "Disabled"):
            raise SetupError(f"autoreset_mode is 'NextStep', 'SameStep' or 'Disabled', not {mode!r}")
        settings = {"ruleset": ruleset, **settings}
        model = SingleSeatEnv(**settings)
        if model.format.flat:
            raise SetupError("vector_env has no flat form; read the key 'observation'")
        self.rules, self.layout, self.vocabulary = model.rules, model.layout, model.vocabulary
        self.num_envs, self.render_mode, self._strict = num_envs, model.render_mode, model.illegal == "raise"
        self.autoreset_mode = AutoresetMode(mode)
        self.metadata = {"autoreset_mode": self.autoreset_mode, "render_modes": RENDER_MODES}
        self.single_observation_space, self.single_action_space = model.observation_space, model.action_space
        self.observation_space = batch_space(model.observation_space, num_envs)
        self.action_space = batch_space(model.action_space, num_envs)

        sample = model.observe()
        self._keys = list(sample)
        self._same_step, self._running = mode == "SameStep", False
        samples = sample | {key: np.zeros((), dtype) for key, dtype in _RESULTS.items()}
        self._shards = Shards(num_envs, processes, context, samples, Shard, settings, self._same_step)
        self._arrays = self._shards.arrays

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Any = None
    ) -> tuple[Arrays, dict[str, Any]]:
        """Game `i` gets `seed + i`, or its entry in a list. The options too may be a list, a game each.

        The option `reset_mask` resets only some games.
        """
        rows = range(self.num_envs)
        seeds = seed if isinstance(seed, Sequence) else [None if seed is None else seed + row for row in rows]
        listed = isinstance(options, (list, tuple))
        each = cast(Sequence[Any], options if listed else [options] * len(rows))
        for name, given in (("seeds", seeds), ("sets of options", each)):
            if len(given) != len(rows):
                raise SetupError(f"there are {len(given)} {name} for {len(rows)} games")
        wanted = None if listed or not options else options.get("reset_mask")
        chosen = list(rows) if wanted is None else np.flatnonzero(wanted).tolist()
        self._all("reset", {row: (seeds[row], each[row]) for row in chosen})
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
        return tuple(self.call_rows(range(self.num_envs), name, *args, **kwargs))

    def call_rows(self, rows: Sequence[int], name: str, /, *args: Any, **kwargs: Any) -> list[Any]:
        """`call` for the games of these rows alone."""
        rows = [range(self.num_envs)[row] for row in rows]
        results: dict[int, Any] = {}
        for found in self._all("call", set(rows), name, args, kwargs):
            results |= found
        return [results[row] for row in rows]

    def state(self) -> NDArray[np.float32]:
        return np.stack(self.call("state"))

    def render(self) -> Any:
        return self.call("render")

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_shards"):
            self._shards.close()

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
        return self._shards.call(method, *args)
