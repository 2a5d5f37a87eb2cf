"""PettingZoo, Gymnasium and batch environments for every ruleset."""

from itertools import product

import gymnasium
import pettingzoo

from ..rules import BUILT_IN
from ..rules.compat import keep_old_names
from .aec import MafiaEnv
from .batch import BatchEnv, BatchStep
from .encoding.layout import VERSIONS
from .parallel import MafiaParallelEnv
from .search import draw_game
from .single import SingleSeatEnv
from .vector import MafiaVectorEnv

env = MafiaEnv
batch_env = BatchEnv
parallel_env = MafiaParallelEnv
single_seat_env = SingleSeatEnv
vector_env = MafiaVectorEnv

for _ruleset, _version in product(BUILT_IN, VERSIONS):
    _id, _kwargs = f"mafiazoo/{_ruleset}-v{_version}", {"ruleset": _ruleset, "version": _version}
    pettingzoo.register("aec", _id, entry_point=env, kwargs=_kwargs)
    pettingzoo.register("parallel", _id, entry_point=parallel_env, kwargs=_kwargs)
    gymnasium.register(
        _id,
        entry_point=f"{__name__}:single_seat_env",
        vector_entry_point=f"{__name__}:vector_env",
        kwargs=_kwargs,
        # The environment checks order itself, and each wrapper costs more than a step.
        order_enforce=False,
        disable_env_checker=True,
    )

__all__ = [
    "BatchEnv", "BatchStep", "MafiaEnv", "MafiaParallelEnv", "MafiaVectorEnv", "SingleSeatEnv",
    "batch_env", "draw_game", "env", "parallel_env", "single_seat_env", "vector_env",
]  # fmt: skip

keep_old_names(__name__)
