"""Short scripts as a host would write them: where they stop, what they forfeit, and what they are told."""

import pytest

from mafiazoo.rules import MafiazooError
from support.polish import chile, full, short


@pytest.mark.parametrize("variant", [full, short, chile])
def test_pl_10_the_soldier_succeeds_as_soon_as_the_vote_jails_the_boss(variant):
    scene = variant("d1: Ann vote Boss", also="Recruiter Soldier")
    assert (scene.role("Soldier"), scene.knows("Recruiter", "Soldier")) == ("boss", ("boss", "red"))


@pytest.mark.parametrize("variant", [full, chile])
@pytest.mark.parametrize("heir", ["Investigator", "Mayor"])
def test_pl_20_pl_24_the_commissar_is_succeeded_as_soon_as_the_vote_jails_him(variant, heir):
    assert variant("d1: Ann vote Commissar", also=heir).role(heir) == "commissar"


@pytest.mark.parametrize("variant", [full, short, chile])
def test_pl_4_a_forfeited_vote_costs_a_vote_the_next_day(variant):
    assert variant("d1: Ann forfeit", "d2: Bo vote Cy").jailed == set()
    assert variant("d1: Ann forfeit", "d2: Bo vote Cy, Cy vote Ann").jailed == {"Ann"}


def test_pl_25_a_night_in_jail_is_not_one_of_the_judges_passes():
    scene = full("d1: Ann vote Judge", "n1: Judge pass, Mayor release Judge", "n2: Judge pass", "n3:")
    assert "pass" in scene.offered("night 2", "Judge")
    assert "pass" not in scene.offered("night 3", "Judge")


@pytest.mark.parametrize(("rule", "periods"), [
    ("PL-29", ["n1: Doctor heal Doctor"]),
    ("PL-29", ["n1: Doctor heal Ann", "n2: Doctor heal Ann"]),
    ("PL-29", ["n1: Doctor bandage Ann", "n2: Doctor bandage Ann"]),
    ("PL-29", ["n1: Doctor bandage Ann", "n2: Doctor heal Ann", "n3: Doctor antidote Ann"]),
    ("PL-36", ["n1: Drunkard drink Ann", "n2: Drunkard drink Ann"]),
    ("PL-36", ["n1: Courtesan seduce Ann", "n2: Courtesan seduce Ann"]),
    ("PL-13", ["n1: Scout recruit Courtesan", "d2: Scout order courtesan Ann", "n2: Courtesan seduce Bo"]),
    ("PL-55", ["n1: Recruiter recruit Imp", "d2: Recruiter order imp Ann", "n2: Imp swap Bo Cy"]),
])  # fmt: skip
def test_a_refusal_names_the_rule_that_bars_the_target(rule, periods):
    with pytest.raises(MafiazooError, match=rule):
        full(*periods)


@pytest.mark.parametrize(("move", "rule"), [("Doctor antidote", "PL-29"), ("Drunkard drink", "PL-36")])
def test_a_refusal_names_no_limit_that_bars_nobody(move, rule):
    with pytest.raises(MafiazooError) as refusal:
        full("d1: Bo vote Ann", f"n1: {move} Ann")
    assert rule not in str(refusal.value)
