"""What bots are advised: which move they prefer, and when they pass. Unnamed players are foes at 0.2."""

import pytest
from pytest import approx

from support.clocktower import TEN, lynch, play
from support.shorthand import worth

FOUR = "Dem Adv Wat Due Pil"
"""Four players and a Traveller."""
FIVE = f"{FOUR} Cor"


@pytest.mark.parametrize("verb", ["nominate", "vote"])
def test_nobody_is_for_executing_the_dead_a_traveller_or_a_sure_friend(verb):
    scene = play("night 2 | Dem: kill Cor", TEN)
    for name in ("Cor", "Pil", "Mut"):
        assert worth(scene, "Wat", f"{verb} {name}", Cor=1, Pil=1, Mut=0) == (-1 if verb == "vote" else -0.5)


@pytest.mark.parametrize(("chance", "case"), [(0.9, 0.66), (0.1, -0.012)])
def test_a_nominee_must_be_four_fifths_as_suspect_as_the_average_player(chance, case):
    scene = play(names=FIVE)
    assert worth(scene, "Wat", "vote Dem", Dem=chance, Pil=1) == approx(case)
    assert worth(scene, "Wat", "nominate Dem", Dem=chance, Pil=1) == approx(case / 2)


def test_to_replace_whoever_is_due_takes_a_clearly_better_suspect():
    scene = play(f"night 1 | Adv: shield Cor | day 1 | {lynch('Cor')}")
    worths = [worth(scene, "Wat", "vote Dem", Dem=chance, Cor=0.5) for chance in (0.5, 0.6, 0.9)]
    assert worths == approx([-0.1, 0, 0.3])


@pytest.mark.parametrize(("day", "needed"), [(1, 0.85), (4, 0.7), (12, 0.3), (14, 0.3)])
def test_with_four_alive_bots_wait_for_near_certainty_but_not_for_ever(day, needed):
    scene = play(f"day {day}", FOUR, rounds=0, max_days=20)
    assert worth(scene, "Wat", "vote Dem", Dem=needed) == approx(0)
    assert worth(scene, "Wat", "vote Dem", Dem=1) > 0


def test_with_three_alive_there_is_no_more_waiting():
    assert worth(play(names="Dem Wat Cor"), "Wat", "vote Dem", Dem=0.5, Cor=0.5) > 0


def test_the_dead_keep_their_last_vote_until_four_are_left():
    moves = "night 2 | Dem: kill Cor"
    assert worth(play(moves, f"{FIVE} Tom"), "Cor", "vote Dem", Dem=1) == -1
    assert worth(play(moves, FIVE), "Cor", "vote Dem", Dem=1) > 0


@pytest.mark.parametrize("verb", ["exile", "support"])
@pytest.mark.parametrize(("names", "needed"), [(FIVE, 0.6), (FOUR, 0.3)])
def test_an_exile_takes_less_suspicion_near_the_end(verb, names, needed):
    scene, move = play(names=names), f"{verb} Pil"
    assert worth(scene, "Wat", move, Pil=0.9) == approx(0.9 - needed)
    assert worth(scene, "Pil", move) == approx(-needed)


@pytest.mark.parametrize(("names", "needed"), [(TEN, 0.48), (FOUR, 0.16)])
def test_the_duellist_settles_for_a_weaker_suspect_as_the_table_shrinks(names, needed):
    scene = play(names=names)
    worths = [worth(scene, "Due", "duel Dem", Dem=chance) for chance in (needed, needed + 0.1, 1)]
    assert worths == approx([0, 0.4, 1])


def test_only_the_duellist_duels_and_never_a_traveller():
    scene = play(names=TEN)
    assert worth(scene, "Wat", "duel Dem", Dem=1) == worth(scene, "Due", "duel Pil", Pil=1) == -1


def test_the_demon_prefers_a_claimed_ability_and_avoids_a_guarded_target_and_his_own():
    scene = play(
        "day 1 | Wat: claim watchman | Due: claim townsfolk | War: claim warden"
        " | night 2 | Dem: kill Cor | night 3 | Dem: kill Wat | War: guard Wat",
        TEN,
    )
    rated = {name: worth(scene, "Dem", f"kill {name}", Adv=0) for name in scene.players}
    assert rated["War"] > rated["Mut"] == rated["Due"] > rated["Wat"] > 0
    assert max(rated["Adv"], rated["Cor"], rated["Her"]) < 0


@pytest.mark.parametrize(
    ("one", "other", "advised"), [(0.5, 0, 0.9), (0, 0.5, 0.9), (0.5, 0.5, 0.7), (0, 0, 0.1), (1, 0.3, 0.1)]
)
def test_the_watchman_asks_where_the_answer_is_least_certain_and_never_passes(one, other, advised):
    assert worth(play(), "Wat", "watch Dem Adv", Dem=one, Adv=other) == approx(advised)


def test_he_prefers_a_pair_who_could_both_be_the_demon():
    scene = play("night 2 | Dem: kill Cor", "Dem Wat Cor Due Pil")
    assert worth(scene, "Wat", "watch Dem Cor") == worth(scene, "Wat", "watch Dem Pil") == 0.1
    assert worth(scene, "Wat", "watch Dem Due") > 0.1


def test_the_herald_boosts_the_most_trusted_of_the_living():
    scene = play("night 2 | Dem: kill Cor", TEN)
    worths = [worth(scene, "Her", f"boost {name}", Dem=0.9) for name in ("Her", "Wat", "Dem", "Cor")]
    assert worths[0] > worths[1] > worths[2] > 0 > worths[3]


def test_the_advocate_shields_the_demon_before_a_friend_before_a_foe():
    worths = [worth(play(), "Adv", f"shield {name}", Dem=0, Wat=1) for name in ("Dem", "Adv", "Wat")]
    assert worths[0] > worths[1] > 0 > worths[2]


def test_evil_never_votes_for_its_demon_and_outbids_the_count_against_him():
    assert worth(play(), "Adv", "vote Dem", Dem=1) == -1
    scene = play(f"night 1 | Adv: shield Dem | day 1 | {lynch('Dem')}")
    assert worth(scene, "Adv", "vote Wat", Dem=0.9, Wat=0.1) > 0
