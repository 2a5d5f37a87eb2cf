"""Secrets, whole games and bots."""

import pytest

from mafiazoo.rules import HOST, Game, load_rules
from mafiazoo.rules.checks import check_game, check_twins
from support.clocktower import EIGHT, ROLES, TEN, lynch, twin
from support.golden import assert_golden
from support.lenses import LENSES
from support.scenes import assert_twins, script
from support.shorthand import cast_of, skip_until

TABLES = [
    {},
    {"players": 5, "travellers": "none"},
    {"players": 13, "travellers": "herald@1-3", "reserved": 1},
]


def test_a_travellers_side_does_not_show():
    moves = "day 1 | Dem: exile Pil | Mut Wat War Cor Due: support Pil | night 2"
    assert_twins(twin(moves, TEN), twin(moves, TEN, Her="herald+evil", Pil="pilgrim+good"), "Dem", "Cor")


def test_ct_10_a_side_in_the_timetable_does_not_show():
    good, evil, drawn = (
        script("clocktower", cast_of(EIGHT, ROLES), {"day 2": {}}, travellers=f"herald{side}@1-2")
        for side in ("+good", "+evil", "")
    )
    assert_twins(good, evil, "Dem", "Cor")
    assert_twins(evil, drawn, "Cor")


@pytest.mark.parametrize(
    ("option", "value"),
    [("travellers", "pilgrim,herald{}"), ("cast", "demon,mutant,warden,coroner,townsfolk,herald{}")],
)
def test_ct_10_a_side_in_the_options_is_played_but_only_the_host_reads_it(option, value):
    games = [Game("clocktower", 1, **{option: value.format(side)}) for side in ("+good", "+evil", "")]
    herald, demon = (skip_until(games[0], "day 1").roles.index(role) for role in ("herald", "demon"))
    assert [skip_until(game, "day 1").sides[herald] for game in games][:2] == ["good", "evil"]
    assert games[0].view(demon) == games[1].view(demon) == games[2].view(demon)
    assert "+evil" in repr(games[1].view(HOST).rules)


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


def test_scores_ask_how_well_good_finds_evil():
    sides = load_rules("clocktower").sides
    assert [(side.id, side.uninformed, side.hidden) for side in sides] == [
        ("good", True, False),
        ("evil", False, True),
    ]
