"""The libraries' own checks. Those that ignore masks get `illegal="forfeit"`."""

import subprocess
import sys
from functools import partial

import gymnasium
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test, state_test

from mafiazoo.envs import MafiaEnv, MafiaParallelEnv, MafiaVectorEnv, env, parallel_env
from mafiazoo.rules import BUILT_IN

# PettingZoo warns of any dictionary observation outside its own list of games.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)")
every_ruleset = pytest.mark.parametrize("ruleset", BUILT_IN)


def seeded(table):
    table.reset(seed=0)
    for seat, agent in enumerate(table.possible_agents):
        table.action_space(agent).seed(seat)
    return table


def pettingzoo_checks(ruleset, cycles, **options):
    strict, lenient = options, {"illegal": "forfeit", **options}
    api_test(seeded(env(ruleset, **strict)), cycles)
    parallel_api_test(seeded(parallel_env(ruleset, **strict)), cycles)
    seed_test(partial(env, ruleset, **strict), cycles)
    parallel_seed_test(partial(parallel_env, ruleset, **lenient), cycles // 4)
    state_test(seeded(env(ruleset, **lenient)), parallel_env(ruleset, **options), cycles)


@every_ruleset
def test_pettingzoo(ruleset):
    pettingzoo_checks(ruleset, 200 if ruleset in ("plain", "mini") else 4)


@pytest.mark.full
@every_ruleset
def test_pettingzoo_to_the_end_of_the_game(ruleset):
    pettingzoo_checks(ruleset, 1000, max_days=2)


def test_pettingzoo_with_every_setting():
    pettingzoo_checks("finnish", 100, rotate=True, shaping=0.5, decoys=False, players=5, rounds=1)


@every_ruleset
def test_gymnasium(ruleset):
    made = gymnasium.make(f"mafiazoo/{ruleset}-v0", illegal="forfeit", opponents="random", max_days=1)
    made.action_space.seed(0)
    check_env(made, skip_render_check=ruleset != "mini")


def test_registered_ids_take_options():
    assert type(pettingzoo.make("aec", "mafiazoo/notre-dame-v0")) is MafiaEnv
    table = pettingzoo.make("parallel", "mafiazoo/finnish-v0", players=9)
    assert (type(table), table.num_agents) == (MafiaParallelEnv, 9)
    games = gymnasium.make_vec("mafiazoo/mini-v0", 3, opponents="random")
    assert (type(games), games.num_envs) == (MafiaVectorEnv, 3)


def test_environments_and_policies_need_no_torch():
    code = (
        "import sys, mafiazoo.envs as e; e.single_seat_env(opponents='policy:default').reset(seed=0);"
        "assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
