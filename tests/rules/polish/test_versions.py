"""What was stored by version 1 goes on by it. `tests/released` verifies the release's own records."""

import json
import pickle
from random import Random
from zlib import crc32

import pytest

from mafiazoo.agents.policy.wiring import Wiring
from mafiazoo.evals.play.simulation import play_unrecorded
from mafiazoo.evals.records import verify
from mafiazoo.evals.tournament import config, read_run
from mafiazoo.rules import Game, find_ruleset, load_rules
from mafiazoo.rules.checks import random_play
from support.cli import run
from support.tournaments import files, play, records, untrained_policy

FIRST = find_ruleset("polish-short").as_of(1)
SETTINGS = {"ruleset": "polish-short", "options": {"max_days": 2}, "agents": "random", "panel": "random"}


def test_a_new_game_is_of_version_2_and_a_copy_keeps_its_version():
    assert load_rules("polish-short").ruleset.version == 2
    assert FIRST.as_of(7) is FIRST
    games = [Game("polish-short", 1), pickle.loads(pickle.dumps(Game(FIRST, 1)))]
    for game in games:
        list(random_play(game, Random(1)))
    assert [any(event.word == "no_result" for event in game.events) for game in games] == [True, False]


# Made by release 0.1: the size of an observation, and a checksum of what a policy's file says of its inputs.
@pytest.mark.parametrize(
    ("ruleset", "size", "meaning"),
    [
        ("polish-full", 24970, 1963567757),
        ("polish-short", 7750, 3843165850),
        ("polish-chile", 14043, 2528919237),
    ],
)
def test_observations_keep_the_layout_that_the_release_gave_them(ruleset, size, meaning):
    wiring = Wiring.of(load_rules(ruleset))
    assert (wiring.needed, crc32(json.dumps(wiring.meaning, sort_keys=True).encode())) == (size, meaning)


def test_a_policy_of_version_1_plays_version_2(tmp_path):
    policy = untrained_policy(FIRST)
    policy.save(tmp_path / "old.npz")
    rules = load_rules("polish-short", max_days=3)
    game = play_unrecorded(rules, [f"policy:{tmp_path / 'old.npz'}"] * 14, 0).game
    assert (policy.header.ruleset_version, game.rules.ruleset.version) == (1, 2)
    assert game.outcome and any(event.word == "no_result" for event in game.events)


def test_an_unfinished_run_of_version_1_goes_on_by_it(tmp_path, monkeypatch):
    with monkeypatch.context() as release:
        release.setattr(config, "find_ruleset", lambda _: FIRST)
        play(tmp_path / "whole", **SETTINGS, deals=2)
        play(tmp_path / "cut", **SETTINGS, deals=1)
    (path,) = (tmp_path / "cut" / "games").iterdir()
    path.write_bytes(path.read_bytes()[:20_000])
    play(tmp_path / "cut", **SETTINGS, deals=2)
    assert files(tmp_path / "cut") == files(tmp_path / "whole")
    assert read_run(tmp_path / "cut").ruleset_version == 1
    assert [verify(record).rules.ruleset.version for record in records(tmp_path / "cut")] == [1, 1]


def test_runs_of_two_versions_are_compared_and_not_joined(tmp_path, monkeypatch):
    play(tmp_path / "new", **SETTINGS, deals=1)
    monkeypatch.setattr(config, "find_ruleset", lambda _: FIRST)
    play(tmp_path / "old", **SETTINGS, deals=1)
    compared = run("compare", tmp_path / "old", tmp_path / "new", "--out", tmp_path / "both", "--json").json
    assert len(compared["runs"]) == 2
