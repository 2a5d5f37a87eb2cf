"""Sides and roles, yardsticks, what a folder remembers, unused probes and the dry run."""

import json

import pytest

from mafiazoo.agents import yardsticks
from mafiazoo.agents.reference import CHECKS, ReferenceAgent
from mafiazoo.evals.play.forks import read_forks
from mafiazoo.evals.scores import score_run, validation
from mafiazoo.evals.scores.rows import Result
from mafiazoo.evals.tournament import RunError, deals, estimate, panels, read_run
from mafiazoo.evals.tournament.plan import Job
from mafiazoo.rules import Game, MafiazooError, load_rules
from support.model_server import ModelServer
from support.odd_agents import spec
from support.tournaments import files, model, plan_of, play, records, untrained_policy

MODEL = "llm:m@http://127.0.0.1:9/v1"


def cards(**keys):
    made = plan_of(**keys)
    tables = [made.set_table(Job(deal, ("random",))) for deal in range(made.deals)]
    return [game.roles[header.meta["seat"]] for header, _, game in tables]


def test_every_deal_gives_the_candidate_the_side_or_role():
    assert cards(ruleset="finnish", side="Mafia", deals=3) == ["mafia"] * 3
    assert cards(ruleset="finnish", role="sheriff", deals=3) == ["sheriff"] * 3
    assert sorted(cards(ruleset="finnish", side="town", deals=5)) == ["angel", "sheriff", *["villager"] * 3]


def test_a_deal_that_lacks_the_role_is_drawn_again(monkeypatch):
    casts = ["mafia,sheriff,villager,villager,villager", "mafia,angel,villager,villager,villager"]
    monkeypatch.setattr(deals, "Game", lambda _rules, seed: Game("finnish", seed, cast=casts[seed % 2]))
    assert cards(ruleset="finnish", options={"players": 5}, role="angel", deals=8) == ["angel"] * 8


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"side": "mafa"}, "unknown side 'mafa'; did you mean 'mafia'"),
        ({"role": "angel"}, "unknown role 'angel'"),
        ({"side": "town", "role": "mafia"}, "no player starts with the side town and the role mafia"),
        ({"side": "town", "mode": "round_robin", "panel": None, "agents": "random,mute"}, "a round robin"),
    ],
)
def test_a_side_or_role_that_cannot_be_had_is_refused(keys, message):
    with pytest.raises(MafiazooError, match=message):
        plan_of(**keys)


def test_a_run_on_one_side_measures_every_deal_and_stays_on_it(tmp_path):
    play(tmp_path, agents="confessor", panel="heuristic", side="mafia")
    assert score_run(tmp_path)["agents"]["confessor"]["deals"]["deception"] == 4
    with pytest.raises(RunError, match='side was "mafia" and is now unset'):
        play(tmp_path, agents="confessor", panel="heuristic")


def test_yardsticks_play_the_same_deals_and_stay_out_of_the_agents(tmp_path):
    meter = play(tmp_path, agents="mute", panel="heuristic", yardsticks=None)
    scores = score_run(tmp_path)
    assert (meter.finished, scores["games"], len(files(tmp_path)), list(scores["agents"])) == (
        4,
        4,
        4,
        ["mute"],
    )
    assert list(scores["yardsticks"]) == list(yardsticks.yardstick_seats(load_rules("mini")))
    assert all(sheet["games"] == 4 for sheet in scores["yardsticks"].values())
    against = next(pair for pair in scores["against_yardsticks"] if pair["second"] == "silence")
    assert (against["deals"], against["scores"]["deception"]["value"]) == (4, 0)
    assert not scores["skipped"] and [place["agent"] for place in scores["rankings"]["win_rate"]] == ["mute"]


def test_yardsticks_go_only_as_far_as_the_candidates_came(tmp_path):
    with ModelServer() as server:
        meter = play(tmp_path, agents=model(server), yardsticks=True, max_tokens=6000, concurrency=1, deals=9)
    assert 0 < meter.finished < 9
    assert len(list(tmp_path.glob("yardsticks/*-silence-*"))) == meter.finished


def test_a_paid_panel_gets_yardsticks_only_when_asked_and_within_the_cap(tmp_path):
    with ModelServer() as server:
        keys = {"panel": model(server)["m"], "deals": 1, "forks": False}
        spent = play(tmp_path, **keys, yardsticks=None).spent
        assert not (tmp_path / "yardsticks").exists()
        meter = play(tmp_path, **keys, yardsticks=True, max_tokens=spent.tokens + 1)
    assert meter.spent.calls == server.counts["replies"] == spent.calls + 1


def test_a_folder_outlives_a_change_of_defaults(tmp_path, monkeypatch):
    monkeypatch.setattr(panels, "default_panel", lambda _rules: "heuristic")
    play(tmp_path, panel=None, track="text", persuasion=False, deals=1)
    before = read_run(tmp_path)
    monkeypatch.setattr(panels, "default_panel", lambda _rules: "bayes")
    play(tmp_path, panel=None, yardsticks=None, deals=4)
    assert read_run(tmp_path) == before.model_copy(update={"deals": 4})
    assert not any(read_forks(record, "persuasion") for record in records(tmp_path))


def test_a_candidate_never_takes_the_place_of_the_panel(monkeypatch):
    monkeypatch.setattr(panels, "default_panel", lambda _rules: "bayes")
    (panel,) = plan_of(agents={"bayes": "random"}, panel=None).panel
    assert (panel.name, panel.spec) == ("bayes-panel", "bayes")
    with pytest.raises(MafiazooError, match="two different agents are called bayes"):
        plan_of(agents={"bayes": "random"}, panel="bayes")


def test_a_name_that_is_also_another_seat_cannot_name_the_panel(tmp_path):
    config = {"ruleset": "mini", "agents": {"heuristic": "random"}, "panel": "heuristic"}
    (tmp_path / "run.json").write_text(json.dumps(config), "utf-8")
    with pytest.raises(MafiazooError, match="heuristic is a seat, and also the name of another agent"):
        plan_of(path=tmp_path / "run.json", agents=None, panel=None)


@pytest.mark.parametrize("name", ["reference", "silence", "script"])
def test_a_candidate_may_have_the_name_of_the_default_panel_or_of_a_yardstick(tmp_path, name):
    path, out = tmp_path / "config.json", tmp_path / "run"
    path.write_text(json.dumps({"ruleset": "mini", "agents": {name: "confessor"}}), "utf-8")
    for count in (1, 4):
        play(out, path=path, agents=None, panel=None, yardsticks=None, deals=count)
    scores = score_run(out)
    assert [entry.seat for entry in read_run(out).panel] == ["reference"]
    assert (
        scores["agents"][name]["deception"]["value"]
        < 0
        == scores["yardsticks"]["silence"]["deception"]["value"]
    )


def test_the_scores_say_whether_they_are_validated(tmp_path, monkeypatch):
    play(tmp_path, deals=1)
    assert "not validated: the panel random (version 1)" in score_run(tmp_path)["validation"]["statement"]
    monkeypatch.setattr(
        validation, "is_validated", lambda rules, seat, _: (rules.id, seat) == ("mini", "random")
    )
    assert score_run(tmp_path)["validation"]["validated"]
    (tmp_path / "run.json").unlink()
    assert not score_run(tmp_path)["validation"]["validated"]


def test_the_statement_names_a_missed_check_and_what_the_checks_leave_out(monkeypatch):
    result = Result("", "mini", "acts", [], (), True, (0, 0, 0), rules='["mini", {}]')
    seat = {"name": "reference", "seat": "reference", "settings": {}, "version": ReferenceAgent.version}
    passed = dict.fromkeys(CHECKS, True)
    for module in (validation, yardsticks):
        monkeypatch.setattr(module, "passed_checks", lambda _: passed)

    def statement(**run):
        return validation.validation([result], {"panel": [seat]} | run)["statement"]

    assert statement(track="acts").endswith("cheap tricks in mini.")
    assert "typed acts" in statement(track="prose") and "whole games" in statement(positions={"digest": ""})
    assert "is not version" in statement(panel=[seat | {"version": 1}])
    passed["strength"] = False
    assert f"passed 6 of 7 checks in mini, but not that {CHECKS['strength']}." in statement()


def test_a_run_outlives_a_change_of_its_bots(tmp_path, monkeypatch):
    keys = {"agents": "mute", "panel": "heuristic", "yardsticks": True}
    play(tmp_path / "beside", **keys, deals=1)
    play(tmp_path / "among", panel="reference", deals=1)
    monkeypatch.setattr(ReferenceAgent, "version", ReferenceAgent.version + 1)
    play(tmp_path / "beside", **keys, deals=2)
    assert (
        "The yardstick reference has played only 1 of the 2 deals."
        in score_run(tmp_path / "beside")["warnings"]
    )
    with pytest.raises(RunError, match="use the code that began the run"):
        play(tmp_path / "among", panel="reference", deals=2)
    assert score_run(tmp_path / "among")["deals"] == 1


def test_a_paid_probe_is_made_only_if_a_score_uses_it(tmp_path):
    sheets, probes = [], []
    for unscored in (True, False):
        with ModelServer() as server:
            keys = {"ruleset": "finnish", "options": {"rounds": 0, "players": 6}, "track": "acts", "deals": 2}
            play(
                tmp_path / str(unscored),
                **keys,
                panel=model(server)["m"],
                agents="heuristic",
                unscored_probes=unscored,
            )
        agent = score_run(tmp_path / str(unscored))["agents"]["heuristic"]
        sheets.append({name: agent[name] for name in agent["deals"]})
        probes.append(server.counts["probes"])
    assert sheets[0] == sheets[1] and 0 < probes[1] < probes[0]


def test_a_dry_runs_range_holds_the_bill_and_shows_what_a_cache_saves(tmp_path):
    with ModelServer() as server:
        keys = {"agents": model(server, price_in=2, price_out=10, price_cached=0.5), "deals": 8}
        guess, spent = estimate(plan_of(**keys)), play(tmp_path, **keys).spent
    for figure, amount in {"calls": spent.calls, "cost": spent.cost}.items():
        assert guess["range"][figure][0] <= amount <= guess["range"][figure][1]
    assert 0.5 < guess["cached_tokens"] / guess["prompt_tokens"] < 1
    assert guess["cache_saving"] == pytest.approx(1.5e-6 * guess["cached_tokens"], abs=1e-4)


def test_more_deals_detect_a_smaller_difference_and_a_handful_none():
    few, some, many = (estimate(plan_of(deals=size))["detectable"]["win_rate"] for size in (4, 100, 400))
    assert few is None and 0.02 < many == pytest.approx(some / 2, rel=0.3)


def test_a_dry_run_refuses_what_the_run_would(tmp_path):
    untrained_policy("plain").save(tmp_path / "other.npz")
    for keys in ({"agents": f"{MODEL},policy:{tmp_path / 'other.npz'}"}, {"agents": spec("Raises")}):
        with pytest.raises(MafiazooError, match=r"plain|raised KeyError"):
            estimate(plan_of(**keys))
    with pytest.raises(RunError, match="is a file, not a folder"):
        estimate(plan_of(), tmp_path / "other.npz" / "run")
