"""Whole games: invariants, the books, bots and the golden playthroughs."""

from random import Random

import pytest

from mafiazoo.evals.play.simulation import simulate
from mafiazoo.rules import Game, load_rules
from mafiazoo.rules.checks import check_game, check_twins, random_play
from support.golden import assert_golden
from support.lenses import LENSES
from support.polish_books import discrepancies

RULESETS = ["polish-full", "polish-short", "polish-chile"]
pytestmark = pytest.mark.parametrize("ruleset", RULESETS)


def played(ruleset, seed):
    game = Game(ruleset, seed)
    for _ in random_play(game, Random(seed)):
        pass
    return game


def test_golden_playthrough(ruleset):
    assert_golden(ruleset, max_days=4)


def test_random_play_keeps_the_engines_promises(ruleset):
    assert check_game(load_rules(ruleset, max_days=5), 1)["vote"]
    assert sum(check_twins(load_rules(ruleset), seed, LENSES) for seed in range(3))


def test_a_drawn_deal_given_back_sets_up_the_same_game(ruleset):
    drawn = Game(ruleset, 3)
    assert Game(ruleset, 3, deal=drawn.deal).log == drawn.log


def test_coins_and_items_are_accounted_for(ruleset):
    for seed in range(2):
        game = played(ruleset, seed)
        assert discrepancies(game, game.deal) == []
    boss = game.roles.index("boss")
    game.status[boss] = "alive"
    for key in (("coins", game.sides.index("town")), ("vest", boss), ("coins", boss)):
        game.marks[key] = game.marks.get(key, 0) + 1000
    assert len(discrepancies(game, game.deal)) == 3


def test_the_heuristic_bot_earns_spends_orders_and_recruits(ruleset):
    unseen = {"story", "order", "order_taken", "recruit"}
    # Not every game gives a clan somebody to recruit.
    for match in simulate(load_rules(ruleset, max_days=6), "heuristic", 8, seed=1):
        assert not match.faults
        unseen -= {move.verb for _, move in match.game.history}
        unseen -= {"order_taken"} & {event.word for event in match.game.events}
        if not unseen:
            break
    assert not unseen
