import os
import subprocess
import sys
from collections import Counter

import pytest

from mafiazoo.rules import BUILT_IN, Game, describe_rules, load_rules
from mafiazoo.rules.checks import check_game, check_secret_moves, check_twins, secret_abilities
from support.lenses import LENSES


@pytest.fixture(params=BUILT_IN)
def rules(request):
    return load_rules(request.param)


def test_random_play_keeps_every_invariant(rules):
    verbs = sum((check_game(rules, seed) for seed in range(40 // len(rules.seats))), Counter())
    assert verbs["vote"] > 0


def test_twin_deals_look_the_same(rules):
    assert sum(check_twins(rules, seed, LENSES) for seed in range(1 + 30 // len(rules.seats))) > 0


@pytest.mark.parametrize("name", [name for name in BUILT_IN if name not in ("polish-full", "polish-chile")])
def test_secret_moves_give_away_only_what_is_declared(name):
    rules = load_rules(name)
    tried = {
        ability for seed in range(1 + 12 // len(rules.seats)) for ability in check_secret_moves(rules, seed)
    }
    assert bool(tried) == bool(secret_abilities(rules))


def test_an_exact_deal_seats_the_same_players_as_the_drawn_one(rules):
    drawn = Game(rules, 5)
    exact = Game(rules.id, 5, deal=drawn.deal)
    seated = range(len(drawn.living))
    assert [(exact.roles[s], exact.sides[s]) for s in seated] == [
        (drawn.roles[s], drawn.sides[s]) for s in seated
    ]


def test_the_rules_text_has_every_move(rules):
    text = describe_rules(rules)
    for ability in rules.ability.values():
        assert ability in rules.host or f"`{ability.form}`: {ability.text}" in text


PLAY_ALL = """
import hashlib
from mafiazoo.evals.play.simulation import play_unrecorded
from mafiazoo.rules import BUILT_IN, load_rules
for rules in map(load_rules, BUILT_IN):
    seats = [("heuristic", "random")[seat % 2] for seat in rules.seats]
    print(rules.id, hashlib.sha256(repr(play_unrecorded(rules, seats, 3).game.log).encode()).hexdigest())
"""


def test_games_do_not_depend_on_the_hash_seed():
    def play(hash_seed):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.check_output([sys.executable, "-c", PLAY_ALL], env=environment).splitlines()

    first = play("1")
    assert len(first) == len(BUILT_IN)
    assert first == play("2")
