import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from mafiazoo.agents import agent_seed, make_agent
from mafiazoo.agents.policy import SHIPPED, Policy, PolicyError
from mafiazoo.agents.policy.network import Shape
from mafiazoo.agents.policy.wiring import Wiring
from mafiazoo.envs import env
from mafiazoo.envs.encoding.layout import Layout
from mafiazoo.evals.play.match import Match
from mafiazoo.rules import BUILT_IN, Game, load_rules
from mafiazoo.rules.catalog import find_ruleset
from mafiazoo.rules.checks import random_play
from mafiazoo.rules.core import Mark, Notice
from support.cli import run
from support.tokens import play_aec


def untrained(rules):
    shape, rng = Shape(8, 4, 2), np.random.default_rng(0)
    sizes = Wiring.of(rules).sizes(shape)
    return Policy.made_for(rules, shape, {name: rng.normal(0, 0.1, size) for name, size in sizes.items()})


def test_the_shipped_policy_is_small_and_names_its_command():
    assert SHIPPED.stat().st_size < 2_000_000
    assert Policy.load("default").header.training["command"].startswith("mafiazoo train finnish ")


@pytest.mark.parametrize("players", [5, 7, 12])
def test_the_shipped_policy_plays_any_size_of_table(players):
    played = run(
        "simulate",
        "finnish",
        "--games",
        1,
        "--seats",
        "policy:default,random",
        "--set",
        f"players={players}",
        "--json",
    )
    assert played.json["faults"] == 0


def test_each_version_of_the_shipped_policy_has_a_seat():
    seats = [make_agent(f"policy:default{version}") for version in ("", "@1", "@2")]
    assert [(seat.version, seat.batched.format.version) for seat in seats] == [(2, 1), (1, 0), (2, 1)]
    with pytest.raises(PolicyError, match="cannot read policy:default@3"):
        make_agent("policy:default@3")


def test_the_shipped_sheriff_believes_its_check_and_nominates_the_culprit():
    game = Game(
        "finnish",
        0,
        deal=["sheriff", "villager", "angel", "mafia", "villager", "mafia", "villager"],
        rounds=0,
    )
    for seat, move in ((0, "check 3"), (2, "save 1"), (3, "kill 6"), (5, "kill 6")):
        game.submit(seat, move)
        game.pass_idle()
    chances = make_agent("policy:default").believe(game.view(0))
    assert chances.keys() == {1, 2, 3, 4, 5} and chances.pop(3) > 0.8 > 0.5 > max(chances.values())
    assert sum(3 in make_agent("policy:default", seed).act(game.view(0)).args for seed in range(20)) >= 16
    assert make_agent("policy:default").believe(game.view(3))[5] == 1


def test_an_agent_that_takes_over_in_mid_game_answers_alike():
    veteran = make_agent("policy:default", 5)
    for game in (Game("finnish", 1, rounds=1), Game("finnish", 2, rounds=1)):
        for seat, _ in random_play(game, Random(0)):
            if seat in (0, 1):
                view = game.view(seat)
                veteran.believe(view)
                assert veteran.act(view) == make_agent("policy:default", 5).act(view)


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_a_saved_policy_plays_every_ruleset(ruleset, tmp_path):
    rules = load_rules(ruleset, max_days=1)
    untrained(rules).save(tmp_path / "policy")
    specs = {seat: "random" if seat > 1 else f"policy:{tmp_path / 'policy'}" for seat in rules.seats}
    match = Match(
        Game(rules, 0), {seat: make_agent(spec, agent_seed(0, seat)) for seat, spec in specs.items()}
    )
    assert match.play().outcome and match.faults == 0


def test_the_network_treats_all_seats_alike():
    table = env("finnish")
    table.reset(seed=0)
    play_aec(table, 0, steps=70)
    policy, observation = untrained(table.rules), table.last()[0]["observation"]
    places, tokens = table.layout.rotation(3)
    plain, rotated = policy.logits(table.rules, np.stack([observation, observation[places]]))
    assert np.allclose(plain[tokens], rotated, atol=1e-5) and not np.allclose(plain, rotated, atol=1e-5)


def test_tokens_are_drawn_by_their_chances_within_the_mask():
    table = env("mini")
    policy = untrained(table.rules)
    policy.weights["words"][:] = 0
    policy.weights["words.bias"][:3] = np.log([1, 100, 3])
    masks = np.zeros((100, table.vocabulary.size), np.int8)
    masks[:, [4, 6]] = 1
    rows = np.zeros((100, table.layout.size), np.float32)
    assert policy.choose(table.rules, rows, masks, (np.arange(100) + 0.5) / 100) == [4] * 25 + [6] * 75


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["plain"], "trained for finnish, not plain"), (["finnish", "--set", "mafia_chat=true"], "mafia_chat")],
)
def test_another_game_is_a_clear_error(arguments, cause):
    result = run("simulate", *arguments, "--games", 1, "--seats", "policy:default")
    assert result.code == 2 and cause in result.err and "mafiazoo train" in result.err


def later_version(change):
    """The rules of `plain` as a later version would compose them."""
    plain = find_ruleset("plain")
    return replace(plain, version=7, compose=lambda options: change(plain.compose(options))).rules()


def with_more_words(rules):
    """Another notice, mark and optional move come first, and the roles are listed the other way round."""
    abstain = replace(
        rules.ability["vote"], verb="abstain", id="abstain", slot="", purpose="other", compulsory=False
    )
    more = (Notice("bell", "A bell rings."), Mark.count("coins", seen="table"))
    return replace(
        rules,
        roles=rules.roles[::-1],
        common=(abstain, *rules.common),
        declarations=(*more, *rules.declarations),
    )


def test_a_policy_plays_a_later_version_of_its_rules_as_it_played_its_own():
    old, new = load_rules("plain"), later_version(with_more_words)
    policy, tables = untrained(old), [env(old), env(new)]
    assert tables[0].layout.size != tables[1].layout.size
    for table in tables:
        table.reset(seed=0)
    rng = np.random.default_rng(0)
    while not tables[0].game.outcome:
        seen = [table.last()[0] for table in tables]
        if seen[0]["action_mask"].sum() > 1 and tables[0].game.topic.id != "vote":
            by_name = [
                dict(
                    zip(
                        table.vocabulary.args,
                        policy.logits(table.rules, one["observation"][None])[0],
                        strict=True,
                    )
                )
                for table, one in zip(tables, seen, strict=True)
            ]
            assert by_name[1].pop("abstain") < min(by_name[0].values()) - 10
            assert by_name[1] == pytest.approx(by_name[0])
        move = tables[0].game.pending[int(tables[0].agent_selection[-1])].draw(Random(int(rng.integers(999))))
        for table in tables:
            table.step_text(move)


def test_an_input_that_the_rules_have_dropped_reads_as_zero():
    rich, poor = load_rules("plain", doctor=True), env("plain")
    poor.reset(seed=0)
    policy, observation = untrained(rich), poor.last()[0]["observation"][None]
    before = policy.logits(poor.rules, observation)
    doctor = Wiring.of(rich).table.tolist().index(Layout.of(rich).place("own_role", "doctor"))
    policy.weights["table"][doctor] += 1
    assert before.shape == (1, poor.vocabulary.size)
    assert np.array_equal(policy.logits(poor.rules, observation), before)
    with pytest.raises(PolicyError, match="never met the role doctor"):
        untrained(poor.rules).check(rich)


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


@pytest.mark.parametrize(
    ("header", "arrays", "cause"),
    [
        ({"feature_version": 0}, {}, "feature version 0"),
        ({"feature_version": 3}, {}, "upgrade mafiazoo"),
        ({"meaning": {}}, {}, "damaged"),
        ({"meaning": {"[token]": [], "x": ["seat"] * 40}}, {}, "damaged"),
        ({"format": 2}, {}, "upgrade mafiazoo"),
        ({"width": "wide"}, {}, "cannot read: width"),
        ({}, {"bias": np.zeros(3)}, "shapes"),
        ({}, {"bias": np.full(8, np.nan)}, "finite"),
        ({}, {"header": np.array("[")}, "not a policy"),
        ({}, {"bias": "trap"}, "not a policy"),
    ],
)
def test_a_bad_file_is_refused_and_runs_no_code(header, arrays, cause, tmp_path):
    policy, sprung = untrained(load_rules("mini")), tmp_path / "sprung"
    stored = {"header": np.array(json.dumps(policy.header.model_dump() | header)), **policy.weights, **arrays}
    if isinstance(stored["bias"], str):
        stored["bias"] = np.array([Trap(sprung)])
    np.savez(tmp_path / "bad.npz", **stored)
    with pytest.raises(PolicyError, match=cause):
        Policy.load(tmp_path / "bad.npz").check(load_rules("mini"))
    assert not sprung.exists()


@pytest.mark.parametrize("length", [0, 10, 5000])
def test_a_torn_file_is_refused(length, tmp_path):
    (tmp_path / "torn.npz").write_bytes(SHIPPED.read_bytes()[:length])
    with pytest.raises(PolicyError, match="not a policy"):
        Policy.load(tmp_path / "torn.npz")
