"""Torterue and what he inherits."""

import pytest

from mafiazoo.rules import MafiazooError
from support.paris import count, explained, notices, play, targets, verbs
from support.scenes import Scene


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


def test_nd_31_he_can_use_one_inheritance_and_take_up_the_next_in_one_night():
    night = "Heir: [inherit, paralyse Cy], King: visit Heir"
    scene = inheriting("Miller", f"day 2: {{Heir: inherit}}, night 2: {{{night}}}")
    assert notices(scene, "Heir", "unblocked")[1:] == [("Heir", "paralyse")]
    assert notices(scene, "Heir", "blocked") == [("Heir", "inherit")]


def test_nd_31_a_day_ability_is_inherited_too():
    cast = "Heir: torterue+citizen, Goat: djali+citizen, Paq: paquette+citizen, Maf: mafia"
    moves = "{day 1: {Maf: vote Goat}, day 2: {Heir: inherit}, day 3: {Heir: refuel Paq}}"
    assert Scene("notre-dame", cast, moves).mark("Paq", "charges") == 3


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
    assert "[ND-31] Heir leaves nothing to inherit." in explained(scene)


def test_nd_13_an_heirs_charge_goes_to_his_inheritance():
    scene = inheriting("Paq", "day 2: {Heir: inherit, Goat: refuel Heir}")
    assert (scene.mark("Heir", "charges"), scene.mark("Heir", "inheritances")) == (3, 1)


@pytest.mark.parametrize(
    ("day", "offered"),
    [
        ("Heir: inherit, Claude: order_use Heir Cy", {"visit Cy", "inherit", "pass"}),
        ("Claude: order_use Heir Cy", {"inherit"}),
    ],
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
