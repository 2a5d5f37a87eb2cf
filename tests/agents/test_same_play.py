"""Scores are compared across releases, so a bot that keeps its version keeps its moves."""

import hashlib

import pytest

from mafiazoo.evals.play.players import enlist, open_match
from mafiazoo.evals.play.simulation import play_unrecorded
from mafiazoo.rules import SetupError, find_ruleset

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


def digest_of(game):
    return hashlib.md5(repr(plain(game.history)).encode()).hexdigest()[:10]


def digest(rules, bot):
    return digest_of(play_unrecorded(rules, [bot] * len(rules.seats), 0).game)


@pytest.mark.parametrize(("ruleset", "bot"), RELEASED)
def test_version_1_plays_as_it_did(ruleset, bot):
    assert digest(find_ruleset(ruleset).as_of(1).rules(), f"{bot}@1") == RELEASED[ruleset, bot]


@pytest.mark.parametrize("ruleset", ["finnish", "plain", "mini"])
def test_bayes_plays_the_classic_games_as_version_1_did(ruleset):
    assert digest(find_ruleset(ruleset).rules(), "bayes") == RELEASED[ruleset, "bayes"]


SUBCLASSES = """
from mafiazoo.agents.bayes import BayesAgent
from mafiazoo.agents.heuristic import HeuristicAgent


class Heuristic(HeuristicAgent):
    def act(self, view):
        return super().act(view)


class Bayes(BayesAgent):
    def suspicion(self, view):
        return super().suspicion(view)


class Numbered(HeuristicAgent):
    version = 2
"""


@pytest.fixture
def subclasses(tmp_path, monkeypatch):
    (tmp_path / "our_subclasses.py").write_text(SUBCLASSES)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("MAFIAZOO_IMPORTS", "")


@pytest.mark.parametrize("ruleset", ["finnish", "godfather"])
@pytest.mark.parametrize("bot", ["heuristic", "bayes"])
def test_a_game_of_a_users_subclass_resumes_on_version_1(subclasses, tmp_path, ruleset, bot):
    rules, spec, path = (
        find_ruleset(ruleset).rules(),
        f"python:our_subclasses:{bot.title()}",
        tmp_path / "old",
    )
    seats = len(rules.seats)
    old = open_match(rules, [enlist(f"{spec}@1")] * seats, seed=0, out=path)
    for _ in range(5):
        old.step()
    path.write_text(path.read_text().replace(f"{spec}@1", spec))
    assert enlist(spec).version == 2
    game = open_match(rules, [enlist(spec)] * seats, seed=0, out=path).play()
    assert digest_of(game) == RELEASED[ruleset, bot]


def test_a_subclass_with_a_version_of_its_own_has_no_other(subclasses):
    assert not enlist("python:our_subclasses:Numbered").resuming(1).made_from
    with pytest.raises(SetupError, match="does not take its version from one of our bots"):
        enlist("python:our_subclasses:Numbered@1")
