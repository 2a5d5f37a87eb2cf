"""What each character can do. How two moves meet is in test_pairs.py."""

import pytest

from mafiazoo.rules import MafiazooError
from support.paris import count, heard, notices, play, targets, verbs

NIGHT_MOVES = {
    "Esme": "deflect Ann", "Goat": "refuel Ann", "Claude": "order_vote Ann Bo", "Poet": "intercept Ann",
    "Nurse": "inject Ann", "Beggar": "isolate Ann", "Miller": "paralyse Ann", "Paq": "double",
    "King": "visit Ann", "Provost": "guard Ann", "Henri": "witness Ann",
}  # fmt: skip


@pytest.mark.parametrize(("name", "move"), NIGHT_MOVES.items())
def test_nd_36_an_ability_has_two_charges_and_may_be_declined(name, move):
    scene = play({"night 1": {name: move}, "night 2": {name: "pass"}, "night 3": {name: move}, "night 4": {}})
    assert [left for who, left in notices(scene, name, "charges_left") if who == name] == [1, 1, 0, 0]
    assert not scene.offered("night 4", name)
    assert (move.split()[0] in verbs(scene, "day 1", name)) == (name == "Goat")
    if " " in move:
        on_self = name in targets(scene, "night 1", name, move.split()[0])
        assert on_self == (name not in ("Esme", "Claude", "Poet", "King"))


def test_nd_36_a_blocked_ability_spends_its_charge():
    scene = play("{day 1: {Ann: vote Miller}, night 1: {King: visit Paq, Paq: double, Miller: paralyse Bo}}")
    assert (scene.mark("Paq", "charges"), scene.mark("Miller", "charges")) == (1, 1)


@pytest.mark.parametrize(
    "guard", ["Esme: deflect Ann", "King: visit Esme", "Provost: guard Esme", "Nurse: inject Esme"]
)
def test_nd_12_nd_21_nd_29_nd_30_protection_lasts_one_night(guard):
    assert play(f"{{night 1: {{{guard}}}, night 2: {{Maf: shoot Esme Maf}}}}").dead == {"Esme"}


def test_nd_12_a_deflected_move_meets_what_waits_there():
    assert not play("night 1: {Esme: deflect Quasi, Maf: shoot Esme Maf}").dead
    assert not play("night 1: {Esme: deflect Ann, Beggar: isolate Ann, Maf: shoot Esme Maf}").dead
    assert play("night 1: {Esme: deflect Maf, Maf: shoot Esme Maf}").dead == {"Maf"}
    assert play("night 1: {Esme: deflect Ann, Maf: shoot Ann Maf}").dead == {"Ann"}
    assert play("{day 1: {Bo: vote Ann}, night 1: {Esme: deflect Ann, Maf: shoot Esme Maf}}").dead == {"Esme"}


def test_nd_34_a_move_is_turned_once_by_each():
    scene = play("night 1: {Esme: [deflect Ann, shoot Ann Esme], Provost: guard Ann}", Esme="mafia")
    assert scene.dead == {"Ann"}
    assert scene.rulings()[-4:] == ["ND-6", "ND-30", "ND-12", "ND-6"]
    scene = play(
        "night 1: {Esme: [deflect Ann, heal Esme], Provost: guard Ann, Maf: shoot Bo Maf}", Esme="doctor"
    )
    assert [scene.game.names[visit.target] for visit in scene.game.visits if visit.verb == "heal"] == ["Esme"]


def test_nd_13_a_charge_is_there_from_the_next_period():
    spent = "night 1: {Paq: double}, night 2: {Paq: double}"
    assert "double" in play(f"{{{spent}, day 3: {{Goat: refuel Paq}}, night 3: {{}}}}").offered(
        "night 3", "Paq"
    )
    scene = play(f"{{{spent}, night 3: {{Goat: refuel Paq}}, night 4: {{}}}}")
    assert not scene.offered("night 3", "Paq") and "double" in scene.offered("night 4", "Paq")


def test_nd_13_a_charge_is_wasted_on_a_passive_ability():
    scene = play("{day 1: {Goat: refuel Captain}, night 1: {Goat: refuel Heir}}")
    assert [scene.mark(name, "charges") for name in ("Captain", "Goat", "Heir")] == [0, 0, 0]
    assert notices(scene, "Heir", "charges_left") == [("Heir", 3)]


@pytest.mark.parametrize("first", ["day 1: {Goat: refuel Quasi}", "night 1: {Maf: shoot Quasi Maf}"])
def test_nd_14_the_skin_works_once_in_the_game(first):
    assert "ND-14" in play(first).rulings()
    assert play(f"{{{first}, night 2: {{Maf: shoot Quasi Maf}}}}").dead == {"Quasi"}


def test_nd_34_day_moves_keep_the_order():
    scene = play("day 1: {Goat: refuel Quasi, Claude: order_hold Quasi}")
    assert notices(scene, "Claude", "blocked") and notices(scene, "Goat", "unblocked")


@pytest.mark.parametrize(("name", "move"), NIGHT_MOVES.items())
def test_nd_17_an_ordered_use_and_an_ordered_hold(name, move):
    def ordered(order, night):
        moves = {"day 1": {"Boss": order}, "night 1": night, "night 2": {}}
        return play(moves, Boss="frollo+citizen")

    scene = ordered(f"order_use {name} Ann", {name: move})
    assert {" ".join(offer.split()[:2]) for offer in scene.offered("night 1", name)} == {
        " ".join(move.split()[:2])
    }
    assert (scene.mark(name, "charges"), "pass" in scene.offered("night 2", name)) == (1, True)
    scene = ordered(f"order_hold {name}", {})
    assert not scene.offered("night 1", name) and move in scene.offered("night 2", name)
    assert (scene.mark(name, "charges"), scene.mark("Boss", "charges")) == (2, 1)


def test_nd_17_orders_share_two_charges_and_leave_status_moves_alone():
    moves = (
        "{day 1: {Claude: order_hold King}, night 1: {Claude: order_vote Ann Bo, King: heal Cy}, night 2: {}}"
    )
    scene = play(moves, King="doctor")
    assert {"order_use", "order_hold"} <= verbs(scene, "day 1", "Claude")
    assert not {"order_use", "order_hold", "order_vote"} & verbs(scene, "day 2", "Claude")
    assert not scene.offered("night 2", "Claude")


def test_nd_17_an_order_that_cannot_be_obeyed_lapses():
    scene = play("{day 1: {Claude: order_use King King}, night 1: {}}")
    assert {"pass", "visit Ann"} <= scene.offered("night 1", "King")
    assert scene.mark("Claude", "charges") == 1


def test_nd_17_a_disobedient_move_is_refused_by_that_rule():
    with pytest.raises(MafiazooError, match="ND-17"):
        play("{day 1: {Claude: order_use King Ann}, night 1: {King: visit Bo}}")


def test_nd_17_orders_bind_phoebus():
    scene = play("{day 1: {Claude: order_use Captain Bo}, night 1: {Maf: shoot Captain Maf}}")
    assert scene.offered("night 1", "Captain") == {"last_shot Bo"}
    scene = play("{day 1: {Claude: order_hold Captain}, night 1: {Maf: shoot Captain Maf}}")
    assert not scene.offered("night 1", "Captain")


def test_nd_18_jailed_by_vote_phoebus_may_kill_one_of_his_voters():
    day = "day 1: {Ann: vote Captain, Maf: vote Captain, Bo: vote Cy}"
    scene = play(f"{{{day}, night 1: {{Captain: last_shot Maf, Maf: shoot Bo Maf}}}}")
    assert (scene.jailed, scene.dead) == ({"Captain"}, {"Maf"})
    assert scene.offered("night 1", "Captain") == {"last_shot Ann", "last_shot Maf", "pass"}


@pytest.mark.parametrize(
    "moves",
    [
        "night 1: {Jay: check Captain}",
        "day 1: {Captain: forfeit}, night 1: {}",
        "night 1: {Reb: borrow Ann}, day 1: {Ann: vote Captain}",
    ],
)
def test_nd_18_nothing_else_gives_a_shot(moves):
    scene = play(f"{{{moves}}}", Captain="mafia")
    assert "last_shot" not in verbs(scene, "night 1", "Captain")


def test_nd_19_killed_at_night_phoebus_may_kill_anyone():
    scene = play("night 1: {Maf: shoot Captain Maf, Captain: pass}")
    assert scene.dead == {"Captain"}
    assert targets(scene, "night 1", "Captain", "last_shot") == set(scene.players) - {"Captain"}
    assert not play("night 1: {Maf: shoot Ann Maf}").offered("night 1", "Ann")


def test_nd_29_a_visit_does_not_stop_a_dying_phoebus():
    first = "night 1: {Maf: shoot Captain Maf, Nurse: inject Captain}"
    scene = play(f"{{{first}, night 2: {{King: visit Captain, Captain: last_shot Bo}}}}")
    assert scene.dead == {"Captain", "Bo"} and not scene.offered("night 1", "Captain")
    scene = play(f"{{{first}, day 2: {{Ann: vote Captain}}, night 2: {{}}}}")
    assert (scene.dead, scene.offered("night 2", "Captain")) == ({"Captain"}, {"last_shot Ann", "pass"})


@pytest.mark.parametrize(
    "rescue", ["Doc: heal Henri", "Beggar: isolate Henri", "Nurse: inject Henri, Maf: shoot Henri Maf"]
)
def test_nd_21_the_patient_makes_the_next_nights_moves_and_dies(rescue):
    first = "night 1: {Maf: shoot Henri Maf, Nurse: inject Henri}"
    assert not play(first).dead
    scene = play(f"{{{first}, night 2: {{{rescue}, Henri: witness Bo, Jay: check Bo}}}}")
    assert (scene.dead, notices(scene, "Henri", "saw")) == ({"Henri"}, [("Jay", "check")])


def test_nd_21_the_nurse_injects_herself_once():
    scene = play("{night 1: {Nurse: inject Nurse}, night 2: {}}")
    assert targets(scene, "night 2", "Nurse", "inject") == set(scene.players) - {"Nurse"}
    assert "inject Nurse" in play("{night 1: {Nurse: inject Ann}, night 2: {}}").offered("night 2", "Nurse")


def test_nd_22_a_delayed_death_shows_the_character_only():
    scene = play("{night 1: {Maf: shoot King Maf, Nurse: inject King}, night 2: {}}", King="doctor")
    assert heard(scene, "Ann", "night 2", ("status", "mark", "role", "side"), public=True) == [
        "King has died as the Nurse's patient.",
        "King plays louis.",
    ]


def test_nd_23_isolation_lasts_until_step_6_of_the_next_night():
    first = "night 1: {Beggar: isolate Mob, Mob: shoot Bo Mob}"
    scene = play(f"{{{first}, night 2: {{Reb: borrow Mob, Jay: check Mob, Maf: shoot Mob Maf}}}}")
    assert (scene.jailed, scene.dead, scene.findings("Jay")) == (set(), {"Bo", "Mob"}, [])
    assert not scene.mark("Reb", "followers") and scene.rulings().count("ND-23") == 3
    assert play(f"{{{first}, night 3: {{Jay: check Mob}}}}").jailed == {"Mob"}
    assert play(f"{{{first}, night 2: {{Jay: check Mob}}}}", jailer_first=False).jailed == {"Mob"}


def test_nd_30_the_doctor_heals_himself_even_for_a_second_night():
    moves = "{night 1: {Doc: heal Doc}, night 2: {Doc: heal Ann, Provost: guard Ann, Maf: shoot Doc Maf}}"
    assert not play(moves).dead


def test_nd_30_the_shot_returns_to_the_gunman_and_not_the_sender():
    assert play("night 1: {Provost: guard Provost, Maf: shoot Provost Mob}").dead == {"Mob"}
    scene = play("night 1: {Provost: guard Doc, Doc: heal Doc}")
    assert scene.rulings() == ["ND-30", "ND-7"]


def inheriting(convict, rest, **settings):
    return play(f"{{day 1: {{Ann: vote {convict}, Bo: vote {convict}}}, {rest}}}", **settings)


def test_nd_31_an_inheritance_is_fully_charged_and_lasts_until_spent():
    nights = ", ".join(f"night {night}: {{Heir: paralyse Cy}}" for night in (2, 3))
    scene = inheriting(
        "Miller", f"night 1: {{Miller: paralyse Cy}}, day 2: {{Heir: inherit}}, {nights}, night 4: {{}}"
    )
    assert "inherit" not in verbs(scene, "day 1", "Heir") | verbs(scene, "night 1", "Heir")
    assert scene.told("Cy").count("Cy is paralysed") == 2
    assert (scene.offered("night 4", "Heir"), scene.mark("Heir", "inherited")) == ({"inherit", "pass"}, "")
    assert notices(scene, "Heir", "legacy_left") == [("Heir", 1)]
    assert [left for _, left in notices(scene, "Heir", "charges_left")] == [2, 1, 1, 1]


def test_nd_31_at_night_he_inherits_from_that_nights_vote_and_not_from_an_arrest():
    rest = "day 2: {Ann: vote King}, night 2: {Heir: inherit, Jay: check Paq}, night 3: {}"
    scene = inheriting("Miller", rest, Paq="mafia")
    assert verbs(scene, "night 2", "Heir") == {"inherit", "pass"}
    assert verbs(scene, "night 3", "Heir") == {"inherit", "visit", "pass"}


def test_nd_31_an_inherited_ability_works_at_its_own_step():
    scene = inheriting("King", "day 2: {Heir: inherit}, night 2: {Heir: visit Esme, Esme: deflect Ann}")
    assert notices(scene, "Esme", "blocked")


def test_nd_31_an_inherited_skin_works_in_full_from_the_next_period():
    rest = "day 2: {Heir: inherit, Ann: vote Heir}, night 2: {Maf: shoot Heir Maf}"
    scene = inheriting("Quasi", rest)
    assert (count(scene), scene.jailed, scene.dead) == ({"Heir": 1}, {"Quasi"}, set())
    assert inheriting("Quasi", "night 2: {Heir: inherit, Maf: shoot Heir Maf}").dead == {"Heir"}
    again = "day 2: {Heir: inherit, Ann: vote Paq}, night 2: {Heir: inherit}, night 3: {Maf: shoot Heir Maf}"
    assert inheriting("Quasi", again).dead == {"Heir"}


@pytest.mark.parametrize(
    ("rest", "dead"),
    [
        ("day 2: {Heir: inherit, Cy: vote Heir}, night 2: {Heir: last_shot Cy}", {"Cy"}),
        ("day 2: {Heir: inherit}, night 2: {Maf: shoot Heir Maf, Heir: last_shot Maf}", {"Heir", "Maf"}),
        (
            "day 2: {Heir: inherit}, night 2: {Maf: shoot Jay Maf},"
            " night 3: {Maf: shoot Captain Maf, Captain: last_shot Heir, Heir: last_shot Maf}",
            {"Jay", "Captain", "Heir", "Maf"},
        ),
    ],
)
def test_nd_31_inherited_last_shots(rest, dead):
    assert inheriting("Captain", rest).dead == dead


def test_nd_31_he_cannot_inherit_from_himself():
    scene = inheriting("Heir", "night 2: {Maf: shoot Jay Maf}, day 3: {Heir: inherit}")
    assert (scene.mark("Heir", "inherited"), scene.mark("Heir", "inheritances")) == ("", 1)


def test_nd_13_an_heirs_charge_goes_to_his_inheritance():
    scene = inheriting("Paq", "day 2: {Heir: inherit, Goat: refuel Heir}")
    assert (scene.mark("Heir", "charges"), scene.mark("Heir", "inheritances")) == (3, 1)


@pytest.mark.parametrize(
    ("day", "offered"),
    [("Heir: inherit, Claude: order_use Heir Cy", {"visit Cy"}), ("Claude: order_use Heir Cy", {"inherit"})],
)
def test_nd_17_an_order_to_an_heir_binds_his_inheritance_first(day, offered):
    assert inheriting("King", f"day 2: {{{day}}}, night 2: {{}}").offered("night 2", "Heir") == offered


def test_nd_17_an_heir_is_free_of_an_order_that_his_inheritance_cannot_obey():
    scene = inheriting("King", "day 2: {Heir: inherit, Claude: order_use Heir Heir}, night 2: {}")
    assert {"visit Cy", "inherit", "pass"} <= scene.offered("night 2", "Heir")


def test_nd_32_an_heir_cannot_aim_two_inheritances_at_one_player():
    rest = "day 2: {Heir: inherit, Ann: vote Henri}, night 2: {Heir: visit Cy}, night 3: {Heir: inherit}"
    scene = inheriting("King", f"{rest}, night 4: {{}}")
    assert "Cy" in targets(scene, "night 3", "Heir", "visit")
    assert targets(scene, "night 4", "Heir", "witness") == set(scene.players) - {"King", "Henri", "Cy"}
    with pytest.raises(MafiazooError, match="ND-32"):
        inheriting("King", f"{rest}, night 4: {{Heir: witness Cy}}")


@pytest.mark.parametrize(
    ("second", "night", "dead"),
    [
        ("esmeralda", "Esme: deflect Two, Two: deflect Bo, Maf: shoot Esme Maf", {"Bo"}),
        ("esmeralda", "Esme: deflect Two, Two: deflect Esme, Maf: shoot Esme Maf", {"Esme"}),
        ("louis", "King: visit Two, Two: visit Bo, Maf: shoot Bo Maf", set()),
        ("tristan", "Provost: guard Bo, Two: guard Bo, Maf: shoot Two Maf", {"Two"}),
        ("tristan", "Provost: guard Bo, Two: guard Maf, Maf: shoot Bo Maf", {"Maf"}),
    ],
)
def test_nd_34_two_holders_of_one_ability_share_a_step(second, night, dead):
    assert play(f"night 1: {{{night}}}", Two=f"{second}+citizen").dead == dead


def test_nd_33_the_witness_sees_every_status_move_and_no_ability():
    night = "Henri: witness Ann, Reb: borrow Ann, Jay: check Ann, Doc: heal Ann, Maf: shoot Ann Mob"
    night += ", King: visit Ann"
    scene = play(f"{{night 1: {{{night}}}, night 2: {{Henri: witness Ann, Doc: heal Bo}}}}")
    assert notices(scene, "Henri", "saw") == [
        ("Reb", "borrow"),
        ("Jay", "check"),
        ("Doc", "heal"),
        ("Mob", "shoot"),
    ]
    assert scene.findings("Henri") == [
        ("Reb", "rebel"),
        ("Jay", "jailer"),
        ("Doc", "doctor"),
        ("Mob", "mafia"),
    ]
    assert len(notices(scene, "Henri", "saw_nobody")) == 1


def test_nd_33_a_turned_move_comes_to_where_it_lands():
    scene = play("night 1: {Henri: witness Ann, Esme: deflect Ann, Maf: shoot Esme Maf}")
    assert notices(scene, "Henri", "saw") == [("Maf", "shoot")]
