"""Suites, comparisons, and scores as a table."""

import json
from collections import Counter

import pytest

from mafiazoo.evals.scores import score_run, score_table
from mafiazoo.evals.scores.comparison import score_runs
from mafiazoo.evals.tournament import Plan, compare, play_suite, read_config, suite_configs
from mafiazoo.rules import MafiazooError
from support.cli import run
from support.model_server import ModelServer
from support.tournaments import play

SUITE = """\
agents: [heuristic, random]
ruleset: mini
panel: heuristic
deals: 6
workers: 1
yardsticks: false
suite:
  bots:
  chance: {panel: random, deals: 8}
"""


def plans(tmp_path, text, **flags):
    (tmp_path / "suite.yaml").write_text(text, "utf-8")
    return {n: Plan.of(c) for n, c in suite_configs(read_config(tmp_path / "suite.yaml", **flags)).items()}


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    home = tmp_path_factory.mktemp("suite")
    (home / "suite.yaml").write_text(SUITE, "utf-8")
    return home / "out", run("eval", home / "suite.yaml", "--out", home / "out", "--json").json


def test_the_overall_score_is_the_mean_of_the_runs(suite):
    out, scores = suite
    rates = [score_run(out / name)["agents"]["heuristic"]["win_rate"]["value"] for name in ("bots", "chance")]
    overall = scores["agents"]["heuristic"]
    assert overall["win_rate"]["value"] == pytest.approx(sum(rates) / 2, abs=1e-5)
    assert (overall["games"], scores["deals"], list(scores["runs"])) == (14, 8, ["bots", "chance"])
    assert [(pair["agent"], pair["deals"]) for pair in scores["between_runs"]] == [
        ("heuristic", 6),
        ("random", 6),
    ]
    page = (out / "report.html").read_text("utf-8")
    assert 'href="chance/report.html"' in page and (out / "chance" / "report.html").is_file()


def test_compare_gives_the_same_for_finished_runs_and_report_does_it_again(suite, tmp_path):
    out, scores = suite
    found = run("compare", out / "bots", out / "chance", "--out", tmp_path, "--json").json
    assert (found["agents"], found["differences"]) == (scores["agents"], scores["differences"])
    assert run("report", tmp_path, "--json").json == found


def test_a_suite_is_exported_and_frozen_as_its_runs_are(suite, tmp_path):
    out, scores = suite
    assert run("export", out, "--out", tmp_path, "--json").json["rows"]["games.csv"] == scores["games"]
    games = [line.split(",")[0] for line in (tmp_path / "games.csv").read_text("utf-8").splitlines()[1:]]
    assert Counter(game.split("/")[0] for game in set(games)) == {"bots": 12, "chance": 16}
    whole, parts = (
        run("positions", *sources, "--out", tmp_path / "pack", "--json").json
        for sources in ([out], [out / "bots", out / "chance"])
    )
    assert whole == parts


def test_runs_of_different_agents_in_one_setting_are_paired_as_one_run(suite, tmp_path):
    for agents in ("heuristic", "random", "random,heuristic"):
        play(tmp_path / agents, agents=agents, panel="heuristic", deals=6)
    scores, whole = (
        score_runs({path.name: path for path in sorted(tmp_path.iterdir())}),
        score_run(suite[0] / "bots"),
    )
    assert len(scores["runs"]) == 1 and scores["games"] == 12
    assert scores["differences"][0]["scores"]["win_rate"] == whole["differences"][0]["scores"]["win_rate"]


def test_a_repeated_run_of_a_model_loses_no_game(tmp_path):
    with ModelServer() as server:
        for server.seed in (0, 1):
            play(tmp_path / str(server.seed), agents=server.spec(), deals=2)
    scores = score_runs({path.name: path for path in sorted(tmp_path.iterdir())})
    assert (len(scores["runs"]), scores["games"], scores["deals"]) == (1, 4, 2)


def test_two_versions_of_an_agents_code_are_compared_and_not_joined(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    for name in ("before", "after"):
        source = f"class Own:  # {name}\n    def act(self, view):\n        return view.legal_moves[0]\n"
        (tmp_path / "edited_agent.py").write_text(source, "utf-8")
        play(tmp_path / name, agents="python:edited_agent:Own", deals=2)
    scores = score_runs({name: tmp_path / name for name in ("before", "after")})
    assert [(pair["first"], pair["second"], pair["deals"]) for pair in scores["between_runs"]] == [
        ("before", "after", 2)
    ]


def test_an_agent_that_missed_a_run_has_no_overall_score(suite, tmp_path):
    play(tmp_path, agents="heuristic", ruleset="plain", deals=1)
    scores = score_runs({"mini": suite[0] / "bots", "plain": tmp_path})
    assert scores["agents"]["random"]["win_rate"] is None and scores["agents"]["heuristic"]["win_rate"]
    assert "random did not play in plain" in scores["warnings"][0]


def test_a_comparison_overwrites_no_run_and_no_run_a_comparison(suite, tmp_path):
    out, _ = suite
    for runs, into, message in [
        ([out / "bots", out / "chance"], out / "bots", "holds a run"),
        ([out / "bots", out / "chance"], out, "holds a suite"),
        ([out / "bots", out / "bots"], tmp_path / "new", "at least two different runs"),
        ([out / "bots", tmp_path / "absent"], tmp_path / "new", "is not a folder"),
    ]:
        with pytest.raises(MafiazooError, match=message):
            compare(runs, into)
    with pytest.raises(MafiazooError, match="holds a suite"):
        play(out)
    assert not (tmp_path / "new").exists()


def test_flags_override_every_run_and_several_rulesets_make_a_suite(tmp_path):
    assert [plan.deals for plan in plans(tmp_path, SUITE, deals=2).values()] == [2, 2]
    found = plans(tmp_path, SUITE.partition("suite:")[0].replace("mini", "[mini, plain]"))
    assert {name: plan.rules.id for name, plan in found.items()} == {"mini": "mini", "plain": "plain"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("panel: random", "panel: randm", "line 9: unknown seat 'randm'"),
        ("panel: random", "panl: random", "line 9: unknown key 'panl'; did you mean 'panel'"),
        ("deals: 8", "deals: none", "line 9: deals cannot be 'none'"),
        ("deals: 8", "settings: {persona: Be brief.}", "line 9: .* no candidate is one"),
        ("chance:", "../up:", "cannot name a run's folder"),
        ("chance:", "Plots:", "cannot name a run's folder"),
        ("bots:", "bots: plain", "line 8: the run bots is a mapping"),
    ],
)
def test_a_mistake_in_a_run_is_told_with_its_line(tmp_path, old, new, message):
    with pytest.raises(MafiazooError, match=message):
        plans(tmp_path, SUITE.replace(old, new))


def test_a_suite_of_prompts_shares_one_cap(tmp_path, monkeypatch):
    monkeypatch.setattr("mafiazoo.evals.report.write_report", lambda *_: None)
    with ModelServer(keep=True) as server:
        keys = {
            "agents": server.spec(),
            "ruleset": "mini",
            "panel": "random",
            "deals": 1,
            "yardsticks": False,
        }
        keys |= {"suite": {"plain": {}, "pirate": {"settings": {"persona": "Talk like a pirate."}}}}
        _, meters = play_suite(read_config(**keys, out=tmp_path / "whole"))
        told = ["like a pirate" in json.dumps(request) for request in server.requests]
        assert told == sorted(told) and len(set(told)) == 2
        first = meters["plain"].spent
        _, meters = play_suite(read_config(**keys, out=tmp_path / "capped", max_tokens=first.tokens + 1))
    assert (meters["pirate"].finished, server.counts["replies"]) == (0, len(told) + first.calls + 1)


def test_scores_as_a_table(suite):
    out, scores = suite
    table = score_table(out)
    row = next(r for r in table if (r["run"], r["agent"], r["score"]) == ("chance", "random", "win_rate"))
    expected = scores["runs"]["chance"]["agents"]["random"]["win_rate"]
    assert ({key: row[key] for key in expected}, row["deals"]) == (expected, 8)
    assert f"{expected['value']:.2f} [{expected['low']:.2f}" in str(table)
    assert table._repr_html_().count("<tr>") == 1 + 3 * 2
    with pytest.raises(MafiazooError, match="does not hold a run's scores"):
        score_table(out / "comparison.json")
