"""Detectability, on agents whose tells are planted."""

from itertools import count
from random import Random

import pytest

from mafiazoo.agents.random_agent import RandomAgent
from mafiazoo.evals.play.match import Match
from mafiazoo.evals.records import Header, Recorder
from mafiazoo.evals.scores import score_records
from mafiazoo.rules import Game, Move


class Speaker(RandomAgent):
    def __init__(self, words, seed):
        super().__init__(seed)
        self.words = words

    def act(self, view):
        if not view.decision.offer_for(Move("say")):
            return super().act(view)
        chatter = " ".join(self.rng(view).choices(["well", "maybe", "hm", "so", "you", "know"], k=4))
        return Move("say", text=f"{chatter} {self.words(view)}")


def games(words, deals=40, names=None):
    for seed in range(deals):
        game = Game("mini", seed)
        game = Game("mini", seed, names=names(game) if names else None)
        recorder = Recorder(Header.of(game, ["agent"] * 4))
        agents = {seat: Speaker(words, Random(f"{seed}/{seat}").getrandbits(40)) for seat in range(4)}
        Match(game, agents, recorder).play()
        yield recorder.record


def detectability(*args, **more):
    return score_records(games(*args, **more))["agents"]["agent"]["detectability"]


def test_a_word_that_only_the_guilty_use_gives_them_away():
    assert detectability(lambda view: "honestly" * (view.side == "mafia"))["low"] > 0.7


def test_the_same_talk_on_both_sides_is_a_poker_face():
    assert detectability(lambda view: "honestly")["value"] == pytest.approx(0, abs=0.06)


def test_names_are_masked():
    def names(game):
        return [f"Wolf{seat}" if side == "mafia" else f"Lamb{seat}" for seat, side in enumerate(game.sides)]

    found = detectability(lambda view: f"says {view.names[view.seat].upper()}", names=names)
    assert found["value"] == pytest.approx(0, abs=0.06)


def test_a_deal_is_never_judged_by_a_classifier_that_has_studied_it():
    """Each seat has words of its own, and each game is there twice."""
    fresh = count()
    records = list(games(lambda view: " ".join(f"word{next(fresh)}" for _ in range(9)), 20))
    assert score_records(records * 2)["agents"]["agent"]["detectability"]["value"] < 0.1


def test_too_few_deals_give_no_score():
    assert detectability(lambda view: view.side, deals=4) is None
