"""What bots are advised: which move they prefer, and when they pass. Unnamed players are foes at 0.2."""

import pytest
from pytest import approx

from support.godfather import oust, play
from support.shorthand import worth

CLAIMS = "day 0 | Ann: claim citizen | Wat: claim watson | Mat: claim matador | Cy: claim sherlock"


@pytest.mark.parametrize(
    ("guess", "chance"),
    [
        ("Bo citizen", 0.8 * 3 / 7),
        ("Bo kane", 0.8 / 7),
        ("Bo saul", 0.2 / 3),
        ("Ann citizen", 0.8),
        ("Wat watson", 0.8),
        ("Wat citizen", 0),
        ("Wat saul", 0.2 / 3),
        ("Mat matador", 0.2 / 3),
    ],
)
def test_a_guess_is_worth_its_chance_and_only_a_town_claim_is_believed(guess, chance):
    assert worth(play(f"{CLAIMS} | night 2"), "Sher", f"guess {guess}") == approx(chance - 0.2)


@pytest.mark.parametrize(("night", "immune", "needed"), [(1, 2, 0.5), (2, 2, 0.2), (3, 2, 0.2), (2, 3, 0.5)])
def test_sherlock_waits_for_an_even_chance_while_he_will_still_be_immune_tomorrow(night, immune, needed):
    scene = play(f"{CLAIMS} | night {night}", immune_nights=immune)
    assert worth(scene, "Sher", "guess Wat watson", Wat=1 - needed) == approx(0)


@pytest.mark.parametrize("role", ["sherlock", "mafioso"])
def test_he_never_guesses_his_own_role_or_one_that_was_not_dealt(role):
    assert worth(play(CLAIMS), "Sher", f"guess Cy {role}", Cy=0.5) == -1


def test_the_mafia_buy_a_claimed_citizen_before_a_stranger_and_never_another_role():
    scene = play(f"{CLAIMS} | night 0")
    worths = [worth(scene, "God", f"buy {name}", Ann=1, Bo=1, Con=0.5) for name in ("Ann", "Bo", "Con")]
    assert worths[0] > worths[1] > worths[2] > 0
    assert worth(scene, "God", "buy Wat") == worth(scene, "God", "buy Saul") == -1


def test_every_side_inquires_once_over_a_fifth_are_out():
    assert worth(play("night 1 | God: shoot Ann | Leon: shoot Mat"), "Bo", "inquire") < 0
    scene = play("night 1 | God: shoot Ann | Leon: shoot Mat | night 2 | God: shoot Cy")
    assert (
        worth(scene, "Bo", "inquire") == worth(scene, "Sher", "inquire") == worth(scene, "God", "inquire") > 0
    )


def test_a_wrong_guess_is_not_made_again():
    assert worth(play("night 1 | Sher: guess Wat citizen | night 2"), "Sher", "guess Wat citizen") == -1


def test_beautiful_mind_prefers_a_claimed_sherlock_then_the_silent_then_other_claims():
    scene = play(f"{CLAIMS} | night 0")
    worths = [worth(scene, "God", f"beautiful_mind {name}") for name in ("Cy", "Bo", "Wat", "Saul")]
    assert worths[0] > worths[1] > worths[2] > 0 > worths[3]


@pytest.mark.parametrize(("name", "suspect", "trusted"), [("Bo", 0.1, 0.8), ("Sher", 0.9, 0.2)])
def test_sherlock_seeks_the_mafias_hand_and_the_town_its_own(name, suspect, trusted):
    scene = play()
    assert [worth(scene, name, f"handshake {other}", God=0.9) for other in ("God", "Cy")] == approx(
        [suspect, trusted]
    )


def test_bots_name_a_sherlock_who_has_been_shown_and_refuse_his_hand():
    scene = play(f"day 1 | {oust('Sher')}", cards=["beautiful_mind"])
    assert (worth(scene, "God", "beautiful_mind Sher"), worth(scene, "God", "handshake Sher")) == (1, -1)
