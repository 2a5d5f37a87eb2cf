"""The Muggers, the Thugs and the Maniac."""

import pytest

from support.polish import by_seed, full, refused


def robbing(victim, night=1):
    return f"n{night}: Mugger rob {victim}, Mate rob {victim}"


@pytest.mark.parametrize("victim", ["Ann", "Mayor", "Lord", "Imp"])
def test_pl_39_pl_40_a_victim_loses_his_coins_and_the_next_days_vote(victim):
    votes = f"{victim} vote Bo, Bo vote Cy"
    scene = full(f"d1: {victim} story", robbing(victim), f"d2: {votes}")
    assert (scene.coins(victim, "Mugger", "Mate"), scene.jailed) == ([0, 1, 1], {"Cy"})
    assert scene.sinners - {"Lord"} == {"Mugger", "Mate"}
    assert full(robbing(victim), f"d3: {victim} vote Bo").jailed == {"Bo"}


def test_pl_39_an_odd_coin_is_taken_too():
    scene = full("d1: Ann story", robbing("Ann"), story_pay=1)
    assert (scene.coins("Ann"), sorted(scene.coins("Mugger", "Mate"))) == ([0], [0, 1])


@pytest.mark.parametrize(
    "night",
    [
        "n1: Mugger rob Ann",
        "n1: Mugger rob Ann, Mate rob Bo",
        robbing("Ann") + ", Drunkard drink Mate",
        robbing("Ann") + ", Mayor direct Mate Mugger",
    ],
)
def test_pl_39_they_act_only_together(night):
    scene = full(night, also="Mate")
    assert not scene.having_mark("beaten") | scene.sinners


def test_pl_39_a_lone_mugger_cannot_rob_and_a_pair_is_directed_as_one():
    assert "rob" not in full("d1: Ann vote Mate", "n1:", also="Mugger").verbs("night 1", "Mugger")
    assert full(robbing("Ann") + ", Mayor direct Mate Bo").having_mark("beaten") == {"Bo"}


def test_pl_39_their_first_attack_on_the_chaplain_gets_one_of_them_confessed():
    scene = full(robbing("Chaplain"))
    assert scene.findings("Chaplain") in ([("Mugger", "sinless")], [("Mate", "sinless")])
    assert not scene.having_mark("beaten")
    scene = full(robbing("Chaplain"), robbing("Chaplain", 2))
    assert (scene.having_mark("beaten"), scene.mark("Chaplain", "grace")) == ({"Chaplain"}, 1)


@pytest.mark.parametrize(("victim", "fate"), [("Soldier", "dead"), ("Sergeant", "jailed")])
def test_pl_40_against_mafia_or_police_they_lose_one_of_them_or_become_thugs(victim, fate):
    scenes = by_seed(full, f"d1: {victim} story", robbing(victim), seeds=30)
    wins = [scene for scene in scenes if scene.role("Mugger") == "thug"]
    assert 8 < len(wins) < 22
    for scene in wins:
        assert (scene.is_now("Mugger"), scene.knows("Mugger", "Mate")) == (
            ("thug", "thugs"),
            ("thug", "thugs"),
        )
        assert (scene.dead | scene.jailed, scene.coins(victim), scene.having_mark("beaten")) == (
            set(),
            [2],
            {victim},
        )
    losses = [scene for scene in scenes if scene not in wins]
    assert {frozenset(scene.having(fate)) for scene in losses} == {frozenset({"Mugger"}), frozenset({"Mate"})}
    assert losses[0].sinners == ({victim} if victim == "Soldier" else set())


def test_pl_40_the_mafia_shoot_and_the_maniac_knifes_and_a_beaten_maniac_loses_his_coins():
    vests = {"Mugger": "mugger+vest", "Mate": "mugger+vest"}
    assert not any(scene.dead for scene in by_seed(full, robbing("Soldier"), **vests, seeds=6))
    scenes = by_seed(full, "d1: Maniac story", robbing("Maniac"), robbing("Maniac", 2), **vests)
    outcomes = {(len(scene.dead), scene.coins("Maniac")[0], scene.role("Mate")) for scene in scenes}
    assert outcomes == {(1, 2, "mugger"), (0, 0, "mugger")}


def test_pl_40_a_robbed_clan_member_can_still_shoot():
    scenes = by_seed(full, robbing("Soldier") + ", Soldier shoot Ann", seeds=6)
    assert all("Ann" in scene.dead for scene in scenes)
    assert any(scene.role("Mate") == "thug" for scene in scenes)


def test_pl_40_one_thug_must_shoot_every_night():
    scene = full("n1: Thug shoot Ann, Brute shoot Bo", "d2: Cy vote Thug", "n2:")
    moves = {(when, name): d.optional for when, name, d in scene.asked if d.topic == "night"}
    assert len(scene.dead) == 1
    assert [moves["night 1", "Thug"], moves["night 1", "Brute"], moves["night 2", "Brute"]] == [
        False,
        True,
        False,
    ]


def test_pl_41_the_maniac_never_stabs_himself():
    with refused("PL-41"):
        full("n1: Maniac stab Maniac")
    assert full("n1: Mayor direct Maniac Maniac, Maniac stab Ann").mark("Maniac", "siren") == 1


def test_pl_41_his_first_attack_on_the_chaplain_gets_him_confessed():
    stabs = [f"n{n}: Maniac stab Chaplain" for n in (2, 3, 4)]
    scene = full("n1: Maniac stab Ann", *stabs[:2])
    assert (scene.findings("Chaplain"), scene.dead) == ([("Maniac", "sinful")], {"Ann"})
    assert full("n1: Maniac stab Ann", *stabs).dead == {"Ann", "Chaplain"}
    assert len(full(robbing("Chaplain") + ", Maniac stab Chaplain").findings("Chaplain")) == 2
