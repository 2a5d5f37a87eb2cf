import copy
import pickle
from collections import Counter
from functools import partial

import pytest

from mafiazoo.envs import env, parallel_env, single_seat_env
from mafiazoo.envs.shaping import material
from mafiazoo.rules import BUILT_IN, Game
from support.tokens import play_aec, play_parallel, play_single

KINDS = {
    "aec": (env, play_aec),
    "parallel": (parallel_env, play_parallel),
    "single": (
        partial(single_seat_env, opponents="heuristic,bayes,policy:default,random", role="mafia"),
        play_single,
    ),
}


def copies(table):
    return [table.clone(), copy.deepcopy(table), pickle.loads(pickle.dumps(table))]


@pytest.mark.parametrize("kind", KINDS)
def test_a_copy_made_in_mid_move_plays_on_alike_and_deals_the_same_next_game(kind):
    make, play = KINDS[kind]
    table = make("finnish", players=5, shaping=0.5)
    table.reset(seed=1)
    play(table, 0, steps=7 if kind == "aec" else 3)
    table.state()
    results = []
    for twin in [*copies(table), table]:
        seen = play(twin, 1, steps=60), twin.state().tobytes()
        twin.reset()
        results.append((seen, twin.game.seed))
    assert results[0][0][0] and all(result == results[0] for result in results)


@pytest.mark.parametrize("ruleset", BUILT_IN[1:])
def test_every_ruleset_can_be_pickled_in_mid_game(ruleset):
    table = env(ruleset)
    table.reset(seed=0)
    play_aec(table, 0, steps=5)
    assert play_aec(pickle.loads(pickle.dumps(table)), 1, steps=40) == play_aec(table, 1, steps=40)


def test_material_counts_only_what_the_seat_knows():
    game = Game("finnish", 0, deal=["mafia", "mafia", "angel", "sheriff", *["villager"] * 3], rounds=0)
    moves = ["kill 6", "save 3", "check 0", "kill 6", "nominate 1 4", "nominate 0 4", "nominate 0 4"]
    moves += ["nominate 0 4", "nominate 0 1", "nominate 0 4", "pass", "pass", "vote 4", *["vote 0"] * 5]
    for move in moves:
        game.pass_idle()
        game.submit(game.waiting[0], move)
    # Seat 6 was killed, so all know it for town. Only its partner and the Sheriff know what seat 0 was.
    assert [7 * material(game.view(seat)) for seat in (1, 3, 4)] == [0, 0, -1]


@pytest.mark.parametrize("shaping", [0.7, lambda view: len(view.events) / 100])
def test_shaping_pays_early_and_adds_up_to_the_result(shaping):
    aec, parallel = env("finnish", shaping=shaping), parallel_env("finnish", shaping=shaping)
    single = single_seat_env("finnish", opponents="random", shaping=shaping, role="mafia")
    for table in (aec, parallel, single):
        table.reset(seed=2)
    for table, paid in (
        (aec, [(agent, reward) for agent, _, reward in play_aec(aec, 0)]),
        (parallel, [pair for _, rewards in play_parallel(parallel, 0) for pair in rewards.items()]),
        (single, [(f"player_{single.seat}", reward) for _, reward in play_single(single, 0)]),
    ):
        totals = Counter()
        for agent, reward in paid:
            totals[agent] += reward
        assert any(reward for _, reward in paid[: -len(totals)])
        assert totals == pytest.approx({agent: table.game.outcome.reward(int(agent[-1])) for agent in totals})


def test_twin_games_pay_a_villager_alike():
    seen = []
    for first, second in (("mafia", "villager"), ("villager", "mafia")):
        game = Game("plain", 0, deal=[first, second, "mafia", *["villager"] * 4], first="day", rounds=0)
        table = parallel_env(game.rules, shaping=1)
        table.reset(options={"game": game})
        observations, rewards, *_ = table.step(dict.fromkeys(table.agents, 0) | {"player_0": 1})
        seen.append(
            (observations["player_6"]["observation"].tobytes(), rewards["player_6"], rewards["player_2"])
        )
    assert seen[0][:2] == seen[1][:2]
    assert seen[0][2] < 0 < seen[1][2]
