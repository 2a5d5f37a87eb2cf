"""Scores are compared across releases, so a bot that keeps its version keeps its moves."""

import hashlib

import pytest

from mafiazoo.evals.play.simulation import play_unrecorded
from mafiazoo.rules import find_ruleset

# Digests of the moves of one seeded game, taken from the first release.
RELEASED = {
    ("finnish", "heuristic"): "a377aaff26",
    ("finnish", "bayes"): "c8d397d903",
    ("plain", "heuristic"): "a42ac99122",
    ("plain", "bayes"): "224593f335",
    ("mini", "heuristic"): "f6f85cee61",
    ("mini", "bayes"): "89f6381f85",
    ("godfather", "heuristic"): "a2140c50c4",
    ("godfather", "bayes"): "a4879b8298",
    ("clocktower", "heuristic"): "9b6d9e8c7a",
    ("clocktower", "bayes"): "2c750c5113",
    ("notre-dame", "heuristic"): "57a8aa762b",
    ("notre-dame", "bayes"): "3be52696fa",
    ("polish-short", "heuristic"): "f47692fd27",
    ("polish-short", "bayes"): "4f100e72d3",
    ("polish-chile", "heuristic"): "e71e76b34c",
    ("polish-full", "heuristic"): "4a9a581c39",
}


def plain(value):
    return tuple(map(plain, value)) if isinstance(value, tuple | list) else value


def digest(rules, bot):
    moves = plain(play_unrecorded(rules, [bot] * len(rules.seats), 0).game.history)
    return hashlib.md5(repr(moves).encode()).hexdigest()[:10]


@pytest.mark.parametrize(("ruleset", "bot"), RELEASED)
def test_version_1_plays_as_it_did(ruleset, bot):
    assert digest(find_ruleset(ruleset).as_of(1).rules(), f"{bot}@1") == RELEASED[ruleset, bot]


@pytest.mark.parametrize("ruleset", ["finnish", "plain", "mini"])
def test_bayes_plays_the_classic_games_as_version_1_did(ruleset):
    assert digest(find_ruleset(ruleset).rules(), "bayes") == RELEASED[ruleset, "bayes"]
