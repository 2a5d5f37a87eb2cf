"""Death, nominations and execution."""

import pytest

from mafiazoo.rules.clocktower.execution import execute
from support.clocktower import EIGHT, TEN, lynch, play
from support.shorthand import asked, choices, host_log, verbs


def test_ct_1_a_player_killed_before_their_turn_does_not_wake():
    scene = play("night 2 | Dem: kill Wat | Wat: watch Dem Adv", unused=True)
    assert scene.dead == {"Wat"}
    assert scene.unused == ["night 2, Wat: watch Dem Adv"]
    assert scene.findings("Wat") == []


def test_ct_1_the_dead_have_no_night_move():
    scene = play(f"day 1 | {lynch('War')} | night 2")
    assert asked(scene, "night 2", "night") == ["Dem", "Adv", "Wat"]


def test_ct_1_a_shield_ends_with_the_advocate():
    scene = play(f"night 2 | Adv: shield Cor | Dem: kill Adv | day 2 | {lynch('Cor')}")
    assert scene.dead == {"Adv", "Cor"}


def test_ct_1_a_boost_ends_with_the_herald():
    moves = "night 2 | Her: boost Wat | Dem: kill Her | day 2 | Wat: nominate Cor, vote Cor"
    assert "There is one vote to execute Cor." in play(moves, TEN).told("Cor")


def test_ct_2_night_deaths_wait_for_the_morning_and_show_no_role():
    scene = play("night 2 | Dem: kill Cor | Wat: watch Mut Ald")
    assert scene.told("Wat").endswith("Result: Ald is good.\nCor died in the night.")
    assert scene.view("Wat").role_of(scene.seat("Cor")) == scene.view("Wat").side_of(scene.seat("Cor")) == ""
    assert scene.told("Wat").count("Nobody died in the night.") == 1


def test_ct_2_day_deaths_are_told_at_once_and_show_no_role():
    assert play(f"day 1 | {lynch('Adv')}").told("Mut").endswith("and the day is over.\nAdv dies.")


def test_ct_3_the_dead_talk_but_cannot_nominate():
    scene = play("night 2 | Dem: kill Cor | day 2 | Cor: accuse Dem")
    assert "Cor says (accuses Dem)." in scene.told("Wat")
    assert not {"nominate", "duel"} & verbs(scene, "day 2", "Cor")


def test_ct_3_the_last_vote_counts_and_is_spent_whatever_the_result():
    scene = play("""
        night 2 | Dem: kill Cor
        day 2 | Wat: nominate Dem | Cor: vote Dem | War: nominate Adv
        day 3 | Wat: nominate Dem
    """)
    assert "There is one vote to execute Dem." in scene.told("Wat")
    assert scene.dead == {"Cor"}
    assert choices(scene, "day 2", "Cor", "vote") == {"Dem"}
    assert "vote" not in verbs(scene, "day 3", "Cor")


def test_ct_3_a_last_vote_that_is_not_cast_keeps():
    moves = "night 2 | Dem: kill Cor | day 2 | Wat: nominate Dem | day 3 | Wat: nominate Adv"
    assert play(f"{moves} | Wat War Due Cor: vote Adv").dead == {"Cor", "Adv"}


def test_ct_3_votes_cast_in_life_do_not_spend_the_last():
    scene = play(f"day 1 | {lynch('War')} | day 2 | Wat: nominate Dem | War: vote Dem")
    assert "There is one vote to execute Dem." in scene.told("Wat")


def test_ct_4_anyone_but_a_traveller_can_be_nominated():
    scene = play("night 2 | Dem: kill Cor | day 2", TEN)
    assert choices(scene, "day 2", "Wat", "nominate") == set(EIGHT.split())
    assert choices(scene, "day 2", "Pil", "nominate") == set(EIGHT.split())


def test_ct_4_each_nominates_and_is_nominated_once_a_day():
    scene = play("day 1 | Dem: nominate Cor, nominate Due | day 2 | Dem: nominate Cor", unused=True)
    assert scene.unused == ["day 1, Dem: nominate Due"]
    assert choices(scene, "day 1", "Adv", "nominate") == set(EIGHT.split()) - {"Cor"}


def test_ct_4_accuser_and_nominee_speak_then_hands_go_round_in_the_open():
    scene = play("day 1 | Ald: nominate Wat, accuse Wat | Wat: defend Wat | Dem Cor: vote Wat", rounds=0)
    turns = [(name, decision.topic) for _, name, decision in scene.asked]
    start = turns.index(("Ald", "accusation"))
    hands = [(name, "hand") for name in ("War", "Cor", "Due", "Ald", "Dem", "Adv", "Mut", "Wat")]
    assert turns[start + 1 : start + 10] == [("Wat", "defence"), *hands]
    assert [line for line in scene.told("Mut").splitlines() if "Wat" in line] == [
        "Ald nominates Wat.", "Ald says (accuses Wat).", "Wat says (defends Wat).",
        "Cor votes to execute Wat.", "Dem votes to execute Wat.", "There are 2 votes to execute Wat.",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("names", "voters", "executed"),
    [
        (EIGHT, "Mut Wat War", False),
        (EIGHT, "Mut Wat War Due", True),
        (f"{EIGHT} Tom", "Mut Wat War Due", False),
        (f"{EIGHT} Tom", "Mut Wat War Due Tom", True),
        (TEN, "Mut Wat War Due", False),
        (TEN, "Mut Wat War Due Pil", True),
    ],
)
def test_ct_5_it_takes_half_of_the_living_travellers_included(names, voters, executed):
    scene = play(f"day 1 | Wat: nominate Cor | {voters}: vote Cor", names)
    assert scene.dead == ({"Cor"} if executed else set())
    assert ("nobody is executed" in scene.told("Wat")) != executed
    assert ("CT-5" in scene.rulings()) == executed


def test_ct_5_the_dead_do_not_raise_the_threshold():
    assert play(f"night 2 | Dem: kill Tom | day 2 | {lynch('Cor')}", f"{EIGHT} Tom").dead == {"Tom", "Cor"}


@pytest.mark.parametrize(("more", "dead"), [("Dem Adv Mut", "Cor"), ("Dem Adv Mut Wat War", "Due")])
def test_ct_5_the_higher_count_is_executed_and_the_living_vote_each_time(more, dead):
    assert play(f"day 1 | {lynch('Cor')} | War: nominate Due | {more}: vote Due").dead == {dead}


def test_ct_5_a_count_below_the_threshold_must_still_be_beaten():
    scene = play(
        f"day 1 | {lynch('Cor')} | War: exile Pil | Dem Adv Mut Wat War: support Pil"
        " | Cor: nominate Due | Dem Adv Mut Wat: vote Due",
        f"{EIGHT} Pil",
    )
    assert scene.dead == {"Pil"}
    assert "CT-6" not in scene.rulings()


def test_ct_5_nominations_close_after_a_whole_round_of_passes():
    assert asked(play("day 1"), "day 1", "turn") == EIGHT.split()
    assert asked(play("day 1 | Mut: nominate Dem"), "day 1", "turn") == EIGHT.split() * 2


def test_ct_5_counts_do_not_carry_over_to_the_next_day():
    moves = f"night 1 | Adv: shield Cor | day 1 | {lynch('Cor')} | Dem: vote Cor | day 2"
    assert play(moves).dead == set()
    assert play(f"{moves} | {lynch('Adv')}").dead == {"Adv"}


TIE = f"day 1 | {lynch('Cor')} | War: nominate Due | Dem Adv Mut Wat: vote Due"


def test_ct_6_a_tie_executes_nobody():
    scene = play(TIE)
    assert scene.dead == set()
    assert "tied" in scene.told("Ald")
    assert "CT-6" in scene.rulings()


@pytest.mark.parametrize(("voters", "dead"), [("Dem Mut Wat War", set()), ("Dem Mut Wat War Due", {"Adv"})])
def test_ct_6_a_later_nominee_must_beat_the_tie(voters, dead):
    assert play(f"{TIE} | Ald: nominate Adv | {voters}: vote Adv").dead == dead


def test_ct_7_ct_16_a_shielded_player_is_executed_and_lives():
    scene = play(f"night 1 | Adv: shield Dem | day 1 | {lynch('Dem')}")
    assert (scene.dead, scene.winners) == (set(), [])
    assert scene.told("Wat").endswith("Dem is executed, and the day is over.\nDem does not die.")
    assert scene.rulings()[-2:] == ["CT-5", "CT-16"]


def test_ct_7_executing_the_dead_kills_nobody():
    scene = play(f"night 2 | Dem: kill Ald | day 2 | {lynch('Ald')} | night 3")
    assert "Ald is executed, and the day is over." in scene.told("Wat")
    assert "Ald dies" not in scene.told("Wat")
    assert scene.findings("Cor") == []


@pytest.mark.parametrize(("shielded", "dead"), [("Dem", {"Mut"}), ("Mut", set())])
def test_ct_8_ct_9_an_execution_by_an_ability_ends_the_day_even_without_a_death(shielded, dead):
    moves = f"night 1 | Adv: shield {shielded} | day 1 | Mut: claim mutant | Ald: accuse Dem | {lynch('Cor')}"
    scene = play(f"{moves} | night 2", unused=True)
    assert scene.dead == dead
    assert len(scene.unused) == 6
    assert scene.told("Wat").count("executed") == 1
    assert scene.findings("Cor") == [(name, "good") for name in dead]


def test_ct_8_an_ability_cannot_execute_once_the_day_is_over():
    scene = play(f"day 1 | {lynch('Cor')}")
    execute(scene.game, scene.seat("Mut"), "CT-9")
    assert scene.game.alive(scene.seat("Mut"))
    assert host_log(scene)[-1] == "[CT-8] Mut is not executed: the day is over."


def test_ct_8_whoever_was_due_is_spared_by_an_earlier_execution():
    scene = play(f"day 1 | {lynch('Cor')} | Ald: nominate Mut | Mut: claim mutant", rounds=0)
    assert scene.dead == {"Mut"}


def test_ct_16_the_shield_is_for_one_player_one_day_and_executions_only():
    assert play(f"night 1 | Adv: shield Dem | day 1 | {lynch('Cor')}").dead == {"Cor"}
    assert play(f"night 1 | Adv: shield Cor | day 2 | {lynch('Cor')}").dead == {"Cor"}
    assert play("night 2 | Adv: shield Cor | Dem: kill Cor").dead == {"Cor"}
    assert play("night 1 | Adv: shield Dem | day 1 | Due: duel Dem").dead == {"Dem"}
    assert play(f"night 1 | Adv: shield Adv | day 1 | {lynch('Adv')}").dead == set()


def test_ct_16_he_must_choose_a_living_player_and_never_last_nights():
    scene = play(f"night 1 | Adv: shield Dem | day 1 | {lynch('Cor')} | night 2 | Adv: shield Adv | night 3")
    living = set(EIGHT.split()) - {"Cor"}
    assert scene.side("Adv") == "evil"
    assert scene.offered("night 2", "Adv") == {f"shield {name}" for name in living - {"Dem"}}
    assert choices(scene, "night 3", "Adv", "shield") == living - {"Adv"}


@pytest.mark.parametrize(
    ("names", "moves", "winners"),
    [
        (EIGHT, f"day 1 | {lynch('Dem')}", ["good"]),
        (EIGHT, f"day 1 | {lynch('Adv')}", []),
        ("Dem Tom Tim Her Pil", "night 2 | Dem: kill Tom", ["evil"]),
        ("Dem Tom Tim Pil", "night 2 | Dem: kill Pil", []),
        ("Dem Tom Tim", "day 1 | Dem: nominate Tom | Dem Tim: vote Tom", ["evil"]),
        ("Dem Tom Tim", "day 1 | Tom: nominate Dem | Tom Tim: vote Dem", ["good"]),
        ("Dem Adv Tom", "night 2 | Dem: kill Dem", ["good"]),
        ("Adv Tom Tim", "day 1", []),
    ],
)
def test_ct_27_who_wins(names, moves, winners):
    assert play(moves, names).winners == winners


def test_ct_27_the_dead_and_travellers_share_their_sides_result():
    scene = play("night 2 | Dem: kill Cor | day 2 | Due: duel Dem", TEN)
    losers = {name for name in TEN.split() if scene.game.outcome.reward(scene.seat(name)) < 0}
    assert losers == {"Dem", "Adv", "Pil"}
