import pickle
import runpy
from importlib import import_module
from pathlib import Path

import pytest

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def pyspiel():
    import_module("mafiazoo.envs.openspiel")
    return import_module("pyspiel")


@pytest.mark.parametrize("name", ["mafiazoo_mini", "mafiazoo_mini(speakers=lot,acts=claim+report)"])
def test_it_passes_openspiels_own_check(pyspiel, name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=5, serialize=True, verbose=False)


def test_a_game_and_a_state_can_be_pickled(pyspiel):
    game = pyspiel.load_game("mafiazoo_mini(acts=claim)")
    state = game.new_initial_state().child(3)
    twin = pickle.loads(pickle.dumps(game)).new_initial_state().child(3)
    for other in (twin, pickle.loads(pickle.dumps(state))):
        assert other.information_state_string() == state.information_state_string()
        assert other.legal_actions() == state.legal_actions()


def test_without_talk_the_values_are_those_worked_out_by_hand(pyspiel):
    game = pyspiel.load_game("mafiazoo_mini(rounds=0)")

    def mafias_chance(policy):
        return (1 + pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)[0]) / 2

    assert mafias_chance(pyspiel.UniformRandomPolicy(game)) == pytest.approx(2 / 3)  # RF-8
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(10):
        solver.evaluate_and_update_policy()
    # The Villager guesses wrong half of the time. Then the Mafia member has guessed the Detective and
    # wins, or has not and wins two draws of three.
    assert mafias_chance(solver.average_policy()) == pytest.approx((1 + 2 / 3) / 4, abs=0.02)


def test_the_exact_best_responses_to_random_play(pyspiel):
    solver = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "exact_exploit.py")["Solver"]()
    exact = solver.exact(solver.target("uniform"))
    # Nothing helps against players who ignore all talk. The town does better than without talk, but the
    # Villager cannot tell the Detective's signal from a random one that happens to look the same.
    assert exact["mafia"] == pytest.approx((2 / 3, 2 / 3))
    assert (1 + (1 / 3) / 2) / 2 < exact["town"][1] < 1
