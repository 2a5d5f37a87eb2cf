import copy
import multiprocessing
import os
import pickle
from contextlib import closing

import numpy as np
import pytest
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from mafiazoo.agents import Agent
from mafiazoo.envs import single_seat_env, vector_env
from mafiazoo.envs.shards import WorkerError
from mafiazoo.rules import IllegalMove, SetupError
from support.tokens import frozen, pick


def play(games, observations, steps):
    rng, seen = np.random.default_rng(0), []
    for _ in range(steps):
        observations, *results, infos = games.step(pick(observations, rng))
        seen.append((frozen(observations), [result.tolist() for result in results], sorted(infos)))
    return seen


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_each_row_is_a_single_seat_environment(mode):
    games, rng = vector_env("mini", 3, opponents="random", autoreset_mode=mode), np.random.default_rng(0)
    singles = [single_seat_env("mini", opponents="random") for _ in range(3)]
    observations, _ = games.reset(seed=10)
    expected = [single.reset(seed=10 + row)[0] for row, single in enumerate(singles)]
    ended, endings = [False] * 3, 0
    for _ in range(30):
        assert observations in games.observation_space
        assert np.array_equal(games.action_masks(), observations["action_mask"] == 1)
        for row in range(3):
            assert frozen({key: rows[row] for key, rows in observations.items()}) == frozen(expected[row])
        actions = pick(observations, rng)
        observations, rewards, terminated, _, infos = games.step(actions)
        for row, single in enumerate(singles):
            result = (single.reset()[0], 0, False) if ended[row] else single.step(actions[row])
            expected[row], reward, ended[row] = result[:3]
            assert (rewards[row], terminated[row]) == (reward, ended[row])
            endings += ended[row]
            if ended[row] and mode == "SameStep":
                assert frozen(infos["final_obs"][row]) == frozen(expected[row])
                assert infos["final_info"]["won"][row] == (reward > 0)
                expected[row], ended[row] = single.reset()[0], False
    assert endings > 5


@pytest.mark.parametrize("context", [None, "spawn"])
def test_the_games_do_not_depend_on_the_processes(context):
    seen = []
    for processes in (1, 2):
        with closing(vector_env("mini", 5, processes=processes, context=context, truth=True)) as games:
            seen.append(
                (play(games, games.reset(seed=0)[0], 15), games.state().tobytes(), games.call("seat"))
            )
    assert seen[0] == seen[1]
    with pytest.raises(SetupError, match="closed"):
        games.reset()


def test_a_policy_is_asked_once_for_all_games():
    class FirstLegal:
        sizes = []  # noqa: RUF012

        def choose(self, rules, observations, masks, lots):
            self.sizes.append(len(observations))
            return masks.argmax(1)

    class Opponent(Agent):
        batched = FirstLegal()

    vector_env("finnish", 16, opponents=Opponent, role="villager").reset(seed=0)
    # Night 1: the Angel, the Sheriff and one of the Mafia in each game, then the other.
    assert FirstLegal.sizes[:2] == [3 * 16, 16]


def test_a_refused_step_moves_no_game():
    games = vector_env("finnish", 3, opponents="random", role="mafia")
    with pytest.raises(IllegalMove, match="call reset"):
        games.step([0, 0, 0])
    observations, _ = games.reset(seed=0)
    legal, before = observations["action_mask"].argmax(1), games.call("view")
    for actions, cause in (
        ([*legal[:2], 99], "mask of game 2"),
        (legal[:2], "3 whole"),
        (legal / 1, "3 whole"),
    ):
        with pytest.raises(IllegalMove, match=cause):
            games.step(actions)
    assert games.call("view") == before


def test_copies_wrappers_and_partial_resets():
    games = vector_env("mini", 4, opponents="random")
    observations, _ = games.reset(seed=0)
    twins = [copy.deepcopy(games), pickle.loads(pickle.dumps(games)), games]
    first, *others = (play(twin, observations, 12) for twin in twins)
    assert others == [first, first]
    seeds = [game.seed for game in games.call("game")]
    games.reset(seed=[9] * 4, options={"reset_mask": np.array([False, True, False, False])})
    assert [game.seed for game in games.call("game")] == [seeds[0], 9, *seeds[2:]]
    recorded = RecordEpisodeStatistics(games)
    play(recorded, recorded.reset(seed=0)[0], 20)
    assert set(recorded.return_queue) == {-1, 1}


def test_without_autoreset_an_ended_game_waits_for_its_reset():
    games, rng = vector_env("mini", 2, autoreset_mode="Disabled"), np.random.default_rng(0)
    observations, ended = games.reset(seed=0)[0], np.zeros(2, bool)
    while not ended.any():
        observations, _, ended, *_ = games.step(pick(observations, rng))
    with pytest.raises(IllegalMove, match="reset_mask"):
        games.step(pick(observations, rng))
    assert play(games, games.reset(options={"reset_mask": ended})[0], 1)


class FailsInAWorker(Agent):
    def act(self, view):
        if os.getpid() != int(os.environ["LEARNER_PID"]):
            raise KeyError("a bug in the opponent")
        return view.legal_moves[0]


def test_a_workers_error_or_death_is_raised_and_nothing_hangs(monkeypatch):
    monkeypatch.setenv("LEARNER_PID", str(os.getpid()))
    others = set(multiprocessing.active_children())
    with closing(vector_env("finnish", 2, processes=2, opponents=FailsInAWorker)) as games:
        with pytest.raises(KeyError, match="a bug in the opponent"):
            games.reset(seed=0)
        games.set_opponents("random")
        games.reset(seed=0)
        (worker,) = set(multiprocessing.active_children()) - others
        worker.kill()
        with pytest.raises(WorkerError, match="stopped"):
            games.reset(seed=0)


@pytest.mark.parametrize(
    "settings", [{"num_envs": 0}, {"num_envs": 2.5}, {"processes": 65}, {"autoreset_mode": "x"}]
)
def test_bad_settings(settings):
    with pytest.raises(SetupError, match=next(iter(settings))):
        vector_env(**settings)
