"""Scores of whole folders."""

import json
import shutil

import pytest

from mafiazoo.agents import Belief, agent_seed, make_agent
from mafiazoo.agents.bayes import BayesAgent
from mafiazoo.evals.play.match import Match
from mafiazoo.evals.records import Header, Recorder, RecordError
from mafiazoo.evals.scores import folder as reading
from mafiazoo.evals.scores import score_records, score_run
from mafiazoo.rules import BUILT_IN, Game, MafiazooError, load_rules
from mafiazoo.rules.core import plugins
from support.runs import play_deal, play_run


def days(record, _seat):
    return record.log[-1][1].period // 2


class Faulty(BayesAgent):
    def believe(self, view):
        return Belief({}, "no answer") if view.role == "detective" else super().believe(view)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    (folder / "games").mkdir()
    for deal in range(12):
        for name, kind in {"bayes": "bayes", "faulty": lambda _game, seed: Faulty(seed)}.items():
            play_deal(
                load_rules("mini"), deal, name, kind, "bayes", path=folder / f"games/{name}-{deal}.jsonl"
            )
    return folder


def test_a_run_gives_the_public_keys_by_agent_side_and_role(folder):
    scores = json.loads(json.dumps(score_run(folder), allow_nan=False))
    assert (scores["games"], scores["deals"], list(scores["agents"])) == (24, 12, ["bayes", "faulty"])
    agent = scores["agents"]["bayes"]
    assert (agent["deals"]["deception"], agent["deception"]["low"], agent["deception"]["high"]) == (
        3,
        None,
        None,
    )
    assert all(
        list(agent[name]) == ["value", "low", "high"] for name in ("win_rate", "deduction", "deception")
    )
    assert agent["win_rate"]["low"] < agent["win_rate"]["value"] < agent["win_rate"]["high"]
    assert {role: sheet["games"] for role, sheet in agent["by_role"].items()} == {
        "detective": 3,
        "mafia": 3,
        "villager": 6,
    }
    assert agent["by_side"]["mafia"]["deduction"] is agent["by_side"]["town"]["deception"] is None
    assert agent["by_side"]["mafia"]["deception"] == agent["deception"]
    assert all((folder / game["file"]).exists() and game["reason"] for game in scores["telling_games"])


def test_faults_are_counted_and_their_games_can_be_left_out(folder):
    scores = score_run(folder)
    agent = scores["agents"]["faulty"]
    assert (agent["faults"], agent["faults_per_game"]["value"], agent["without_faults"]["games"]) == (
        3,
        0.25,
        9,
    )
    assert [game["role"] for game in scores["telling_games"] if game["kind"] == "most_faults"] == [
        "detective"
    ]


def test_differences_are_paired_over_the_deals_that_both_have_played():
    twice = [
        *play_run("mini", {"one": "bayes"}, "bayes", 16),
        *play_run("mini", {"one": "bayes"}, "bayes", 10),
    ]
    for record in twice[16:]:
        record.header.meta["candidate"] = "two"
    scores = score_records(twice)
    (pair,) = scores["differences"]
    assert (pair["deals"], pair["scores"]["win_rate"]["value"], pair["scores"]["win_rate"]["tied"]) == (
        10,
        0,
        True,
    )
    assert [(place["rank"], len(place["tied_with"])) for place in scores["rankings"]["win_rate"]] == [
        (1, 1)
    ] * 2


def test_a_handful_of_deals_never_separates_two_agents():
    scores = score_records(play_run("finnish", {"a": "mute", "b": "confessor"}, "bayes", 5, role="mafia"))
    found = scores["differences"][0]["scores"]["deception"]
    assert found["low"] > 0
    assert found["tied"]


def test_unfinished_records_are_left_out_and_listed(folder, tmp_path):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    torn = tmp_path / "games/bayes-0.jsonl"
    torn.write_bytes(torn.read_bytes()[:900])
    (tmp_path / "games/empty.jsonl").touch()
    scores = score_run(tmp_path)
    assert (scores["games"], scores["unfinished"]) == (23, ["games/bayes-0.jsonl", "games/empty.jsonl"])


def test_workers_give_the_same_scores(folder, monkeypatch):
    monkeypatch.setattr(reading, "_WORTH_SHARING", 0)
    assert score_run(folder, workers=2) == score_run(folder)


def test_a_folder_of_plain_records_scores_every_seat_and_counts_a_game_once(tmp_path):
    town_wins = 0
    for seed in range(20):
        game = Game("plain", seed)
        specs = ["random" if side == "mafia" else "bayes" for side in game.sides]
        agents = {seat: make_agent(spec, agent_seed(seed, seat)) for seat, spec in enumerate(specs)}
        Match(game, agents, Recorder(Header.of(game, specs), tmp_path / f"{seed}.jsonl"), probes=True).play()
        town_wins += game.outcome.winners == ("town",)
    agents = score_run(tmp_path)["agents"]
    assert (agents["bayes"]["games"], agents["bayes"]["win_rate"]["value"]) == (20, town_wins / 20)
    assert agents["random"]["deception"] is None
    assert agents["bayes"]["rating"] == {"town": None}


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_every_ruleset_is_scored(ruleset):
    rules = load_rules(ruleset, max_days=2)
    hidden = next(role for role in rules.cast if rules.side[rules.role[role].side].hidden)
    record = play_deal(rules, 0, "confessor", "confessor", "heuristic", role=hidden)
    assert score_records([record])["agents"]["confessor"]["deception"]["value"] < 0
    record.header.meta.clear()
    assert score_records([record])["agents"]["panel"]["deduction"]["value"] > -1


def test_an_own_score_is_one_function_by_import_path_or_entry_point(folder, tmp_path, monkeypatch):
    (tmp_path / "my_scores.py").write_text(
        "def seat_is_odd(record, seat):\n    return None if seat > 1 else (seat, 1)\n", encoding="utf-8"
    )
    monkeypatch.syspath_prepend(tmp_path)
    scores = score_run(folder, [days, "my_scores:seat_is_odd"])
    assert scores["own_scores"] == ["days", "seat_is_odd"]
    assert scores["agents"]["bayes"]["days"]["value"] == 0
    assert 0 < scores["agents"]["bayes"]["deals"]["seat_is_odd"] < 12
    points = {"odd": "my_scores:seat_is_odd"}
    monkeypatch.setattr(plugins, "_entry_points", lambda kind: points if kind == "score" else {})
    assert score_run(folder)["agents"]["bayes"]["odd"] == scores["agents"]["bayes"]["seat_is_odd"]


def deduction(_record, _seat):
    return 1


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ("nothing", "unknown score"),
        ("math:pi", "not a function"),
        (deduction, "named 'deduction' already"),
        (lambda record, seat: "high", "gave 'high'"),
        (lambda record, seat: float("nan"), "gave nan"),
        (lambda record, seat: 1 / 0, "raised ZeroDivisionError"),
    ],
)
def test_a_bad_score_is_named(folder, own, message):
    with pytest.raises(MafiazooError, match=message):
        score_run(folder, [own])


def test_a_bad_folder_is_named(folder, tmp_path):
    with pytest.raises(RecordError, match="not a folder"):
        score_run(tmp_path / "missing")
    with pytest.raises(RecordError, match="no record of a finished game"):
        score_run(tmp_path)
    text = (folder / "games/bayes-0.jsonl").read_text(encoding="utf-8")
    (tmp_path / "odd.jsonl").write_text(text.replace('"word":"say"', '"word":"sing"'), encoding="utf-8")
    with pytest.raises(RecordError, match=r"odd\.jsonl does not fit the rules of mini"):
        score_run(tmp_path)
    (tmp_path / "run.json").write_text("[]", encoding="utf-8")
    with pytest.raises(RecordError, match=r"run\.json"):
        score_run(tmp_path)
