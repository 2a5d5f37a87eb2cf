"""PettingZoo and Gymnasium environments for every ruleset."""

import gymnasium
import pettingzoo

from ..rules import BUILT_IN
from ..rules.compat import keep_old_names
from .aec import MafiaEnv
from .parallel import MafiaParallelEnv
from .search import draw_game
from .single import SingleSeatEnv
from .vector import MafiaVectorEnv

env = MafiaEnv
parallel_env = MafiaParallelEnv
single_seat_env = SingleSeatEnv
vector_env = MafiaVectorEnv

for _ruleset in BUILT_IN:
    _id, _kwargs = f"mafiazoo/{_ruleset}-v0", {"ruleset": _ruleset}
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
    "MafiaEnv", "MafiaParallelEnv", "MafiaVectorEnv", "SingleSeatEnv",
    "draw_game", "env", "parallel_env", "single_seat_env", "vector_env",
]  # fmt: skip

keep_old_names(__name__)
