"""Secrets, whole games and bots."""

import pytest

from mafiazoo.rules import Game, load_rules
from mafiazoo.rules.checks import check_game, check_twins
from support.godfather import oust, twin
from support.golden import assert_golden
from support.lenses import LENSES
from support.scenes import assert_twins

MATADOR_OUT = f"day 1 | {oust('Mat')} | night 1"
SAUL_OUT = f"day 1 | {oust('Saul')}"


@pytest.mark.parametrize(
    ("one", "other", "watchers"),
    [
        ("night 1 | Sher: guess Ann citizen", "night 1 | God: sense Ann citizen", "Bo Ann"),
        ("night 1 | Sher: guess Ann leon", "night 1", "Ann God"),
        ("night 1 | God: shoot Leon", "night 1 | God: shoot Sher", "Leon Sher Bo"),
        ("night 1 | God: shoot Ann | Wat: save Ann", "night 1 | Wat: save Ann", "Wat Ann"),
        ("night 1 | Leon: shoot God", "night 1 | Mat: block Wat", "God Bo"),
        ("night 1 | Leon: shoot Ann | God: shoot Saul", "night 1 | Leon: shoot Bo | God: shoot Saul", "Ann"),
        (f"{MATADOR_OUT} | God: buy Ann", f"{MATADOR_OUT} | God: buy Wat", "Bo Wat Mat"),
    ],
)
def test_secret_moves_do_not_show(one, other, watchers):
    assert_twins(twin(f"{one} | night 2"), twin(f"{other} | night 2"), *watchers.split())


def test_the_role_that_sherlock_takes_does_not_show():
    assert_twins(
        twin("night 1 | Sher: guess Ann citizen"),
        twin("night 1 | Sher: guess Ann matador", Ann="matador", Mat="citizen"),
        "Bo",
    )


def test_a_face_off_does_not_show_with_whom():
    one, other = (f"{SAUL_OUT} | Saul: face_off {name} | night 1" for name in ("God", "Leon"))
    assert_twins(twin(one, ["face_off"]), twin(other, ["face_off"]), "Bo")


def test_the_team_does_not_learn_what_a_lost_member_has_become():
    moves = f"day 1 | {oust('Ann')} | Ann: face_off Saul | night 1"
    assert_twins(twin(moves, ["face_off"]), twin(moves, ["face_off"], Ann="sherlock", Sher="citizen"), "God")


@pytest.mark.parametrize(
    "options", [{}, {"mafia_chat": True, "cast": "godfather,sherlock,sherlock,kane,kane,constantine,citizen"}]
)
def test_random_games_keep_the_engines_promises(options):
    rules = load_rules("godfather", **options)
    for seed in range(3):
        check_game(rules, seed)
    assert sum(check_twins(rules, seed, LENSES) for seed in range(2))
    drawn = Game(rules, 3)
    assert Game(rules, 3, deal=drawn.deal).log == drawn.log


def test_golden_playthrough():
    assert_golden("godfather")


def test_scores_ask_the_town_about_the_mafia_before_any_vote_or_handshake():
    rules = load_rules("godfather")
    assert [side.id for side in rules.sides if side.uninformed] == ["town"]
    assert [side.id for side in rules.sides if side.hidden] == ["mafia"]
    assert {topic.id for topic in rules.topic.values() if topic.ballot} == {
        "first_vote",
        "second_vote",
        "handshake",
    }
