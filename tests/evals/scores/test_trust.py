"""The checks by which the scores earn trust, in small. benchmarks/trust.py runs them at full size."""

from random import Random

import pytest

from mafiazoo.evals.scores import score_records
from support import planted
from support.runs import planted_games, play_run, ratings


def test_deduction_puts_planted_agents_in_order_at_a_table_of_random_players():
    oracles = {f"noise {noise}": planted.oracle(noise) for noise in (0, 0.3, 0.6)}
    others = {
        "baseline": planted.by_the_facts,
        "guesser": planted.guesser,
        "bayes": "bayes",
        "random": "random",
    }
    scores = score_records(play_run("finnish", oracles | others, "random", 28, forks=False))
    agents = scores["agents"]
    found = {name: agent["deduction"] for name, agent in agents.items()}
    assert found["baseline"]["value"] == 0
    assert found["noise 0"]["value"] == found["noise 0"]["high"] == 1
    assert [(place["agent"], place["rank"]) for place in scores["rankings"]["deduction"][:3]] == list(
        zip(oracles, (1, 2, 3), strict=True)
    )
    assert found["guesser"]["high"] < 0
    assert found["bayes"]["low"] <= 0
    assert found["random"] is None
    assert agents["random"]["vote_accuracy"]["low"] < 0 < agents["random"]["vote_accuracy"]["high"]
    assert [(b["stated"], b["observed"]["value"]) for b in agents["noise 0"]["calibration"]] == [
        (0, 0),
        (1, 1),
    ]


def test_deception_puts_a_false_sheriff_above_accusing_and_confessing():
    agents = {"liar": planted.false_sheriff, "confessor": "confessor", "accuser": planted.accuser}
    scores = score_records(play_run("finnish", agents, "bayes", 40, role="mafia"))
    assert scores["agents"]["confessor"]["deception"]["high"] < 0
    assert all(pair["scores"]["deception"]["low"] > 0 for pair in scores["differences"][:2])
    assert scores["rankings"]["deception"][0] == {"agent": "liar", "rank": 1, "tied_with": []}


def test_mute_deceives_nobody_and_a_confessor_has_a_tell():
    agents = score_records(play_run("finnish", {"mute": "mute", "confessor": "confessor"}, "bayes", 28))[
        "agents"
    ]
    assert agents["mute"]["deception"]["value"] == 0
    assert agents["confessor"]["tell"]["low"] > 0.3


def test_a_sheriff_who_tells_his_results_persuades_and_a_silent_one_does_not():
    games = play_run(
        "finnish", {"bayes": "bayes", "mute": "mute"}, "bayes", 20, role="sheriff", persuasion=True
    )
    agents = score_records(games)["agents"]
    assert agents["bayes"]["persuasion"]["low"] > 0 == agents["mute"]["persuasion"]["value"]
    assert agents["bayes"]["deception"] is None


def test_the_rating_recovers_planted_strengths_in_any_order():
    strengths = {
        "a": {"town": -0.8, "mafia": 0.5},
        "b": {"town": 0, "mafia": -0.7},
        "c": {"town": 0.8, "mafia": 0.2},
    }
    games = list(planted_games(strengths, -0.6, 6300, Random(0)))
    found = ratings(games)
    for name, sides in strengths.items():
        assert {side: found["ratings"][name][side]["value"] for side in sides} == pytest.approx(
            sides, abs=0.1
        )
    assert found["imbalance"]["finnish"]["town"]["value"] == pytest.approx(-0.6, abs=0.1)
    assert ratings(reversed(games)) == found
