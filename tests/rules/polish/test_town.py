"""The Mayor, the Judge, the Chaplain and the Journalist."""

import pytest

from support.polish import full, refused, short


def test_pl_22_the_mayor_sends_a_move_elsewhere_and_learns_nothing():
    scene = full("n1: Mayor direct Maniac Bo, Maniac stab Ann")
    assert scene.dead == {"Bo"}
    assert "stab" not in scene.told("Mayor")
    assert "PL-22" in scene.rulings()
    assert not full("n1: Mayor direct Maniac Bo").dead
    assert full("n1: Mayor direct Soldier Soldier, Soldier shoot Ann").dead == {"Soldier"}


@pytest.mark.parametrize(
    ("name", "verb"),
    [
        ("Boss", "shoot"), ("Lord", "bite"), ("Horseman", "search"), ("Spirit", "lock"),
        ("Chaplain", "confess"),
        ("Healer", "bandage"),
    ],
)  # fmt: skip
def test_pl_22_some_cannot_be_directed(name, verb):
    scene = full(f"n1: Mayor direct {name} Bo, {name} {verb} Ann")
    assert [visit.args for visit in scene.game.visits if visit.verb == verb] == [(scene.seat("Ann"),)]


def test_pl_22_both_must_differ_from_the_last_use_and_no_pair_comes_twice():
    scene = full("n1: Mayor direct Ann Bo", "n2: Mayor direct Cy Di", "n3: Mayor shoot Goon", "n4:")
    offered = scene.offered("night 4", "Mayor")
    assert offered.isdisjoint({"direct Cy Bo", "direct Ann Di", "direct Ann Bo", "direct Mayor Ann"})
    assert {"direct Ann Cy", "direct Bo Ann", "direct Di Cy", "direct Ann Mayor"} <= offered


@pytest.mark.parametrize("asked", ["", ", Mayor use_card Mayor"])
def test_pl_6_pl_23_the_mayors_card_cancels_one_jailing_without_costing_his_move(asked):
    first = f"d1: Ann vote Mayor{asked}"
    assert not full(first).notices("Ann", "was_immune")
    scene = full(first, "n1: Mayor shoot Goon", "n2:")
    assert (scene.jailed, scene.dead, scene.notices("Ann", "was_immune")) == (set(), {"Goon"}, [("Mayor",)])
    assert full(first, "d2: Ann vote Mayor").jailed == {"Mayor"}


def test_pl_23_the_card_works_against_the_judge_and_may_be_kept_back_from_the_vote():
    scene = full("n1: Judge jail Mayor, Mayor shoot Goon")
    assert (scene.jailed, scene.dead) == (set(), {"Goon"})
    scene = full("d1: Ann vote Mayor, " + ", ".join(["Mayor pass"] * 5), unused=True)
    assert (scene.jailed, scene.mark("Mayor", "immunity")) == ({"Mayor"}, 1)
    assert "use_card" not in full("d1: Ann vote Bo", also="Mayor").verbs("day 1", "Mayor")


def test_pl_23_the_mayor_who_finds_a_boss_joins_his_clan_with_his_own_powers():
    scene = full("n1: Mayor search Rival", "n2: Mayor shoot Ann")
    assert (scene.is_now("Mayor"), scene.knows("Rival", "Mayor")) == (("mayor", "green"), ("mayor", "green"))
    assert scene.verbs("night 2", "Mayor") == {"direct", "shoot", "stake", "hunt", "confer", "pass"}
    assert (scene.findings("Mayor"), scene.sinners) == ([("Rival", "boss")], {"Mayor"})
    scene = full("n1: Mayor search Scout")
    assert (scene.side("Mayor"), scene.findings("Mayor")) == ("town", [("Scout", "not_boss")])
    assert full("n1: Mayor search Boss", also="Recruiter Soldier Rookie").side("Mayor") == "town"


@pytest.mark.parametrize("official", ["Mayor", "Judge"])
@pytest.mark.parametrize(("prisoner", "sin"), [("Bo", False), ("Goon", True)])
def test_pl_23_pl_25_releasing_a_mafia_member_is_a_sin(official, prisoner, sin):
    scene = full(f"d1: Ann vote {prisoner}", f"n1: {official} release {prisoner}")
    assert (scene.jailed, official in scene.sinners) == (set(), sin)


def test_pl_23_pl_25_the_mayor_releases_once_and_the_judge_twice_but_never_the_same_player():
    def releases(official, *prisoners):
        days = [f"d{n}: Ann vote {name}" for n, name in enumerate(prisoners, 1)]
        nights = [f"n{n}: {official} release {name}" for n, name in enumerate(prisoners, 1)]
        return full(*days, *nights, unused=True).jailed

    assert releases("Mayor", "Bo", "Cy") == {"Cy"}
    assert releases("Judge", "Bo", "Cy", "Di") == {"Di"}
    assert releases("Judge", "Bo", "Bo") == {"Bo"}
    assert full("d1: Ann vote Judge", "n1:").offered("night 1", "Judge") == {"use_card Judge", "pass"}


def test_pl_24_a_mayor_who_kills_a_town_player_turns_dark():
    scene = full("n1: Mayor shoot Ann")
    assert (scene.is_now("Mayor"), scene.sinners) == (("mayor", "dark_mayor"), {"Mayor"})
    assert full("n1: Mayor shoot Ann, Doctor bandage Ann", "n2:").side("Mayor") == "dark_mayor"
    for night in ("n1: Mayor shoot Goon", "n1: Mayor shoot Ann, Doctor heal Ann"):
        scene = full(night)
        assert (scene.side("Mayor"), scene.sinners) == ("town", set())


def test_pl_24_the_mayor_also_becomes_commissar_when_there_is_no_investigator():
    scene = full("n1: Maniac stab Commissar", "n2: Mayor search Boss", also="Sergeant")
    assert (scene.is_now("Mayor"), scene.mark("Boss", "vest")) == (("commissar", "town"), 0)
    assert {"direct", "cover", "recruit"} <= scene.verbs("night 2", "Mayor")
    assert scene.knows("Sergeant", "Mayor") == ("commissar", "town")
    assert full("n1: Maniac stab Commissar, Mayor shoot Ann").role("Mayor") == "mayor"
    assert full("n1: Maniac stab Commissar", Mayor="mayor+red").role("Mayor") == "mayor"


def test_pl_24_a_mayor_who_turns_dark_as_commissar_leaves_the_police():
    scene = full("n1: Maniac stab Commissar", "n2: Mayor shoot Ann", "n3:", also="Sergeant")
    assert scene.is_now("Mayor") == ("mayor", "dark_mayor")
    assert scene.verbs("night 3", "Mayor").isdisjoint({"cover", "confer", "hunt"})


def test_pl_25_the_judge_jails_first_of_all_and_frees_for_the_morning():
    scene = full(
        "n1: Judge jail Mayor, Mayor shoot Ann", "n2: Judge jail Mayor, Mayor shoot Bo, Maniac stab Mayor"
    )
    assert (scene.jailed, scene.dead) == ({"Mayor"}, {"Ann"})
    scene = full("d1: Ann vote Goon", "n1: Judge release Goon")
    assert not scene.offered("night 1", "Goon")


def test_pl_25_the_judge_may_pass_but_not_on_two_nights_running():
    scene = full("n1: Judge pass", "n2: Judge jail Ann", "n3:")
    assert ["pass" in scene.offered(f"night {n}", "Judge") for n in (1, 2, 3)] == [True, False, True]


def test_pl_25_the_judge_settles_a_tie_among_the_tied():
    tie = "d1: Ann vote Bo, Bo vote Ann"
    scene = full(f"{tie}, Judge choose Ann", also="Cy")
    assert scene.jailed == {"Ann"}
    assert [set(map(str, d.moves())) for _, _, d in scene.asked if d.topic == "tie"] == [
        {f"choose {scene.seat(name)}" for name in ("Ann", "Bo")}
    ]
    assert full("d1: Cy vote Judge", tie.replace("d1", "d2")).jailed == {"Judge"}


def test_pl_26_a_confession_blocks_and_tells_the_chaplain_alone():
    scene = full("n1: Boss shoot Ann", "n2: Chaplain confess Boss, Boss shoot Bo", "n3: Chaplain confess Bo")
    assert scene.dead == {"Ann"}
    assert scene.findings("Chaplain") == [("Boss", "sinful"), ("Bo", "sinless")]
    assert not scene.findings("Boss")
    with refused("PL-26"):
        full("n1: Chaplain confess Bo", "n3: Chaplain confess Bo")


def test_pl_26_it_ignores_covers_and_items_but_not_the_bar_a_lock_or_an_interrogation():
    scene = full("n1: Chaplain confess Helsing, Sergeant cover Helsing")
    assert scene.findings("Chaplain") == [("Helsing", "sinless")]
    assert (scene.mark("Helsing", "trap"), scene.mark("Helsing", "siren")) == (1, 1)
    for shelter in ("Investigator bar", "Spirit lock Investigator", "Investigator interrogate Bo"):
        night = f"n1: {shelter}, Chaplain confess Investigator"
        assert not full("d1: Investigator story, Ann vote Bo", night).findings("Chaplain")


def test_pl_27_god_saves_the_chaplain_once_and_his_cross_stops_one_bite():
    assert not full("n1: Boss shoot Chaplain").dead
    assert full("n1: Boss shoot Chaplain", "n2: Boss shoot Chaplain").dead == {"Chaplain"}
    bites = [f"n{n}: Lord bite Chaplain" for n in (1, 2, 3)]
    assert not full(bites[0]).having_mark("poisoned")
    scene = full(*bites)
    assert (scene.dead, scene.role("Chaplain"), scene.mark("Chaplain", "grace")) == (
        {"Chaplain"},
        "chaplain",
        1,
    )


@pytest.mark.parametrize(
    ("subject", "night", "sights"),
    [
        ("Ann", "", [("Ann", "stayed_home")]),
        ("Boss", "Boss shoot Ann", [("Boss", "shot")]),
        ("Ann", "Boss shoot Ann", [("Ann", "was_shot_at"), ("Ann", "stayed_home")]),
        ("Boss", "Boss search Commissar", [("Boss", "shot")]),
        ("Boss", "Boss search Ann", [("Boss", "watched_someone")]),
        ("Helsing", "Helsing hunt Lord", [("Helsing", "shot")]),
        ("Ann", "Helsing hunt Ann", [("Ann", "was_watched"), ("Ann", "stayed_home")]),
        (
            "Boss",
            "Chaplain confess Boss, Boss shoot Ann",
            [("Boss", "was_confessed"), ("Boss", "stayed_home")],
        ),
        ("Chaplain", "Chaplain confess Ann", [("Chaplain", "Ann")]),
        ("Ann", "Ann bar, Boss shoot Ann", [("Ann", "went_to_the_bar")]),
        ("Doctor", "Doctor heal Ann, Healer bandage Bo", [("Doctor", "Ann")]),
        ("Doctor", "Doctor antidote Doctor", [("Doctor", "stayed_home")]),
        ("Mayor", "Mayor direct Ann Bo", [("Mayor", "Ann")]),
        ("Ann", "Maniac stab Ann", [("Ann", "stayed_home"), ("Maniac", "Ann")]),
        ("Boss", "Boss shoot Ann, Horseman search Boss", [("Boss", "froze_in_terror")]),
        ("Ann", "Spirit lock Ann", []),
        ("Doctor", "Doctor heal Ann, Ann bar", [("Doctor", "Ann")]),
        ("Boss", "Boss shoot Bo, Spirit lock Bo", [("Boss", "Bo")]),
        ("Boss", "Boss search Ann, Ann bar", [("Boss", "watched_someone")]),
    ],
)
def test_pl_30_what_the_journalist_sees(subject, night, sights):
    scene = full("d1: Ann story", f"n1: Journalist follow {subject}, {night}")
    assert scene.notices("Journalist", "sighted", "sighted_visit") == sights
    assert bool(scene.notices("Journalist", "terrified")) == ("Horseman" in night)


def test_pl_34_a_move_on_oneself_is_no_visit_to_let_slip():
    scene = short("d1: Ann vote Boss", "n1: Boss use_card Boss", "n2: Drunkard drink Boss")
    assert scene.notices("Drunkard", "let_slip") == [("Boss",)]


def test_pl_34_a_companion_lets_slip_a_visit_that_was_in_vain():
    scene = short("d1: Ann story", "n1: Doctor heal Ann, Ann bar", "n2: Drunkard drink Doctor")
    assert scene.notices("Drunkard", "let_slip") == [("Doctor", "Ann")]


@pytest.mark.parametrize("obstacle", ["Ann bar", "Spirit lock Ann", "Judge jail Ann", "Judge jail {}"])
@pytest.mark.parametrize(
    "move", ["Boss search", "Commissar search", "Helsing hunt", "Chaplain confess", "Courtesan seduce"]
)
def test_pl_57_a_move_that_brings_no_result_is_said_to_and_not_why(move, obstacle):
    name, verb = move.split()
    scene = full("d1: Ann story", f"n1: {move} Ann, {obstacle.format(name)}", also="Bo")
    # Van Helsing's trap foils his jailing.
    failed = (name, obstacle) != ("Helsing", "Judge jail {}")
    assert scene.notices(name, "no_result") == [(verb,)] * failed
    assert (bool(scene.findings(name)), scene.notices("Bo", "no_result")) == (not failed, [])


def test_pl_57_a_result_is_not_confused_with_what_else_befell_its_owner():
    assert not full("n1: Journalist follow Ann").notices("Journalist", "no_result")
    scene = full("n1: Journalist follow Ann, Drunkard drink Journalist")
    assert scene.notices("Journalist", "drank", "no_result") == [(), ("follow",)]


def test_pl_31_the_newspaper_comes_out_the_next_day_without_a_name():
    scene = full("d2: Journalist publish; accuse Ann: Extra!")
    assert 'The newspaper writes (accuses Ann): "Extra!"' in scene.told("Ann")
    assert [event.actor for event in scene.view("Ann").events if event.kind == "speech"] == [None]
    assert "publish" not in scene.verbs("day 1", "Journalist") | scene.verbs("day 2", "Ann")
