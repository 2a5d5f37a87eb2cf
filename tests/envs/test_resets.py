"""Seeds and options reach every game that they are meant for, and no other."""

import copy
import pickle
from contextlib import closing

import pytest

from mafiazoo.envs import env, parallel_env, single_seat_env, vector_env
from mafiazoo.envs.rllib import RLlibEnv
from mafiazoo.rules import Game, SetupError

MAKERS = [env, parallel_env, single_seat_env]


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it)), lambda it: it.clone()]
)
def test_copies_deal_the_same_games_only_after_a_seed(make, duplicate):
    def next_seeds(table):
        copies = [duplicate(table) for _ in range(3)]
        for twin in copies:
            twin.reset()
        return {twin.game.seed for twin in copies}

    table = make("mini")
    assert len(next_seeds(table)) == 3
    table.reset(seed=1)
    assert len(next_seeds(table)) == 1


@pytest.mark.parametrize("make", MAKERS)
def test_a_seed_given_with_a_game_begins_the_series(make):
    given, plain = make("mini"), make("mini")
    given.reset(seed=5, options={"game": Game("mini", 99)})
    plain.reset(seed=5)
    assert given.game.seed == 99
    given.reset(), plain.reset()
    assert given.game.seed == plain.game.seed


def test_a_seed_given_with_a_game_seeds_the_learners_seat_and_the_opponents():
    def start(seed, **settings):
        table = single_seat_env("finnish", opponents="random", **settings)
        table.reset(seed=seed, options={"game": Game("finnish", 99)})
        return table.seat, tuple(table.game.history)

    assert start(1) == start(1) and len({start(seed)[0] for seed in range(8)}) > 1
    assert len({start(seed, seat=6)[1] for seed in range(4)}) == 4


@pytest.mark.parametrize("processes", [1, 2])
def test_a_vector_environment_passes_its_options_on(processes):
    def seeds():
        return [game.seed for game in games.call("game")]

    with closing(vector_env("mini", 3, opponents="random", processes=processes)) as games:
        games.reset(seed=0, options={"game": Game("mini", 99)})
        assert seeds() == [99] * 3
        games.reset(seed=0, options=[{"game": Game("mini", 7)}, None, {}])
        assert seeds() == [7, 1, 2]
        games.reset(options={"game": Game("mini", 8), "reset_mask": [False, False, True]})
        assert seeds() == [7, 1, 8]
        with pytest.raises(SetupError, match="2 sets of options for 3 games"):
            games.reset(options=[{}, {}])


def test_a_game_that_is_reset_by_a_call_is_no_longer_over():
    games = vector_env("mini", 1, opponents="random", autoreset_mode="Disabled")
    games.reset(seed=0)
    while not games.step(games.action_masks().argmax(1))[2][0]:
        pass
    games.call_rows([0], "reset", seed=1)
    games.step(games.action_masks().argmax(1))
    assert games.call("game")[0].seed == 1


def test_rllib_passes_its_options_on():
    table = RLlibEnv({"ruleset": "mini"})
    table.reset(options={"game": Game("mini", 99)})
    assert table.table.game.seed == 99


@pytest.mark.full
@pytest.mark.parametrize("processes", [1, 2])
def test_stable_baselines_acts_on_the_games_that_it_names(processes):
    from mafiazoo.agents.training.sb3 import SB3VecEnv

    with closing(SB3VecEnv("mini", 4, opponents="random", processes=processes)) as games:
        games.seed(0)
        games.set_options([{}, {"game": Game("mini", 99)}, {}, {}])
        games.reset()
        ((seen, _),) = games.env_method("reset", seed=50, indices=[3])
        assert games.has_attr("reset")
        assert [game.seed for game in games.get_attr("game")] == [0, 99, 2, 50]
        assert games.env_method("action_masks", indices=3)[0].tolist() == seen["action_mask"].tolist()
        games.set_attr("shaping", 0.5, indices=[2, 0])
        assert games.get_attr("shaping") == [0.5, 0, 0.5, 0] and games.get_attr("shaping", [1, 2]) == [0, 0.5]
