"""What each character can do. How two moves meet is in test_pairs.py."""

import pytest

from mafiazoo.rules import MafiazooError
from support.paris import heard, notices, play, targets, verbs

NIGHT_MOVES = {
    "Esme": "deflect Ann", "Goat": "refuel Ann", "Claude": "order_vote Ann Quasi", "Poet": "intercept Ann",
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
        "King plays Louis.",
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
