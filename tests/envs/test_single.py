from collections import Counter

import numpy as np
import pytest

from mafiazoo.agents import Agent, agent_seed, make_agent
from mafiazoo.envs import single_seat_env
from mafiazoo.evals.play.match import Match
from mafiazoo.rules import BUILT_IN, Game, IllegalMove, MafiazooError
from support.tokens import play_single, token


@pytest.mark.parametrize("opponents", ["heuristic", "bayes", "policy:default"])
def test_opponents_play_as_they_do_in_a_match(opponents):
    table, over = single_seat_env("finnish", opponents=opponents, role="mafia", rounds=1), False
    table.reset(seed=4)
    specs = {seat: "random" if seat == table.seat else opponents for seat in range(7)}
    agents = {seat: make_agent(spec, agent_seed(4, seat)) for seat, spec in specs.items()}
    while not over:
        _, reward, over, _, info = table.step_text(agents[table.seat].act(table.view()))
    game = Match(Game("finnish", 4, rounds=1), agents).play()
    assert table.game.log == game.log
    assert (reward, info["won"]) == (game.outcome.reward(table.seat), reward > 0)


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_a_game_of_every_ruleset_ends(ruleset):
    table = single_seat_env(ruleset, opponents="random", max_days=2, truth=True, rotate=True)
    observation, _ = table.reset(seed=0)
    assert observation in table.observation_space
    assert np.array_equal(table.action_masks(), observation["action_mask"] == 1)
    *early, last = [reward for _, reward in play_single(table, 0)]
    assert not any(early) and last == table.game.outcome.reward(table.seat)


def test_seats_and_roles_are_drawn_or_fixed():
    def drawn(**settings):
        table, found = single_seat_env("mini", opponents="random", **settings), Counter()
        for seed in range(60):
            table.reset(seed=seed)
            found.update([table.seat, table.view().role])
        return found

    assert drawn().keys() == {0, 1, 2, 3, "mafia", "detective", "villager"}
    assert drawn(role=["Mafia", "detective"]).keys() == {0, 1, 2, 3, "mafia", "detective"}
    assert drawn(role="mafia", seat=2) == {2: 60, "mafia": 60}


def test_a_learner_who_is_never_asked_has_one_step():
    table = single_seat_env("mini", role="villager")
    seed = next(seed for seed in range(50) if table.reset(seed=seed) and not table.view().alive)
    observation, _ = table.reset(seed=seed)
    assert np.flatnonzero(observation["action_mask"]).tolist() == [token(table, "pass")]
    _, reward, terminated, *_ = table.step(token(table, "pass"))
    assert terminated and reward == table.game.outcome.reward(table.seat)
    with pytest.raises(IllegalMove, match="call reset"):
        table.step(0)


def test_the_truth_has_roles_sides_and_suspicion():
    table = single_seat_env("mini", role="mafia", truth=True, rotate=True)
    table.reset(seed=0)
    while table.view().decision.topic == "speech":
        truth = table.step_text("pass")[0]["truth"]
    # Columns: mafia, detective, villager; town, mafia; suspicion. The Detective is one of two who suspect.
    assert truth[:, :5].sum(0).tolist() == [1, 1, 2, 3, 1]
    assert truth[0, :5].tolist() == [1, 0, 0, 0, 1] and truth[0, 5] >= 0.5


class Stubborn(Agent):
    def act(self, view):
        return "vote 99"


def test_a_pool_is_drawn_by_weight_and_faults_are_counted():
    table, faults = (
        single_seat_env("mini", opponents={"random": 3, Stubborn: 1, "heuristic": 0}, role="mafia"),
        [],
    )
    for seed in range(40):
        table.reset(seed=seed)
        while table.view().decision.topic == "speech":
            table.step_text("pass")
        info = table.step_text(table.view().legal_moves[0])[-1]
        faults.append((info["lineup"], info["faults"]))
    counts = Counter(faults)
    assert counts.keys() == {(0, 0), (1, 6)} and 4 <= counts[1, 6] <= 16


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"role": "sherif"}, "did you mean 'sheriff'"),
        ({"seat": 7}, "no seat 7"),
        ({"opponents": "heuristik"}, "did you mean 'heuristic'"),
        ({"opponents": ["random"] * 7}, "6 other seats"),
        ({"opponents": 3}, "an opponent is a seat"),
        ({"opponents": {"random": 0}}, "weights"),
        ({"opponents": "policy:missing.npz"}, "cannot read policy:missing.npz"),
        ({"role": "angel", "cast": "mafia,villager,villager"}, "as angel"),
    ],
)
def test_bad_settings(settings, cause):
    with pytest.raises(MafiazooError, match=cause):
        single_seat_env("finnish", **settings)


def test_a_step_needs_a_reset_first():
    with pytest.raises(IllegalMove, match="call reset"):
        single_seat_env().step(0)
