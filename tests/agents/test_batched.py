"""A user's own network in a seat."""

import pickle

import numpy as np
import pytest

from mafiazoo.agents import Agent, agent_seed, make_agent
from mafiazoo.agents.batched import seat_network
from mafiazoo.envs import batch_env, single_seat_env, vector_env
from mafiazoo.envs.encoding.layout import Layout
from mafiazoo.evals.play.match import Match
from mafiazoo.rules import Game, SetupError, load_rules

RULES = load_rules("plain", players=5, first="day", rounds=0, max_days=1)
TOKENS = len(Layout.of(RULES).index["token"])


def prefer_token_one(observations):
    rows = observations["events"] if isinstance(observations, dict) else observations
    return np.tile(np.eye(TOKENS)[1] * 50, (len(rows), 1))


NEIGHBOUR = seat_network(prefer_token_one, rotate=True)


def votes(game):
    return {event.actor: event.targets[0] for event in game.events if event.kind == "ballot"}


@pytest.mark.parametrize(
    "make",
    [
        NEIGHBOUR,
        pickle.loads(pickle.dumps(NEIGHBOUR)),
        seat_network(prefer_token_one, version=0, rotate=True, dtype="uint8", events=3, greedy=True),
        lambda seed: make_agent(f"python:{__name__}:NEIGHBOUR", seed),
    ],
)
def test_a_rotated_network_votes_for_its_neighbour_at_any_table(make):
    game = Game(RULES, 0)
    Match(game, {seat: make(agent_seed(0, seat)) for seat in RULES.seats}).play()
    assert votes(game) == {seat: (seat + 1) % 5 for seat in RULES.seats}
    games = batch_env(RULES, 2, opponents=make, learners=[0])
    games.reset(seed=0)
    games.step([1, 1])
    assert votes(games.finished_game(1)) == votes(game)


@pytest.mark.parametrize("make", [single_seat_env, vector_env, batch_env])
@pytest.mark.parametrize("rotate", [False, True])
def test_a_batched_opponent_without_a_format_sees_and_acts_as_the_learner_does(make, rotate):
    own_seats = []

    class SecondSeat:
        def choose(self, rules, observations, masks, lots):
            assert observations.shape[1] == Layout.of(rules, 1).size and observations.dtype == np.uint8
            own_seats.extend(observations[:, :5].argmax(1))
            assert not masks[np.arange(len(masks)), observations[:, :5].argmax(1)].any()
            return masks.argmax(1)

    class Opponent(Agent):
        batched = SecondSeat()

    make(RULES, opponents=Opponent, rotate=rotate, version=1, dtype="uint8").reset(seed=0)
    assert (set(own_seats) == {0}) == rotate


def test_a_policy_plays_the_same_game_whatever_the_learners_format():
    seen = []
    for form in ({}, {"rotate": True, "version": 1, "dtype": "uint8", "events": 4}):
        table = single_seat_env("finnish", opponents="policy:default", seat=6, **form)
        table.reset(seed=2)
        seen.append(table.game.history)
    assert seen[0] == seen[1]


def test_a_network_that_does_not_fit_is_a_clear_error():
    with pytest.raises(SetupError, match="function"):
        seat_network("net.pt")
    with pytest.raises(SetupError, match=r"logits of shape \(1, 3\)"):
        seat_network(lambda rows: rows[:, :3]).act(Game(RULES, 0).view(0))
    with pytest.raises(SetupError, match="gave a tuple"):
        seat_network(lambda rows: (rows[:, :TOKENS], rows[:, 0])).act(Game(RULES, 0).view(0))
    with pytest.raises(SetupError, match="NaN"):
        seat_network(lambda rows: np.full((len(rows), TOKENS), np.nan)).act(Game(RULES, 0).view(0))


@pytest.mark.full
def test_a_torch_module_is_seated_as_it_is():
    import torch

    network = torch.nn.Linear(Layout.of(RULES, 1).size, TOKENS)
    with torch.no_grad():
        network.bias[3] = 50
    assert str(seat_network(network).act(Game(RULES, 0).view(0))) == "vote 3"
    wrapped = seat_network(lambda rows: network(torch.as_tensor(rows)))
    assert str(wrapped.act(Game(RULES, 0).view(0))) == "vote 3"
    normed = torch.nn.Sequential(network, torch.nn.BatchNorm1d(TOKENS), torch.nn.Dropout(1).eval())
    assert str(seat_network(normed).act(Game(RULES, 0).view(0))) == "vote 3"
    assert [part.training for part in normed] == [True, True, False] and not normed[1].running_mean.any()
    with pytest.raises(SetupError, match="gave a tuple"):
        seat_network(torch.nn.GRU(network.in_features, TOKENS)).act(Game(RULES, 0).view(0))
