"""The police."""

import pytest

from support.polish import chile, full, refused


def test_pl_16_the_police_know_each_other_and_fire_one_shot():
    scene = full("n1: Investigator shoot Bo, Commissar shoot Ann", also="Mugger Mate")
    assert scene.dead == {"Ann"}
    assert scene.knows("Commissar", "Investigator") == ("investigator", "town")
    assert scene.knows("Commissar", "Mugger") == ("", "")
    assert full("n1: Sergeant shoot Ann, Investigator shoot Bo").dead == {"Bo"}


def test_pl_16_a_cover_holds_all_night_for_one_player_and_is_not_repeated():
    scene = full("n1: Sergeant cover Ann, Boss shoot Ann, Maniac stab Ann, Thug shoot Ann, Rival shoot Bo")
    assert scene.dead == {"Bo"}
    assert full("n1: Sergeant cover Ann", "n2: Boss shoot Ann").dead == {"Ann"}
    for officer in ("Commissar", "Investigator"):
        with refused("PL-16"):
            full("n1: Commissar cover Ann", f"n2: {officer} cover Ann")
    assert not full("n1: Commissar cover Ann", "n3: Commissar cover Ann, Boss shoot Ann").dead


@pytest.mark.parametrize("mishap", ["Drunkard drink Sergeant", "Rival shoot Sergeant"])
def test_pl_16_a_cover_lapses_with_its_officer_without_undoing_what_it_stopped(mishap):
    assert "Ann" in full(f"n1: Sergeant cover Ann, {mishap}, Soldier shoot Ann").dead
    assert "Ann" not in full("n1: Sergeant cover Ann, Boss shoot Ann, Drunkard drink Sergeant").dead


def test_pl_16_a_cover_comes_after_the_chaplain_and_can_be_ordered():
    assert full("n1: Sergeant cover Ann, Chaplain confess Sergeant, Boss shoot Ann").dead == {"Ann"}
    scene = full("d1: Bo story, Bo order police Ann", "n1: Investigator cover Ann, Commissar cover Ann")
    assert sorted(scene.coins("Commissar", "Investigator")) == [0, 2]
    assert scene.coins("Bo") == [0]
    assert all("order to attend to Ann" in scene.told(officer) for officer in ("Commissar", "Investigator"))


def test_pl_17_the_search_shoots_a_boss_on_top_of_the_police_shot():
    scene = full("n1: Commissar search Boss, Investigator shoot Ann", "n2: Commissar search Boss")
    assert scene.dead == {"Ann", "Boss"}
    assert scene.findings("Commissar") == [("Boss", "boss")] * 2
    for name in ("Soldier", "Thug", "Courtesan", "Mugger"):
        scene = full(f"n1: Commissar search {name}")
        assert (scene.findings("Commissar"), scene.dead | scene.jailed) == ([(name, "not_boss")], set())


def test_pl_17_the_commissar_recruits_a_civilian_when_there_is_room():
    offer = "n1: Commissar recruit Ann, Ann accept"
    scene = full(offer)
    assert (scene.is_now("Ann"), scene.knows("Ann", "Commissar")) == (
        ("sergeant", "town"),
        ("commissar", "town"),
    )
    assert full(offer, also="Investigator", unused=True).role("Ann") == "civilian"
    assert (
        full("n1: Commissar recruit Ann, Ann refuse", "n2: Commissar recruit Ann").role("Ann") == "sergeant"
    )
    assert "accept" not in full("n1: Commissar recruit Journalist").offered("night 1", "Journalist")


def test_pl_17_the_commissars_card_is_for_himself_alone():
    assert not full("d1: Ann vote Commissar", "n1: Commissar use_card Commissar").jailed
    assert "use_card" not in full("d1: Ann vote Investigator", "n1:", also="Commissar").verbs(
        "night 1", "Commissar"
    )


def test_pl_7_pl_18_everyone_hears_an_interrogation_and_the_investigator_is_out_of_reach():
    night = "n1: Investigator interrogate Goon, Judge jail Investigator, Maniac stab Investigator"
    scene = full("d1: Ann vote Goon", night)
    assert (scene.knows("Ann", "Goon"), scene.jailed, scene.dead) == (("soldier", "green"), {"Goon"}, set())
    scene = full(
        "d1: Ann vote Journalist", "n1: Investigator interrogate Journalist", Journalist="journalist+red"
    )
    assert scene.knows("Ann", "Journalist") == ("journalist", "")
    with refused("PL-18"):
        full("d1: Ann vote Goon", "n1: Investigator interrogate Ann")


@pytest.mark.parametrize("officer", ["Investigator", "Sergeant"])
def test_pl_19_pl_21_a_search_shoots_a_thug_on_the_spot(officer):
    scene = full(f"n1: {officer} search Thug, Commissar shoot Ann")
    assert (scene.dead, scene.findings(officer)) == ({"Thug", "Ann"}, [("Thug", "thug")])
    scene = full(f"n1: {officer} search Boss")
    assert (scene.mark("Boss", "vest"), scene.findings(officer)) == (1, [("Boss", "not_thug")])


@pytest.mark.parametrize("variant", [full, chile])
def test_pl_19_her_shelter_hides_her_client_from_his_search_but_not_her(variant):
    at_work = "n1: Courtesan seduce Ann"
    scene = variant(f"{at_work}, Investigator search Courtesan")
    assert scene.findings("Investigator") == [("Courtesan", "courtesan")]
    assert scene.having_mark("informer") == {"Courtesan"}
    assert not variant(f"{at_work}, Investigator search Ann").findings("Investigator")
    assert not variant(f"{at_work}, Sergeant search Courtesan").findings("Sergeant")
    assert not variant(f"{at_work}, Investigator shoot Courtesan").dead
    at_the_bar = variant("d1: Courtesan story", "n1: Courtesan bar, Investigator search Courtesan")
    assert not at_the_bar.having_mark("informer")


def test_pl_19_an_informer_tells_the_police_what_she_learned_the_night_before():
    found = "n1: Investigator search Courtesan", "n2: Courtesan seduce Boss, Maniac stab Ann"
    scene = full(*found, "n3: Investigator interrogate Courtesan", also="Commissar Bo")
    assert scene.findings("Commissar") == [("Boss", "high_rank")]
    assert scene.findings("Investigator")[0] == ("Courtesan", "courtesan")
    assert (scene.findings("Bo"), scene.knows("Bo", "Courtesan")) == ([], ("", ""))
    assert not full(*found, "n4: Investigator interrogate Courtesan", also="Commissar").findings("Commissar")
    jailed = "d3: Bo vote Courtesan", "n3: Investigator interrogate Courtesan"
    assert full(*found, *jailed, also="Commissar").findings("Commissar") == [("Boss", "high_rank")]
    assert not full(found[1], *jailed, also="Commissar").findings("Commissar")
    assert not full("n1: Sergeant search Courtesan").having_mark("informer")


@pytest.mark.parametrize("exit", ["d1: Ann vote Commissar", "n1: Maniac stab Commissar"])
def test_pl_20_the_investigator_succeeds_and_keeps_both_sets_of_moves(exit):
    scene = full(
        exit, "d2: Ann vote Bo", "n2: Investigator search Thug", "n3: Investigator search Boss", also="Mayor"
    )
    assert (scene.role("Investigator"), scene.role("Mayor")) == ("commissar", "mayor")
    assert {"recruit", "interrogate", "stake"} <= scene.verbs("night 2", "Investigator")
    assert scene.findings("Investigator") == [("Thug", "thug"), ("Boss", "boss")]


def test_pl_20_a_replaced_commissar_returns_as_sergeant_even_beyond_the_cap():
    scene = full(
        "d1: Bo vote Commissar",
        "n1: Investigator recruit Ann, Ann accept",
        "n2: Commissar use_card Commissar",
    )
    assert [scene.role(name) for name in ("Investigator", "Commissar", "Ann")] == [
        "commissar",
        "sergeant",
        "sergeant",
    ]
    assert not scene.jailed
    assert full("n1: Maniac stab Commissar", also="Sergeant").role("Sergeant") == "sergeant"
