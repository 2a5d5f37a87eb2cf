"""The clans."""

import pytest

from support.polish import by_seed, full, refused

OFFERED = "n1: Recruiter recruit Ann, Ann refuse"


def test_pl_9_a_clan_knows_itself_and_not_its_rival():
    scene = full("d1:", also="Boss Recruiter Rival Scout")
    assert scene.knows("Boss", "Recruiter") == ("recruiter", "red")
    assert scene.knows("Scout", "Rival") == ("boss", "green")
    assert scene.knows("Boss", "Rival") == ("", "")


def test_pl_9_each_clan_fires_one_shot_the_leaders_or_else_the_earliest():
    assert full("n1: Soldier shoot Cy, Recruiter shoot Bo, Boss shoot Ann, Goon shoot Di").dead == {
        "Ann",
        "Di",
    }
    scene = full("n1: Soldier shoot Cy, Recruiter shoot Bo", also="Boss")
    assert (scene.dead, scene.sinners) == ({"Bo"}, {"Recruiter"})
    assert full("n1: Mayor shoot Cy, Boss shoot Bo", Mayor="mayor+red").dead == {"Bo"}
    assert full("n1: Mayor shoot Cy, Maniac stab Bo, Commissar shoot Ann").dead == {"Ann", "Bo", "Cy"}


def test_pl_9_pl_15_poison_is_unlimited_and_is_not_the_shot():
    scene = full("n1: Soldier poison Ann, Rookie poison Di, Boss shoot Cy", "n2: Soldier poison Bo", "n3:")
    assert scene.dead == {"Ann", "Bo", "Cy", "Di"}


def test_pl_9_a_clan_has_at_most_four_free_members():
    recruiting = "n1: Recruiter recruit Ann, Ann accept"
    assert full(recruiting, also="Boss Soldier").side("Ann") == "red"
    assert full(recruiting, also="Boss Soldier Rookie", unused=True).side("Ann") == "town"
    assert full("d1: Bo vote Rookie", recruiting, also="Boss Soldier").side("Ann") == "red"
    scene = full("d1: Bo story", f"{recruiting}, Bo buy_card red", also="Boss Soldier", unused=True)
    assert (scene.side("Bo"), scene.side("Ann")) == ("red", "town")


@pytest.mark.parametrize("exit", ["d2: Bo vote Boss", "n2: Maniac stab Boss"])
def test_pl_10_the_soldier_with_most_crimes_succeeds(exit):
    scene = full("n1: Rookie shoot Ann", exit, "d3:", also="Soldier Recruiter")
    assert [scene.role(name) for name in ("Rookie", "Soldier", "Recruiter")] == [
        "boss",
        "soldier",
        "recruiter",
    ]
    assert scene.knows("Recruiter", "Rookie") == ("boss", "red")
    assert scene.knows("Zed", "Rookie") == ("", "")


def test_pl_10_the_heir_of_a_jailed_boss_leads_that_very_night():
    scene = full("d1: Ann vote Boss", "n1:", also="Soldier")
    assert scene.verbs("night 1", "Soldier") == {"shoot", "search", "pass"}


def test_pl_10_equal_crimes_go_to_the_longest_serving():
    joining = "n1: Recruiter recruit Bo, Bo accept", "n2: Recruiter recruit Ann, Ann accept"
    scene = full(*joining, "n3: Maniac stab Boss")
    assert (scene.role("Bo"), scene.role("Ann")) == ("boss", "soldier")


def test_pl_10_then_the_recruiter_with_his_moves_and_agents_then_any_member():
    scene = full(
        "n1: Recruiter recruit Drunkard, Maniac stab Boss", "d2: Recruiter order drunkard Ann", "n2:",
        Journalist="journalist+red",
    )  # fmt: skip
    assert (scene.role("Recruiter"), scene.role("Journalist")) == ("boss", "journalist")
    assert {"search", "recruit", "shoot", "stake"} <= scene.verbs("night 2", "Recruiter")
    assert scene.offered("night 2", "Drunkard") == {"drink Ann"}
    scene = full("n1: Maniac stab Boss", "n2:", Journalist="journalist+red")
    assert scene.role("Journalist") == "boss"
    assert {"follow", "shoot"} <= scene.verbs("night 2", "Journalist")


def test_pl_10_a_freed_boss_returns_as_a_soldier_unless_nobody_has_his_place():
    jailed = "d1: Ann vote Boss", "n1: Boss use_card Boss"
    scene = full(*jailed, also="Recruiter")
    assert (scene.role("Boss"), scene.role("Recruiter"), scene.jailed) == ("soldier", "boss", set())
    assert scene.knows("Boss", "Recruiter") == ("boss", "red")
    assert full(*jailed).role("Boss") == "boss"
    assert full("n1:", also="Soldier").role("Soldier") == "soldier"


def test_pl_11_the_search_shoots_the_commissar_on_top_of_the_clans_shot():
    scene = full("n1: Boss search Commissar, Soldier shoot Ann")
    assert (scene.dead, scene.mark("Commissar", "vest")) == ({"Ann"}, 0)
    assert scene.findings("Boss") == [("Commissar", "commissar")]
    assert full("n1: Boss search Commissar, Rival search Commissar").dead == {"Commissar"}
    for other in ("Investigator", "Rival"):
        scene = full(f"n1: Boss search {other}")
        assert (scene.findings("Boss"), scene.mark(other, "vest")) == ([(other, "not_commissar")], 1)


def test_pl_11_the_bosses_card_frees_any_member_once():
    scene = full("d1: Ann vote Soldier", "n1: Boss use_card Soldier", "d2: Ann vote Soldier", "n2:")
    assert "Soldier is out of jail" in scene.told("Ann")
    assert "use_card" not in scene.verbs("night 2", "Boss")
    assert "use_card" not in full("d1: Ann vote Goon", "n1:", also="Boss").verbs("night 1", "Boss")
    scene = full(
        "d1: Ann vote Boss", "d2: Ann vote Soldier", "n2:", also="Recruiter", Rookie="soldier+mayors_card+red"
    )
    assert "use_card Soldier" in scene.offered("night 2", "Boss")


def test_pl_12_a_civilian_may_accept_or_refuse_the_first_offer():
    scene = full("n1: Recruiter recruit Ann, Ann accept", also="Boss", Ann="civilian+vest")
    assert (scene.is_now("Ann"), scene.mark("Ann", "vest")) == (("soldier", "red"), 1)
    assert (scene.knows("Ann", "Boss"), scene.knows("Boss", "Ann")) == (("boss", "red"), ("soldier", "red"))
    scene = full(OFFERED)
    assert (scene.is_now("Ann"), scene.knows("Ann", "Recruiter")) == (("civilian", "town"), ("", ""))
    assert {"accept", "refuse"} <= scene.offered("night 1", "Ann")
    assert full("n1: Recruiter recruit Ann").side("Ann") == "town"


def test_pl_12_a_clans_second_offer_cannot_be_refused():
    scene = full(OFFERED, "n2: Recruiter recruit Ann")
    assert scene.side("Ann") == "red"
    assert "refuse" not in scene.offered("night 2", "Ann")
    assert full(OFFERED, "n2: Scout recruit Ann, Ann refuse").side("Ann") == "town"


def test_pl_12_of_several_offers_one_is_chosen_and_a_second_one_binds():
    both = "n1: Recruiter recruit Ann, Commissar recruit Ann"
    assert full(f"{both}, Ann accept").role("Ann") == "sergeant"
    assert full(f"{both}, Ann join red").role("Ann") == "soldier"
    assert full(f"{both}, Ann refuse", "n2: Recruiter recruit Ann").role("Ann") == "soldier"
    assert full(OFFERED, "n2: Recruiter recruit Ann, Commissar recruit Ann").role("Ann") == "soldier"


@pytest.mark.parametrize("name", ["Doctor", "Mayor", "Goon", "Maniac", "Courtesan"])
def test_pl_12_an_offer_to_anyone_else_fails(name):
    scene = full(f"n1: Recruiter recruit {name}")
    assert scene.side(name) != "red"
    assert not scene.mark(name, "patron")
    assert "accept" not in scene.offered("night 1", name)


def test_pl_12_the_answer_comes_at_dawn_before_the_win_check():
    sirened = "n1: Investigator shoot Recruiter"
    last_night = "n2: Recruiter recruit Ann, Investigator shoot Recruiter"
    assert full(sirened, f"{last_night}, Ann refuse", bare=True).winners == ["town"]
    assert full(sirened, f"{last_night}, Ann accept", bare=True).winners == []
    assert "accept" not in full("n1: Recruiter recruit Ann, Maniac stab Ann").offered("night 1", "Ann")


@pytest.mark.parametrize(
    ("recruiter", "agents"), [("Recruiter", {"Drunkard", "Imp"}), ("Scout", {"Courtesan", "Imp"})]
)
def test_pl_13_each_recruiter_wins_his_own_agents_who_are_no_members(recruiter, agents):
    nights = [
        f"n{n}: {recruiter} recruit {name}" for n, name in enumerate(("Drunkard", "Courtesan", "Imp"), 1)
    ]
    scene = full(*nights)
    assert scene.having_mark("patron") == agents
    assert [scene.side(name) for name in ("Drunkard", "Courtesan", "Imp")] == ["town", "town", "demons"]
    assert scene.knows("Imp", recruiter) == ("", "")


def test_pl_13_one_order_a_night_is_free_and_compulsory_and_a_second_is_on_the_usual_terms():
    won = "n1: Recruiter recruit Drunkard", "n2: Recruiter recruit Imp"
    orders = "d3: Recruiter story, Recruiter order imp Bo, Recruiter order drunkard Ann"
    scene = full(*won, orders, "n3: Drunkard drink Ann")
    assert all("Bo" in move for move in scene.offered("night 3", "Imp"))
    assert {"pass", "drink Bo"} <= scene.offered("night 3", "Drunkard")
    assert scene.coins("Recruiter", "Drunkard") == [0, 2]
    scene = full(won[0], "d2: Recruiter story, Recruiter order drunkard Ann", "n2: Drunkard drink Ann")
    assert scene.offered("night 2", "Drunkard") == {"drink Ann"}
    assert scene.coins("Recruiter", "Drunkard") == [2, 0]
    assert "order" not in full(won[0], "d2:", also="Boss").verbs("day 2", "Boss")


def test_pl_13_agents_are_released_when_the_recruiter_leaves_play():
    scene = full(
        "n1: Recruiter recruit Drunkard", "d2: Recruiter order drunkard Ann, Bo vote Recruiter", "n2:"
    )
    assert not scene.having_mark("patron") | scene.having_mark("agents")
    assert "pass" in scene.offered("night 2", "Drunkard")
    dying = "n1: Recruiter recruit Drunkard, Maniac stab Recruiter, Thug shoot Recruiter"
    assert not full(dying).having_mark("patron")


def test_pl_14_the_journalist_may_always_refuse():
    nights = [f"n{n}: Recruiter recruit Journalist, Journalist refuse" for n in (1, 2, 3)]
    assert full(*nights).side("Journalist") == "town"


def test_pl_14_a_recruited_journalist_keeps_his_role_and_may_poison_but_not_shoot():
    scene = full("n1: Recruiter recruit Journalist, Journalist accept", "n2: Journalist poison Ann", "n3:")
    assert (scene.is_now("Journalist"), scene.dead) == (("journalist", "red"), {"Ann"})
    assert scene.verbs("night 2", "Journalist") == {"follow", "poison", "stake", "hunt", "confer", "pass"}


def test_pl_38_a_civilian_buys_the_one_card_of_a_clan():
    stories = "d1: Ann story, Bo story, Cy story"
    scene = full(stories, "n1: Ann buy_card red, Cy buy_card green", "n2: Bo buy_card red", also="Boss")
    assert [scene.is_now(name) for name in ("Ann", "Bo", "Cy")] == [
        ("soldier", "red"), ("civilian", "town"), ("soldier", "green"),
    ]  # fmt: skip
    assert scene.coins("Ann", "Bo", "Cy", "Boss") == [0, 2, 0, 0]
    assert "buy_card" not in full(stories, "n1:", story_pay=1).verbs("night 1", "Ann")


def test_pl_38_a_buyer_pays_nothing_if_the_clan_is_full_and_gets_nothing_if_robbed():
    scene = full("d1: Ann story", "n1: Ann buy_card red", also="Boss Recruiter Soldier Rookie")
    assert (scene.side("Ann"), scene.coins("Ann")) == ("town", [2])
    assert full("d1: Ann story", "n1: Ann buy_card red, Mugger rob Ann, Mate rob Ann").side("Ann") == "town"


def test_pl_57_equal_roles_go_by_lot():
    scenes = by_seed(full, "n1: Soldier shoot Goon, Goon shoot Soldier")
    assert {frozenset(scene.dead) for scene in scenes} == {frozenset({"Goon"}), frozenset({"Soldier"})}


def test_pl_9_a_clan_member_never_shoots_himself_by_choice():
    with refused("PL-9"):
        full("n1: Boss shoot Boss")
