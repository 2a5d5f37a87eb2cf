import copy
import pickle
import sys

import numpy as np
import pytest

from mafiazoo.agents import agent_seed, make_agent
from mafiazoo.envs import batch_env, env
from mafiazoo.evals.play.match import Match
from mafiazoo.evals.records import Header, Recorder, read_record, verify
from mafiazoo.rules import BUILT_IN, Game, IllegalMove, SetupError


def python_env(*args, **settings):
    return batch_env(*args, engine="python", **settings)


def play(games, steps):
    return [[array.tobytes() for array in games.step(games.random_actions())] for _ in range(steps)]


def first_results(games, choose, seed=0):
    """The rewards of each row's first game."""
    step, results = games.reset(seed=seed), {}
    while len(results) < games.num_games:
        step = games.step(choose(step))
        for row in np.flatnonzero(step.terminated | step.truncated):
            results.setdefault(row, (step.rewards[row], games.finished_game(row)))
    return [results[row] for row in range(games.num_games)]


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_a_row_is_the_aec_environment_without_decoys(ruleset):
    form = {"version": 1, "rotate": True, "events": 6, "max_days": 1}
    games, table = python_env(ruleset, 1, **form), env(ruleset, decoys=False, **form)
    step = games.reset(seed=3)
    table.reset(seed=3)
    for number in range(150):
        seen = table.last()[0]
        assert table.agent_selection == f"player_{step.seat[0]}" and step.action_mask.sum() > 1
        assert seen in games.single_observation_space
        assert all(np.array_equal(seen[key], getattr(step, key)[0]) for key in seen)
        if number % 20 == 0:
            assert games.information_state(0) == table.information_state(table.agent_selection)
            assert np.array_equal(games.state()[0], table.state())
        actions = games.random_actions()
        step = games.step(actions)
        table.step(int(actions[0]))
        assert step.rewards[0].tolist() == list(table.rewards.values())
        if table.game.outcome:
            truncated = table.game.outcome.truncated
            assert (step.terminated[0], step.truncated[0]) == (not truncated, truncated)
            assert games.finished_game(0).events == table.game.events
            assert games.game(0).seed == games.seeds()[0] != 3
            break


@pytest.mark.parametrize(
    ("learners", "wanted"),
    [
        ("mafia", lambda game: [seat for seat in range(7) if game.sides[seat] == "mafia"]),
        ("Sheriff", lambda game: [game.roles.index("sheriff")]),
        ([5, 1], lambda game: [1, 5]),
    ],
)
def test_bots_play_all_seats_but_the_learners(learners, wanted):
    games = python_env("finnish", 3, opponents="random", learners=learners, rounds=1)
    step = games.reset(seed=0)
    for _ in range(25):
        for row in range(3):
            game = games.game(row)
            assert np.flatnonzero(games.learners()[row]).tolist() == wanted(game)
            assert step.seat[row] in wanted(game)
            assert [list(game.rules.role)[role] for role in games.roles()[row]] == game.roles
            assert [list(game.rules.side)[side] for side in games.sides()[row]] == game.sides
        step = games.step(games.random_actions())


def test_drawn_learners_sit_anywhere_and_those_never_asked_get_their_result():
    games = python_env("mini", 200, opponents="random", learners=1)
    step, learners = games.reset(seed=0), games.learners()
    assert (learners.sum(1) == 1).all() and (learners.sum(0) > 30).all()
    killed = step.action_mask.sum(1) == 1
    assert 30 < killed.sum() < 70  # one seat in four dies before it can move
    step = games.step(games.random_actions())
    assert np.array_equal(step.terminated, killed) and np.abs(step.rewards[killed]).min() == 1


def test_learners_who_follow_a_bots_advice_play_its_game():
    games = python_env("plain", 4, opponents="bayes", learners="town", doctor=True)
    for seed, (rewards, game) in enumerate(first_results(games, lambda _: games.advice("heuristic"))):
        specs = ["heuristic" if side == "town" else "bayes" for side in game.sides]
        agents = {seat: make_agent(spec, agent_seed(seed, seat)) for seat, spec in enumerate(specs)}
        match = Match(Game(games.rules, seed), agents)
        match.play()
        assert match.game.events == game.events
        assert rewards.tolist() == [game.outcome.reward(seat) for seat in range(7)]


def test_advice_ends_where_the_move_leaves_the_teachers():
    games = python_env("mini", 1)
    games.reset(seed=0)
    advised = games.advice("heuristic")[0]
    games.step(
        [next(token for verb in ("accuse", "defend") if (token := games.vocabulary.verb[verb]) != advised)]
    )
    assert games.advice("heuristic")[0] == -1


def test_any_game_is_a_record(tmp_path):
    games = python_env("finnish", 1)
    ((_, game),) = first_results(games, lambda _: games.random_actions())
    Recorder(Header.of(game, ["random"] * 7), tmp_path / "game.jsonl").follow(game)
    assert verify(read_record(tmp_path / "game.jsonl")).outcome == game.outcome


def test_the_games_do_not_depend_on_the_processes_and_can_be_copied():
    settings = {"opponents": {"random": 1, "heuristic": 1}, "learners": 2, "dtype": "uint8"}
    one = python_env("mini", 5, **settings)
    one.reset(seed=1)
    twins = [copy.deepcopy(one), pickle.loads(pickle.dumps(one))]
    with python_env("mini", 5, processes=2, **settings) as two:
        two.reset(seed=1)
        assert play(one, 20) == play(two, 20) == play(twins[0], 20) == play(twins[1], 20)
        assert two.game(4).events == one.game(4).events and np.array_equal(one.state(), two.state())
    with pytest.raises(IllegalMove, match="closed"):
        two.step([0] * 5)


def test_unseeded_batches_deal_their_own_games():
    games = python_env("mini", 2)
    games.reset()
    twin = copy.deepcopy(games)
    games.reset(), twin.reset()
    assert len({*games.seeds(), *twin.seeds()}) == 4


def test_a_refused_step_moves_no_game():
    games = python_env("finnish", 3)
    with pytest.raises(IllegalMove, match="call reset"):
        games.step([0, 0, 0])
    legal = games.reset(seed=0).action_mask.argmax(1)
    before = [games.information_state(row) for row in range(3)]
    for actions, cause in (([*legal[:2], 99], "game 2"), ([-1] * 3, "game 0"), (legal / 1, "3 whole")):
        with pytest.raises(IllegalMove, match=cause):
            games.step(actions)
    assert [games.information_state(row) for row in range(3)] == before


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"games": 0}, "games"),
        ({"engine": "jax"}, "engine"),
        ({"threads": 0}, "threads"),
        ({"version": 2}, "version"),
        ({"dtype": "int64"}, "dtype"),
        ({"events": -1}, "events"),
        ({"learners": 1}, "needs opponents"),
        ({"opponents": "random", "learners": "mafai"}, "did you mean 'mafia'"),
        ({"opponents": "random", "learners": 8}, "from 1 to 7"),
        ({"opponents": "random", "learners": [7]}, "from 0 to 6"),
        ({"opponents": "random", "learners": [True, False, True]}, "lists seats"),
        ({"plyers": 5}, "did you mean 'players'"),
    ],
)
def test_bad_settings(settings, cause):
    with pytest.raises(SetupError, match=cause):
        batch_env("finnish", **settings)


@pytest.mark.parametrize("seed", [-1, 2**63 - 1, 0.5, [1], "1"])
def test_bad_seeds(seed):
    with pytest.raises(SetupError, match="seed"):
        python_env("mini", 2).reset(seed=seed)


@pytest.mark.parametrize("engine", ["python", "compiled"])
@pytest.mark.parametrize("cast", ["villager,villager,villager", "mafia,mafia,villager"])
@pytest.mark.parametrize("ruleset", ["finnish", "plain", "mini"])
def test_an_impossible_cast_is_refused_by_either_engine(ruleset, cast, engine):
    with pytest.raises(SetupError, match="impossible"):
        batch_env(ruleset, 1, engine=engine, cast=cast)


def test_the_detective_of_mini_learns_every_mafia_member():
    games = batch_env("mini", 8, cast="mafia,mafia,detective,villager,villager,villager")
    assert "one Mafia member" in games.fallback
    games.reset(seed=0)
    assert games.features(games.state())["finding"].sum((1, 2)).tolist() == [2] * 8


def test_a_numba_that_cannot_be_imported_falls_back(monkeypatch, tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('it needs an older NumPy')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "numba", raising=False)
    games = batch_env("mini", 1)
    assert games.engine == "python" and "older NumPy" in games.fallback
