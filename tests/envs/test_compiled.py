"""The compiled engine against the Python one: the same seeds and tokens must give the same steps."""

import copy
import pickle
import warnings

import numpy as np
import pytest

from mafiazoo.agents import agent_seed, make_agent
from mafiazoo.envs import batch_env
from mafiazoo.evals.play.match import Match
from mafiazoo.evals.records import Header, Recorder, read_record, verify
from mafiazoo.rules import Game, IllegalMove, SetupError

pytestmark = pytest.mark.full  # compiling takes half a minute
TABLES = [
    ("finnish", {}),
    ("finnish", {"players": 5, "rounds": 1, "angel_self_save": True, "version": 0}),
    ("finnish", {"players": 11, "mafia": 4, "rounds": 0, "mafia_chat": True, "dtype": "uint8"}),
    ("finnish", {"players": 20, "rounds": 1, "max_days": 1}),
    ("finnish", {"cast": "mafia,mafia,angel,angel,sheriff,sheriff,villager", "rounds": 0, "rotate": True}),
    ("finnish", {"notes": False}),
    ("plain", {}),
    ("plain", {"players": 3, "first": "day", "rounds": 5}),
    ("plain", {"doctor": True, "vote": "majority", "reveal": True, "max_days": 3}),
    ("plain", {"players": 30, "mafia": 9, "rounds": 0, "first": "day", "doctor": True}),
    ("mini", {}),
    ("mini", {"cast": "mafia,detective,detective"}),
    ("mini", {"cast": "mafia,villager,villager"}),
]


def compare(ruleset, settings, games, steps, seed):
    """Returns how many games ended."""
    pair = [
        batch_env(ruleset, games, engine=engine, events=12, **settings) for engine in ("python", "compiled")
    ]
    python, compiled = pair
    assert compiled.engine == "compiled"
    (expected, found), ended = [games.reset(seed=seed) for games in pair], 0
    for number in range(steps):
        if not np.array_equal(expected.observation, found.observation):
            named = zip(
                *(python.features(step.observation).items() for step in (expected, found)), strict=True
            )
            assert not [name for (name, one), (_, other) in named if not np.array_equal(one, other)], number
        for name, one, other in zip(expected._fields, expected, found, strict=True):
            assert one.dtype == other.dtype and np.array_equal(one, other), (name, number)
        for name in ("state", "roles", "sides", "learners", "seeds") if number % 7 == 0 else ():
            assert np.array_equal(*(getattr(games, name)() for games in pair)), (name, number)
        actions = python.random_actions()
        assert np.array_equal(actions, compiled.random_actions())
        expected, found = (games.step(actions) for games in pair)
        ended += (expected.terminated | expected.truncated).sum()
    assert python.information_state(0) == compiled.information_state(0)
    for name in ("game", "finished_game"):
        one, other = (getattr(games, name)(0) for games in pair)
        assert (one and one.events) == (other and other.events)
    return ended


@pytest.mark.parametrize(("ruleset", "settings"), TABLES)
def test_both_engines_play_the_same_games(ruleset, settings):
    seed = 0 if settings else 2**63 - 3
    assert compare(ruleset, settings, games=3, steps=330, seed=seed)


@pytest.mark.parametrize("learners", [1, 3, "mafia", "sheriff", [0, 6]])
def test_games_with_the_bot_seat_the_same_learners_and_are_records(learners, tmp_path):
    settings = {"opponents": "cheap", "learners": learners}
    games, python = (batch_env("finnish", 12, engine=engine, **settings) for engine in ("compiled", "python"))
    step, _ = games.reset(seed=0), python.reset(seed=0)
    assert np.array_equal(games.learners(), python.learners())
    while not step.terminated[3]:
        assert games.learners()[np.arange(12), step.seat].all()
        step = games.step(games.random_actions())
    game = games.finished_game(3)
    assert game.seed == 3 and step.rewards[3].tolist() == [game.outcome.reward(seat) for seat in range(7)]
    Recorder(Header.of(game, ["cheap"] * 7), tmp_path / "game.jsonl").follow(game)
    assert verify(read_record(tmp_path / "game.jsonl")).outcome == game.outcome


def test_a_learner_who_is_never_asked_gets_one_step_and_its_result():
    games = batch_env("mini", 200, opponents="cheap", engine="compiled")
    killed = games.reset(seed=0).action_mask.sum(1) == 1
    step = games.step(games.random_actions())
    assert 30 < killed.sum() < 70 and np.array_equal(step.terminated, killed)


def test_the_games_do_not_depend_on_threads_or_observations_and_can_be_copied():
    def play(games):
        return [games.step(games.random_actions())[1:] for _ in range(200)]

    forms = ({"threads": 1}, {"threads": 3}, {"observations": False})
    batches = [batch_env("finnish", 10, engine="compiled", **form) for form in forms]
    for games in batches:
        games.reset(seed=1)
    batches += [copy.deepcopy(batches[1]), pickle.loads(pickle.dumps(batches[1]))]
    first, *others = map(play, batches)
    for other in others:
        np.testing.assert_equal(other, first)
    for games in batches:
        games.close()


@pytest.mark.parametrize("action", [-1, 7, 25, 64, 2**40])
def test_an_illegal_action_moves_no_game(action):
    games = batch_env("finnish", 2, engine="compiled")
    legal, before = games.reset(seed=0).action_mask.argmax(1), games.information_state(0)
    with pytest.raises(IllegalMove, match="game 1"):
        games.step([legal[0], action])
    assert games.information_state(0) == before


@pytest.mark.parametrize(
    ("ruleset", "settings", "reason"),
    [
        ("godfather", {}, "not godfather"),
        ("mini", {"speakers": "seats"}, "option speakers=seats"),
        ("finnish", {"opponents": "bayes"}, "not bayes"),
        ("plain", {"vote": "majority", "max_days": 1000, "rounds": 20}, "at most"),
    ],
)
def test_what_is_not_compiled_falls_back_and_says_so(ruleset, settings, reason):
    with pytest.warns(UserWarning, match=reason):
        games = batch_env(ruleset, 1, engine="compiled", **settings)
    with warnings.catch_warnings(action="error"):
        assert batch_env(ruleset, 1, **settings).fallback == games.fallback
    assert games.engine == "python" and reason in repr(games)
    assert games.reset(seed=0).action_mask.any()


def test_without_numba_the_python_engine_plays(monkeypatch):
    monkeypatch.setattr("mafiazoo.envs.compiled.coverage.find_spec", lambda _: None)
    games = batch_env("mini", 1)
    assert games.engine == "python" and "mafiazoo[fast]" in games.fallback


def test_the_cheap_sheriff_speaks_up_and_its_town_beats_random_liars():
    deal = ["sheriff", "villager", "angel", "mafia", "villager", "mafia", "villager"]
    game = Game("finnish", 0, deal=deal)
    for seat, move in ((0, "check 3"), (2, "save 1"), (3, "kill 6"), (5, "kill 6")):
        game.submit(seat, move)
        game.pass_idle()
    for seat in game.waiting:
        game.submit(seat, "pass")
    assert str(make_agent("cheap").act(game.view(0))) == "claim sheriff; report 3 mafia"
    games = batch_env("finnish", 400, opponents="cheap", learners="mafia")
    games.reset(seed=0)
    rewards = []
    for _ in range(100):
        mafia, step = games.learners().argmax(1), games.step(games.random_actions())
        rewards += step.rewards[np.arange(400), mafia][step.terminated].tolist()
    assert np.mean(np.array(rewards) > 0) < 0.4  # among random players the Mafia win four games in five


def test_the_cheap_bot_says_which_games_it_plays():
    game = Game("godfather", 0)
    with pytest.raises(SetupError, match="only finnish, plain, mini"):
        Match(game, {seat: make_agent("cheap", agent_seed(0, seat)) for seat in game.rules.seats}).play()
