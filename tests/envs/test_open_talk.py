"""Open talk through each kind of environment."""

from importlib.util import find_spec
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test

from mafiazoo.agents import make_agent
from mafiazoo.envs import batch_env, draw_game, env, parallel_env, single_seat_env
from mafiazoo.rules import Game, load_rules
from mafiazoo.rules.checks import random_play
from support.tokens import pick, play_aec, play_parallel, play_single, token
from support.tournaments import untrained_policy

OPEN = {"talk": "open", "speeches": 2, "players": 5}


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_libraries_checkers_pass():
    api_test(env("mini", talk="open"), 100)
    parallel_api_test(parallel_env("mini", talk="open"), 100)


@pytest.mark.parametrize(("make", "play"), [(env, play_aec), (parallel_env, play_parallel)])
def test_all_seats_bid_and_the_game_ends(make, play):
    table = make("finnish", version=1, events=4, **OPEN)
    table.reset(seed=1)
    play(table, 1)
    assert table.game.outcome and {"bid", "say"} <= {move.verb for _, move in table.game.history}


def test_a_bid_is_one_step_whatever_it_is():
    table = env("plain", first="day", **OPEN)
    table.reset(seed=1)
    order = []
    for word in "pass", "low", "pass", "high", "low":
        order.append(table.agent_selection)
        table.step(token(table, word))
    assert order == table.possible_agents and table.agent_selection == "player_3"


@pytest.mark.parametrize("opponents", ["heuristic", "policy:default", *["cheap"] * bool(find_spec("numba"))])
def test_opponents_that_know_only_strict_turns_take_the_floor(opponents):
    table = single_seat_env("finnish", opponents=opponents, talk="open")
    table.reset(seed=1)
    play_single(table, 1)
    game = table.unwrapped.game
    assert game.outcome and len({event.actor for event in game.events if event.kind == "speech"}) > 2


def test_a_policy_that_was_made_for_open_talk_bids_by_its_network(tmp_path):
    untrained_policy(load_rules("plain", **OPEN)).save(tmp_path / "open.npz")
    game = Game("plain", 1, first="day", **OPEN)
    bids = {str(make_agent(f"policy:{tmp_path / 'open.npz'}", seed).act(game.view(0))) for seed in range(30)}
    assert bids == {"bid low", "bid high", "pass"}
    table = single_seat_env("plain", opponents=f"policy:{tmp_path / 'open.npz'}", **OPEN)
    table.reset(seed=1)
    assert play_single(table, 1) and table.unwrapped.game.outcome


def test_the_batch_falls_back_and_says_why():
    with pytest.warns(UserWarning, match="talk=open is not compiled"):
        games = batch_env("finnish", 2, engine="compiled", **OPEN)
    step, rng, ended = games.reset(seed=0), np.random.default_rng(0), False
    while not ended:
        step = games.step(pick({"action_mask": step.action_mask}, rng))
        ended = step.terminated.any()
    assert games.engine == "python"


@pytest.mark.parametrize(
    ("ruleset", "options"), [("finnish", OPEN), ("werewolf", {"talk": "open", "players": 6})]
)
def test_a_drawn_game_gives_the_same_view(ruleset, options):
    game, rng, views = Game(ruleset, 2, **options), Random(2), []
    for seat, _ in random_play(game, rng):
        views += [game.view(seat), game.view(rng.choice(game.rules.seats))]
    assert any(move.verb == "bid" for _, move in game.history)
    for view in rng.sample(views, 8):
        assert draw_game(view, rng).view(view.seat) == view
