"""Twin games: what a seat is not owed must not change anything that it sees."""

import pytest

from support.polish import twin
from support.scenes import assert_twins

STORIES = "d1: Ann story, Bo story"


@pytest.mark.parametrize("ruleset", ["polish-full", "polish-short", "polish-chile"])
def test_pl_55_a_provider_does_not_learn_the_customer_and_others_learn_nothing(ruleset):
    def game(*orders):
        return twin(STORIES, *orders, "n1: Doctor heal Cy", "d2:", ruleset=ruleset, also="Di")

    assert_twins(game("d1: Ann order doctor Cy"), game("d1: Bo order doctor Cy"), "Doctor", "Cy")
    assert_twins(game("d1: Ann order doctor Cy, Ann order drunkard Di"), game(), "Bo", "Cy")


def test_pl_37_the_hitman_does_not_learn_which_clan_hired_him():
    def game(customer):
        stories = "d1: Boss story, Soldier story, Rival story, Goon story"
        return twin(f"{stories}, {customer} contract mayor", "n1:", also="Hitman Mayor")

    assert_twins(game("Boss"), game("Rival"), "Hitman", "Mayor")


@pytest.mark.parametrize("ruleset", ["polish-full", "polish-short", "polish-chile"])
def test_pl_12_pl_13_recruitment_is_a_secret(ruleset):
    def game(night):
        return twin(f"n1: {night}", "n2:", ruleset=ruleset, also="Recruiter Ann Bo Drunkard Commissar")

    quiet = game("")
    for night in (
        "Recruiter recruit Ann, Ann accept",
        "Recruiter recruit Ann, Ann refuse",
        "Recruiter recruit Drunkard",
    ):
        assert_twins(game(night), quiet, "Bo", "Commissar")


def test_pl_12_one_who_refuses_does_not_learn_who_asked():
    def game(recruiter, other):
        return twin(
            f"n1: {recruiter} recruit Ann, Ann refuse", **{recruiter: "recruiter+red", other: "civilian"}
        )

    assert_twins(game("Bo", "Cy"), game("Cy", "Bo"), "Ann")


@pytest.mark.parametrize("ruleset", ["polish-full", "polish-short", "polish-chile"])
def test_pl_31_the_newspaper_does_not_show_its_author(ruleset):
    def game(author, other):
        cast = {author: "journalist", other: "civilian"}
        return twin(f"d2: {author} publish; accuse Ann: Extra!", ruleset=ruleset, **cast)

    assert_twins(game("Bo", "Cy"), game("Cy", "Bo"), "Ann")


def test_pl_50_pl_51_a_mauling_and_an_escape_do_not_show_the_werewolf():
    def game(*periods, **cast):
        return twin(*periods, "d2:", full_moon_rate=1, also="Ann Bo Cy Boss Maniac Judge", **cast)

    stabbed = game("n1: Maniac stab Cy", Bo="civilian")
    assert_twins(game("n1: Bo maul Cy", Bo="civilian+werewolf"), stabbed, "Ann", "Boss")
    released = game("d1: Ann vote Bo", "n1: Judge release Bo")
    assert_twins(game("d1: Ann vote Bo", "n1:", Bo="civilian+werewolf"), released, "Ann", "Boss")
    killed = "n1: Maniac stab Bo"
    assert_twins(game(killed, Bo="civilian+werewolf"), game(killed), "Ann", "Maniac")


def test_pl_8_pl_51_rumours_do_not_tell_an_escape_from_a_release():
    def game(night, **cast):
        return twin("d1: Ann vote Bo", night, "d2:", full_moon_rate=1, rumour_rate=1, also="Judge", **cast)

    assert_twins(game("n1:", Bo="civilian+werewolf"), game("n1: Judge release Bo"), "Ann")


def test_pl_42_a_clan_cannot_tell_that_a_member_has_turned():
    def game(*bites):
        return twin(*bites, "n3: Recruiter recruit Ann, Ann accept", also="Lord Soldier")

    assert_twins(game("n1: Lord bite Soldier", "n2: Lord bite Soldier"), game(), "Recruiter", "Ann")


def test_pl_22_pl_45_the_directed_and_the_locked_are_not_told():
    def game(night):
        return twin(
            f"n1: Doctor heal Ann, {night}", "d2: Doctor story, Doctor order police Bo", also="Mayor Spirit"
        )

    assert_twins(game("Mayor direct Doctor Bo"), game(""), "Doctor", "Ann")
    assert_twins(game("Spirit lock Doctor"), game(""), "Doctor", "Ann")


def test_pl_3_a_tie_does_not_show_whether_the_judge_is_free():
    def game(judge, other):
        return twin("d1: Ann vote Bo", "d2: Ann vote Di, Di vote Ann", **{judge: "judge", other: "civilian"})

    assert_twins(game("Bo", "Cy"), game("Cy", "Bo"), "Ann")
