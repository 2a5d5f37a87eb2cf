"""The demons, those who hunt them, and the Werewolf."""

import pytest

from mafiazoo.rules.referee import referee
from support.polish import by_seed, full, refused, twin

MOON = {"full_moon_rate": 1}
STAKES = "Ann stake {0}, Bo stake {0}, Cy stake {0}"


def turning(name):
    return f"n1: Lord bite {name}", f"n2: Lord bite {name}"


def test_pl_33_van_helsing_kills_wounds_or_only_finds():
    scene = full(
        "n1: Helsing hunt Spirit", "n2: Helsing hunt Ann", "n3: Helsing hunt Horseman, Horseman search Ann"
    )
    assert scene.findings("Helsing") == [
        ("Spirit", "house_spirit"),
        ("Ann", "not_demon"),
        ("Horseman", "horseman"),
    ]
    assert (scene.dead, scene.notices("Ann", "terrified")) == ({"Horseman"}, [])
    assert full("n1: Helsing hunt Imp", "n2:").dead == {"Imp"}
    assert not full("n1: Helsing hunt Imp", "n2: Doctor heal Imp").dead
    assert full("n1: Helsing hunt Ann, Doctor heal Ann", Ann="civilian+vest+ghoul").dead == {"Ann"}


def test_pl_42_the_demons_start_as_strangers():
    scene = full("d1:", also="Lord Imp Spirit Horseman")
    assert not any(scene.view(name).allies for name in ("Lord", "Imp", "Spirit", "Horseman"))


def test_pl_42_a_second_bite_makes_a_ghoul_and_cancels_the_poison():
    scene = full(*turning("Ann"), "n3:")
    assert (scene.is_now("Ann"), scene.dead | scene.having_mark("poisoned")) == (("ghoul", "demons"), set())
    assert (scene.knows("Lord", "Ann"), scene.knows("Ann", "Lord")) == (("ghoul", "demons"), ("", ""))
    assert "Ann" in scene.sinners
    assert "confer" not in scene.verbs("night 3", "Lord")


@pytest.mark.parametrize(
    ("first", "second", "poisoned"),
    [
        ("Doctor antidote Ann", "", True),
        ("", "Doctor antidote Ann", False),
        ("", "Healer antidote Ann", False),
    ],
)
def test_pl_42_a_cure_prevents_the_turning(first, second, poisoned):
    scene = full(f"n1: Lord bite Ann, {first}", f"n2: Lord bite Ann, {second}")
    assert (scene.role("Ann"), scene.dead, bool(scene.mark("Ann", "poisoned"))) == (
        "civilian",
        set(),
        poisoned,
    )


def test_pl_42_the_killed_do_not_turn_and_the_lord_never_bites_himself():
    scene = full(*turning("Ann"), "n2: Maniac stab Ann")
    assert (scene.role("Ann"), scene.dead) == ("civilian", {"Ann"})
    with refused("PL-42"):
        full("n1: Lord bite Lord")


def test_pl_42_a_clan_is_not_told_that_its_member_has_turned():
    scene = full(
        *turning("Soldier"), "n3: Recruiter recruit Ann, Ann accept, Soldier confer: hello, Maniac stab Boss"
    )
    assert scene.is_now("Soldier") == ("ghoul", "demons")
    assert scene.knows("Recruiter", "Soldier") == scene.knows("Ann", "Soldier") == ("boss", "red")
    assert '"hello"' in scene.told("Recruiter")


def test_pl_6_pl_42_the_lord_changes_or_cancels_ghouls_votes():
    votes = "d1: Ghoul vote Ann, Bo vote Ann, Ann vote Cy"
    assert full(f"{votes}, Lord steer Ghoul Cy").jailed == {"Cy"}
    assert full(f"{votes}, Lord mute Ghoul").jailed == set()
    assert full(
        f"{votes}, Lord mute Ghoul, Lord steer Di Cy, Di vote Ann, Cy vote Di", Di="ghoul"
    ).jailed == {"Cy"}
    assert full(f"{votes}, Lord steer Ghoul Cy, Imp shift_vote Ghoul Bo").jailed == {"Cy"}
    with refused("PL-42"):
        full(f"{votes}, Lord mute Bo")
    with refused("PL-42"):
        full(f"{votes}, Lord steer Ghoul Ghoul")


def test_pl_42_he_holds_the_vote_of_every_ghoul_that_he_has_made():
    fed = "n3: Lord bite Bo, Ann bite Goon, Boss shoot Rookie", "n4: Lord bite Bo"
    day = "d5: Ann vote Cy, Bo vote Cy, Cy vote Di, Lord mute Ann, Lord mute Bo"
    assert full(*turning("Ann"), *fed, day).jailed == {"Di"}


@pytest.mark.parametrize(("night", "rounds"), [("Helsing hunt Ann", 2), ("Helsing hunt Lord", 1)])
def test_pl_6_the_count_has_a_round_for_each_ghoul_only_while_the_lord_lives(night, rounds):
    topics = []
    script = twin(f"n1: {night}", "d2: Ann vote Bo", also="Lord Ghoul Cy Di", Di="ghoul")
    referee(script, lambda game: topics.append(game.topic and game.topic.id))
    assert topics.count("count") == rounds


@pytest.mark.parametrize("vampire", ["Lord", "Ghoul"])
def test_pl_43_three_stakes_kill_a_vampire_and_two_do_not(vampire):
    stakes = "n1: " + STAKES.format(vampire)
    assert full(stakes).dead == {vampire}
    assert not full(f"{stakes}, Drunkard drink Cy").dead
    assert not full(f"n1: Ann stake {vampire}, Bo stake {vampire}, Cy stake Di").dead


@pytest.mark.parametrize(
    ("hunters", "also", "killed"),
    [
        ("Boss Recruiter", "", True), ("Commissar Investigator", "", True),
        ("Boss Recruiter", "Soldier", False),
        ("Boss Rival", "Recruiter Scout", False),
    ],
)  # fmt: skip
def test_pl_43_a_hunt_takes_the_whole_team(hunters, also, killed):
    night = "n1: " + ", ".join(f"{name} hunt Lord" for name in hunters.split())
    assert bool(full(night, also=also).dead) == killed


def test_pl_43_a_hunt_takes_at_least_two_and_leaves_out_its_quarry():
    scene = full("d1: Ann vote Recruiter", "n1:", also="Boss Mugger Mate")
    assert "hunt" not in scene.verbs("night 1", "Boss") | scene.verbs("night 1", "Mugger")
    ghoul = {"Soldier": "soldier+red+ghoul"}
    assert full("n1: Boss hunt Soldier, Recruiter hunt Soldier", **ghoul).dead == {"Soldier"}
    assert not full("n1: Boss hunt Soldier", **ghoul).dead


def test_pl_44_a_ghouls_bite_poisons_and_never_turns():
    for first, second in (("Ghoul", "Ghoul"), ("Lord", "Ghoul"), ("Ghoul", "Lord")):
        scene = full(f"n1: {first} bite Ann", f"n2: {second} bite Ann")
        assert (scene.dead, scene.role("Ann")) == ({"Ann"}, "civilian")


def test_pl_44_his_old_move_happens_half_the_time():
    scenes = by_seed(
        full, "n1: Goon shoot Ann, Bo bite Cy", Goon="soldier+green+ghoul", Bo="civilian+ghoul", seeds=30
    )
    assert 8 < sum("Ann" in scene.dead for scene in scenes) < 22
    assert all(scene.having_mark("poisoned") == {"Cy"} for scene in scenes)
    assert all(
        s.notices("Zed", "at_the_bar") for s in by_seed(full, "d1: Ghoul story", "n1: Ghoul bar", seeds=5)
    )


def test_pl_44_two_nights_without_living_blood_kill_him():
    assert not full("n1: Ghoul bite Ann", "n2: Doctor antidote Ann", "n3: Ghoul bite Bo").dead
    assert full("n1: Ghoul bite Lord", "n2: Ghoul bite Ann", Ann="civilian+cross").dead == {"Ghoul"}
    assert full(*turning("Ann"), "n3: Boss shoot Bo", "n4:").dead == {"Ann", "Bo"}
    assert full("d1: Ann vote Ghoul", "n2:").dead == {"Ghoul"}


def test_pl_45_a_lock_stops_the_move_and_ignores_protection():
    scene = full("n1: Spirit lock Helsing, Helsing hunt Lord, Sergeant cover Helsing")
    assert (scene.dead, scene.mark("Helsing", "trap")) == (set(), 1)
    assert full("n1: Spirit lock Boss", "n2: Boss shoot Ann").dead == {"Ann"}
    assert full("n1: Spirit lock Lord, Lord bite Ann").having_mark("poisoned") == {"Ann"}
    with refused("PL-45"):
        full("n1: Spirit lock Ann", "n2: Spirit lock Ann")
    assert not full("n1: Spirit lock Boss", "n3: Spirit lock Boss, Boss shoot Ann").dead


def test_pl_45_the_next_day_his_vote_and_day_moves_are_void():
    votes = "Ann vote Bo, Cy vote Bo, Bo vote Di"
    assert full("n1: Spirit lock Ann", f"d2: {votes}").jailed == set()
    assert full("n1: Spirit lock Ann", f"d3: {votes}").jailed == {"Bo"}
    assert full("n1: Spirit lock Imp", f"d2: {votes}, Imp shift_vote Ann Di").jailed == {"Bo"}
    assert full("n1: Spirit lock Judge", "d2: Ann vote Bo, Bo vote Ann, Judge choose Bo").jailed == set()


def test_pl_45_pl_55_his_orders_are_taken_but_not_delivered():
    scene = full("n1: Spirit lock Ann", "d2: Ann story, Ann order doctor Bo", "n2: Doctor heal Bo")
    assert (scene.coins("Ann"), "has an order" in scene.told("Doctor")) == ([2], False)
    scene = full(
        "n1: Recruiter recruit Drunkard",
        "n2: Spirit lock Recruiter",
        "d3: Recruiter order drunkard Ann",
        "n3:",
    )
    assert "pass" in scene.offered("night 3", "Drunkard")
    scene = full(
        "n1: Spirit lock Boss", "d2: Boss story, Soldier story, Boss contract mayor", "n2:", also="Hitman"
    )
    assert scene.coins("Hitman") == [0]


def test_pl_46_the_spirit_recognises_a_demon_and_confers_with_the_imp():
    scene = full("n1: Spirit lock Horseman", "n2: Spirit lock Boss", "n3: Spirit lock Lord")
    assert [scene.knows("Spirit", name)[0] for name in ("Horseman", "Boss", "Lord")] == ["horseman", "", ""]
    assert "confer" not in scene.verbs("night 3", "Spirit")
    scene = full(
        "n1: Spirit lock Imp",
        "n2: Imp confer: boo, Recruiter recruit Imp",
        "d3: Ann vote Imp",
        "n3:",
        also="Lord",
    )
    assert {name for name in scene.players if '"boo"' in scene.told(name)} == {"Imp", "Spirit"}
    assert (scene.knows("Imp", "Spirit")[0], scene.having_mark("patron")) == ("house_spirit", set())
    assert "confer" not in scene.verbs("night 3", "Spirit")


def test_pl_6_pl_47_the_imp_moves_a_vote_and_then_has_no_night_move():
    scene = full("d1: Ann vote Bo, Imp shift_vote Ann Cy", "n2:")
    assert scene.jailed == {"Cy"}
    assert (scene.offered("night 1", "Imp"), "swap" in scene.verbs("night 2", "Imp")) == (set(), True)
    with refused("PL-47"):
        full("d1: Ann vote Bo, Imp shift_vote Bo Cy")


def test_pl_47_a_swap_trades_two_targets():
    scene = full("n1: Imp swap Boss Doctor, Boss shoot Ann, Doctor heal Bo")
    assert scene.dead == {"Bo"}
    assert [visit.args for visit in scene.game.visits if visit.verb == "heal"] == [(scene.seat("Ann"),)]
    assert full("n1: Imp swap Boss Doctor, Boss shoot Ann").dead == {"Ann"}
    sheltered = "n1: Imp swap Boss Investigator, Boss shoot Ann, Investigator interrogate Bo"
    assert full("d1: Ann vote Bo", sheltered).dead == {"Ann"}


def test_pl_47_a_swapped_release_or_card_frees_nobody_else():
    jailed = "d1: Ann vote Soldier", "d2: Ann vote Goon"
    scene = full(*jailed, "n2: Imp swap Boss Judge, Boss use_card Soldier, Judge release Goon")
    assert scene.jailed == {"Goon"}
    scene = full(jailed[0], "n1: Imp swap Maniac Judge, Maniac stab Goon, Judge release Soldier")
    assert (scene.jailed, scene.dead, scene.sinners) == ({"Soldier"}, set(), set())


def test_pl_47_pl_57_two_trade_places_but_not_the_doctor_or_the_journalist():
    duel = "Rival shoot Soldier, Soldier shoot Ann"
    assert full(f"n1: {duel}").dead == {"Soldier"}
    assert full(f"n1: {duel}, Imp swap_order Rival Soldier").dead == {"Soldier", "Ann"}
    assert full(f"n1: {duel}, Imp swap_order Rival Bo").dead == {"Soldier", "Ann"}
    assert full(f"n1: {duel}, Imp swap_order Judge Soldier").dead == {"Soldier", "Ann"}
    for fixed in ("Doctor", "Journalist"):
        assert full(f"n1: {duel}, Imp swap_order Rival {fixed}").dead == {"Soldier"}


def test_pl_47_pl_53_the_retarder_puts_one_move_just_before_the_doctors():
    scene = full("n1: Imp delay Boss, Boss shoot Ann, Horseman search Boss", "n2:")
    assert (scene.dead, "delay" in scene.verbs("night 2", "Imp")) == (set(), False)
    assert full("n1: Imp delay Boss, Boss shoot Doctor, Doctor heal Ann, Maniac stab Ann").dead == {"Ann"}
    scene = full("n1: Imp delay Journalist, Journalist follow Doctor, Doctor heal Ann")
    assert scene.notices("Journalist", "sighted_visit") == [("Doctor", "Ann")]


def test_pl_48_pl_55_a_recruited_imp_obeys_the_first_clan_to_win_him():
    won = "n1: Recruiter recruit Imp", "n2: Scout recruit Imp"
    scene = full(*won, "d3: Recruiter order imp Ann, Bo vote Cy, Cy vote Bo", "n3:")
    assert scene.mark("Imp", "patron") == "red"
    assert scene.verbs("night 3", "Imp") == {"swap", "swap_order"}
    assert {move for move in scene.offered("day 3", "Imp") if "shift" in move} == {
        "shift_vote Bo Ann",
        "shift_vote Cy Ann",
    }
    assert "order" not in scene.verbs("day 3", "Scout")


def test_pl_55_an_imps_day_move_fills_his_order_and_leaves_the_others_standing():
    day = "d2: Recruiter order imp Ann, Bo vote Cy, Imp shift_vote Bo Ann, Di story, Di order doctor Di"
    scene = full("n1: Recruiter recruit Imp", day, "n2: Doctor heal Di")
    assert (scene.notices("Recruiter", "order_taken"), scene.coins("Doctor")) == ([("Ann", "imp")], [2])


def test_pl_48_an_imp_who_turns_confers_with_the_lord_and_is_lost_to_the_clans():
    scene = full(*turning("Imp"), "n3: Lord confer: welcome, Recruiter recruit Imp")
    assert (scene.knows("Imp", "Lord")[0], scene.having_mark("patron")) == ("vampire_lord", set())
    assert '"welcome"' in scene.told("Imp")


def test_pl_49_pl_53_the_horseman_beheads_van_helsing_once_his_trap_and_siren_are_gone():
    nights = [f"n{n}: Horseman search Helsing" for n in (1, 2, 3)]
    scene = full(*nights[:2])
    assert (scene.dead, scene.notices("Helsing", "trapped")) == (set(), [("Horseman",)])
    assert full(*nights, "n3: Doctor heal Helsing").dead == {"Helsing"}


def test_pl_49_anyone_else_freezes_and_loses_the_move_or_its_result():
    scene = full("n1: Horseman search Doctor, Doctor heal Ann, Boss shoot Ann")
    assert (scene.dead, scene.notices("Doctor", "terrified")) == ({"Ann"}, [()])
    scene = full("n1: Horseman search Commissar, Commissar search Boss", "n2: Commissar search Ann")
    assert (scene.findings("Commissar"), scene.mark("Boss", "vest")) == ([("Ann", "not_boss")], 0)
    for name in ("Lord", "Spirit"):
        assert not full(f"n1: Horseman search {name}").notices(name, "terrified")
    assert full("n1: Horseman search Ghoul").notices("Ghoul", "terrified")


def test_pl_50_a_public_toss_decides_whether_the_werewolf_may_maul():
    scenes = by_seed(full, "n1: Wolf maul Ann", full_moon_rate=0.5, unused=True)
    nights = {("is full" in s.told("Zed"), "is not full" in s.told("Zed"), bool(s.dead)) for s in scenes}
    assert nights == {(True, False, True), (False, True, False)}
    scene = full("n1: Goon maul Ann", Goon="soldier+green+werewolf", Ann="civilian+cross", **MOON)
    assert (scene.dead, scene.mark("Ann", "cross"), scene.side("Goon")) == (set(), 1, "green")
    assert not full(
        "n1: Wolf maul Chaplain",
        "n2: Wolf maul Chaplain",
        "n3: Wolf maul Chaplain, Lord bite Chaplain",
        **MOON,
    ).dead


def test_pl_51_in_wolf_form_he_is_sinful_for_that_night_only():
    assert full("n1: Chaplain confess Wolf", **MOON).findings("Chaplain") == [("Wolf", "sinful")]
    assert full("n1: Chaplain confess Wolf").findings("Chaplain") == [("Wolf", "sinless")]
    assert not full("n1: Wolf maul Ann, Chaplain confess Bo", "d2:", **MOON).sinners
    assert full("n1: Chaplain confess Bo", **MOON).findings("Chaplain") == [("Bo", "sinless")]
    assert full("n1: Goon shoot Ann", "d3:", Goon="soldier+green+werewolf", **MOON).sinners == {"Goon"}


def test_pl_51_a_bite_never_turns_him_and_only_the_doctor_cures_it():
    scene = full(*turning("Wolf"))
    assert (scene.dead, scene.role("Wolf")) == ({"Wolf"}, "civilian")
    assert full("n1: Lord bite Wolf", "n2: Healer antidote Wolf").dead == {"Wolf"}
    assert not full("n1: Lord bite Wolf", "n2: Doctor antidote Wolf").dead
    assert not full("n1: Soldier poison Wolf", "n2: Healer antidote Wolf").dead


def test_pl_51_a_full_moon_breaks_him_out_and_nothing_shows_him():
    assert full("d1: Ann vote Wolf", "n1:").jailed == {"Wolf"}
    scene = full("d1: Ann vote Wolf", "n1: Investigator interrogate Wolf", "n2: Maniac stab Wolf", **MOON)
    assert (scene.dead, scene.knows("Ann", "Wolf")) == ({"Wolf"}, ("civilian", "town"))
    assert "wolf" not in scene.told("Ann")
    assert "stake" in full("n1:", Boss="boss+red+werewolf").verbs("night 1", "Boss")
