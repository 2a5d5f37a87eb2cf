"""The advice that bots read: which moves it puts above a pass, and above one another."""

import pytest

from mafiazoo.agents.heuristic.advice import worth_of
from support.polish import full, short


def rate(scene, name, ability, *args, guilty="", trusted=""):
    """The worth of a move to a player who trusts his own side, and is unsure of the rest."""
    view = scene.view(name)
    foes = [
        0.0 if seat in (view.seat, *view.allies) or who == trusted else 0.9 if who in guilty.split() else 0.4
        for seat, who in enumerate(view.names)
    ]
    args = tuple(scene.seat(arg) if arg.istitle() else arg for arg in args)
    return worth_of(view.rules.ability[ability])(view, args, foes)


def best(scene, name, ability, **given):
    names = [scene.game.names[seat] for seat in scene.view(name).others]
    ratings = {other: rate(scene, name, ability, other, **given) for other in names}
    return {other for other, rating in ratings.items() if rating == max(ratings.values()) > 0}


@pytest.mark.parametrize(
    ("name", "ability", "sought"),
    [
        ("Commissar", "commissar_search", "boss"), ("Boss", "boss_search", "commissar"),
        ("Boss", "clan_shoot", "mayor"), ("Helsing", "hunt", "ghoul"), ("Horseman", "ride", "van_helsing"),
        ("Doctor", "stake", "vampire_lord"), ("Recruiter", "recruit", "civilian"),
        ("Commissar", "police_recruit", "civilian"),
    ],
)  # fmt: skip
def test_claims_and_reports_draw_a_move(name, ability, sought):
    for talk in (f"Ann claim {sought}", f"Bo report Ann {sought}"):
        assert best(full(f"d1: {talk}", also=f"{name} Bo Cy"), name, ability) == {"Ann"}


def test_a_search_moves_on_and_spares_friends():
    scene = full("n1: Commissar search Ann, Boss search Ann", also="Sergeant Bo")
    assert best(scene, "Commissar", "commissar_search") == {"Boss", "Bo", "Yan", "Zed"}
    assert best(scene, "Commissar", "commissar_search", guilty="Ann Bo") == {"Bo"}
    assert rate(scene, "Commissar", "commissar_search", "Sergeant") < 0
    assert best(full("n1: Commissar search Boss"), "Commissar", "commissar_search") == {"Boss"}
    assert not best(full("d1:", also="Commissar Sergeant Ann"), "Commissar", "police_recruit")


def test_a_clan_shares_out_its_work():
    scene = full("n1: Recruiter recruit Ann, Ann refuse", also="Boss Bo Cy")
    assert best(scene, "Recruiter", "recruit") == {"Ann"}
    assert rate(scene, "Recruiter", "recruit", "Bo") > 0 > rate(scene, "Recruiter", "clan_shoot", "Bo")
    assert best(scene, "Boss", "clan_shoot")
    assert rate(scene, "Boss", "clan_shoot", "Recruiter") < 0
    scene = full(*(f"n{n}: Boss shoot Lord, Recruiter recruit Doctor" for n in (1, 2, 3)), also="Ann Bo")
    assert max(rate(scene, "Boss", "clan_shoot", "Lord"), rate(scene, "Recruiter", "recruit", "Doctor")) < 0
    scene = full("n1: Recruiter recruit Drunkard", also="Boss Ann")
    assert (
        rate(scene, "Recruiter", "recruit", "Drunkard")
        < 0
        < rate(scene, "Recruiter", "order", "drunkard", "Ann")
    )


def test_one_member_shoots_and_the_others_poison_different_players():
    scene = short("n1:", also="Boss Recruiter Soldier Ann Bo Cy Di")
    assert [bool(best(scene, name, "clan_shoot")) for name in ("Boss", "Recruiter", "Soldier")] == [0, 0, 1]
    victims = [
        best(scene, "Soldier", "clan_shoot"),
        *(best(scene, n, "poison") for n in ("Boss", "Recruiter")),
    ]
    assert all(victims) and sum(map(len, victims)) == len(set.union(*victims))


def test_the_muggers_agree_on_a_victim_once_the_commissar_is_dead():
    assert not best(full("n1:", also="Mugger Mate Commissar"), "Mugger", "rob")
    scene = full("n1: Maniac stab Commissar", also="Mugger Mate Cy")
    assert len(best(scene, "Mugger", "rob")) == 1
    assert best(scene, "Mugger", "rob") == best(scene, "Mate", "rob")


@pytest.mark.parametrize(("name", "ability"), [("Ann", "stake"), ("Boss", "group_hunt")])
def test_a_stake_takes_word_of_a_vampire(name, ability):
    also = "Ann Boss Soldier Lord Cy"
    assert not best(full("d1:", also=also), name, ability)
    assert best(full("d1: Bo report Lord vampire_lord", also=also), name, ability) == {"Lord"}


def test_the_sick_order_care_and_providers_take_orders():
    scene = full("n1: Boss shoot Ann, Doctor bandage Ann, Lord bite Bo, Rival shoot Healer")
    assert rate(scene, "Ann", "order", "doctor", "Ann") > 0 >= rate(scene, "Ann", "order", "healer", "Ann")
    assert rate(scene, "Bo", "order", "healer", "Bo") > rate(scene, "Bo", "order", "doctor", "Bo") > 0
    assert max(rate(scene, "Bo", "order", "police", "Bo"), rate(scene, "Bo", "order", "doctor", "Ann")) < 0
    assert rate(full("n1: Boss shoot Doctor", also="Healer"), "Doctor", "order", "healer", "Doctor") > 0
    assert rate(full("n1: Maniac stab Doctor, Lord bite Bo"), "Bo", "order", "doctor", "Bo") < 0
    assert rate(full("n1: Lord bite Doctor"), "Doctor", "antidote", "Doctor") == 1
    assert best(full("n1: Doctor bandage Ann", "d2:", also="Bo"), "Doctor", "heal") == {"Ann"}
    for name, ability, provider in (
        ("Doctor", "heal", "doctor"), ("Healer", "herbs", "healer"),
        ("Drunkard", "drink", "drunkard"), ("Sergeant", "cover", "police"),
    ):  # fmt: skip
        scene = full(f"d1: Bo story, Bo order {provider} Ann", also=f"{name} Healer")
        assert best(scene, name, ability) == {"Ann"}


def test_a_doctor_with_two_bandages_uses_both():
    scene = short("n1:", also="Doctor Ann Bo")
    assert rate(scene, "Doctor", "bandage_two", "Ann", "Bo") > rate(scene, "Doctor", "bandage", "Ann") > 0


def test_coins_are_earned_until_there_are_plenty_and_spent_when_there_are_spare():
    days = [f"d{n}: Boss story, Soldier story, Ann story" for n in (1, 2, 3)]
    scene = full(*days, also="Drunkard Sergeant")
    assert rate(scene, "Boss", "story") < 0 < rate(scene, "Ann", "story")
    assert [
        rate(scene, name, "order", "drunkard", "Zed", guilty="Zed") > 0 for name in ("Boss", "Soldier")
    ] == [False, True]
    assert rate(full(days[0], also="Drunkard"), "Ann", "order", "drunkard", "Zed", guilty="Zed") < 0


def test_a_clan_hires_once_for_a_role_and_the_hitman_shoots_what_he_has_found():
    scene = full(
        "d1: Boss story, Soldier story, Boss contract mayor", "n1: Hitman search Mayor", also="Chaplain"
    )
    ratings = [
        rate(scene, "Soldier", "contract", role) for role in ("commissar", "chaplain", "mayor", "journalist")
    ]
    assert ratings[0] > ratings[1] > 0 > max(ratings[2:])
    assert best(scene, "Hitman", "contract_shot") == {"Mayor"}
    assert rate(full("d1:", also="Boss"), "Boss", "contract", "commissar") < 0


def test_bots_change_sides_only_when_the_police_are_beaten():
    whole, beaten = (
        full(night, also="Ann Mayor Commissar", Mayor="mayor+red")
        for night in ("n1:", "n1: Maniac stab Commissar")
    )
    for name, *move in (("Ann", "buy_card", "red"), ("Ann", "seek_boss", "Zed")):
        assert rate(whole, name, *move) < 0 < rate(beaten, name, *move)
    assert (
        rate(whole, "Ann", "join", "police")
        > rate(whole, "Ann", "refuse")
        > rate(whole, "Ann", "join", "red")
    )


def test_officials_act_on_suspicion():
    scene = full("d1: Ann vote Bo", "n1: Investigator interrogate Bo", "d2: Ann vote Cy", also="Mayor Di")
    assert (
        rate(scene, "Investigator", "interrogate", "Bo")
        < 0
        < rate(scene, "Investigator", "interrogate", "Cy")
    )
    assert rate(scene, "Mayor", "release", "Cy") < 0 < rate(scene, "Mayor", "release", "Bo", trusted="Bo")
    pairs = [("Ann", "Di"), ("Ann", "Zed"), ("Zed", "Ann"), ("Zed", "Yan")]
    ratings = [rate(scene, "Mayor", "direct", *pair, guilty="Ann Di") for pair in pairs]
    assert ratings == sorted(set(ratings), reverse=True)
    assert max(ratings[-1], rate(scene, "Mayor", "direct", "Ann", "Ann", guilty="Ann")) < 0.1


def test_vampires_bite_to_some_purpose():
    scene = full("n1: Lord bite Ann, Ghoul bite Bo")
    assert best(scene, "Lord", "bite") == {"Ann"}
    assert "Bo" not in best(scene, "Ghoul", "thirst")
    assert rate(scene, "Lord", "bite", "Ghoul") < 0


def test_the_count_is_changed_when_it_matters():
    scene = full("d1: Ann vote Imp, Bo vote Imp, Cy vote Di, Di vote Cy, Zed vote Cy", also="Lord")
    assert rate(scene, "Imp", "shift_vote", "Ann", "Cy") > rate(scene, "Imp", "shift_vote", "Ann", "Di") > 0
    assert rate(scene, "Ann", "use_diploma") > 0
    scene = full("d1: Ann vote Mayor", also="Imp")
    assert rate(scene, "Imp", "shift_vote", "Ann", "Zed") < 0
    assert rate(scene, "Ann", "use_diploma") < 0 < rate(scene, "Mayor", "use_diploma")
