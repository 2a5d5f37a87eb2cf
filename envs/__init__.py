"""PettingZoo and Gymnasium environments for every ruleset."""

import pettingzoo

from ..rules import BUILT_IN
from .aec import MafiaEnv

env = MafiaEnv

for _ruleset in BUILT_IN:
    pettingzoo.register("aec", f"mafiazoo/{_ruleset}-v0", entry_point=env, kwargs={"ruleset": _ruleset})

__all__ = ["MafiaEnv", "env"]
