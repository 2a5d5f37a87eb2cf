"""Secrets, whole games and bots."""

import pytest

from mafiazoo.rules import Game, load_rules
from mafiazoo.rules.checks import check_game, check_twins
from support.clocktower import TEN, lynch, play, twin
from support.golden import assert_golden
from support.lenses import LENSES
from support.scenes import assert_twins
from support.shorthand import worth

TABLES = [
    {},
    {"players": 5, "travellers": "none"},
    {"players": 13, "travellers": "herald@1-3", "reserved": 1},
]


def test_a_travellers_side_does_not_show():
    moves = "day 1 | Dem: exile Pil | Mut Wat War Cor Due: support Pil | night 2"
    assert_twins(twin(moves, TEN), twin(moves, TEN, Her="herald+evil", Pil="pilgrim+good"), "Dem", "Cor")


def test_a_guarded_kill_looks_like_no_kill():
    guarded = "night 2 | War: guard Cor"
    assert_twins(twin(f"{guarded} | Dem: kill Cor"), twin(guarded), "War", "Cor", "Wat")


def test_the_victims_role_does_not_show():
    moves = "night 2 | Dem: kill Wat | day 2"
    assert_twins(twin(moves), twin(moves, Wat="coroner", Cor="watchman"), "Dem", "Ald")


def test_a_shield_and_a_boost_do_not_show_until_they_matter():
    plain = f"day 1 | {lynch('Cor')}"
    assert_twins(twin(f"night 1 | Adv: shield Ald | Her: boost Ald | {plain}", TEN), twin(plain, TEN), "Ald")


def test_failed_duels_look_alike():
    moves = "day 1 | Due: duel Adv"
    bluffed = twin(moves, Due="coroner", Cor="duellist", Adv="demon", Dem="devils_advocate")
    assert_twins(twin(moves), bluffed, "Wat")


@pytest.mark.parametrize("options", TABLES)
def test_random_games_keep_the_engines_promises(options):
    rules = load_rules("clocktower", **options)
    for seed in range(2):
        check_game(rules, seed)
    assert sum(check_twins(rules, seed, LENSES) for seed in range(2))


@pytest.mark.parametrize("options", TABLES)
def test_a_drawn_deal_sets_up_the_same_game(options):
    drawn = Game("clocktower", 3, **options)
    for again in (Game("clocktower", 3, deal=drawn.deal), Game("clocktower", 3, deal=drawn.deal, **options)):
        assert (again.log, again.marks) == (drawn.log, drawn.marks)
        assert "+" not in repr(again.rules), "a side is in the public options"


def test_golden_playthrough():
    assert_golden("clocktower")


@pytest.mark.parametrize(
    ("moves", "name", "wise", "foolish", "foes"),
    [
        ("", "Wat", "nominate Dem", "nominate Cor", {"Dem": 0.8, "Cor": 0.1}),
        ("night 2 | Dem: kill Adv", "Wat", "vote Dem", "vote Adv", {"Dem": 0.5, "Adv": 1}),
        ("", "Wat", "exile Pil", "exile Her", {"Pil": 0.9}),
        ("", "Due", "duel Dem", "duel Pil", {"Dem": 0.7, "Pil": 1}),
        ("", "Dem", "kill Wat", "kill Adv", {"Adv": 0}),
        ("", "Adv", "shield Dem", "shield Wat", {"Dem": 0, "Wat": 1}),
        ("night 2 | Dem: kill Cor", "Her", "boost Wat", "boost Cor", {}),
    ],
)
def test_advice_for_bots(moves, name, wise, foolish, foes):
    scene = play(moves, TEN)
    assert 1 >= worth(scene, name, wise, **foes) > 0 > worth(scene, name, foolish, **foes) >= -1


def test_bots_keep_what_they_cannot_use_well():
    scene = play(
        "day 1 | Wat: claim watchman | night 2 | Dem: kill Cor | night 3 | Dem: kill Ald | War: guard Ald"
    )
    assert worth(scene, "Wat", "duel Dem", Dem=1) < 0
    assert worth(scene, "Cor", "vote Dem", Dem=0.6) < 0
    assert worth(scene, "Dem", "kill Wat") > worth(scene, "Dem", "kill Mut") > worth(scene, "Dem", "kill Ald")
    assert worth(scene, "Wat", "watch Dem Adv") > worth(scene, "Wat", "watch Dem Cor")


def test_scores_ask_how_well_good_finds_evil():
    sides = load_rules("clocktower").sides
    assert [(side.id, side.uninformed, side.hidden) for side in sides] == [
        ("good", True, False),
        ("evil", False, True),
    ]


def test_the_watchman_asks_where_the_answer_is_least_certain():
    scene = play()
    even = worth(scene, "Wat", "watch Dem Adv", Dem=0.5, Adv=0)
    assert even > worth(scene, "Wat", "watch Dem Adv", Dem=0.3, Adv=0)
    assert even > worth(scene, "Wat", "watch Dem Adv", Dem=0.7, Adv=0)
