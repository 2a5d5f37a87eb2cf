"""The host's log explains each step by its rule, and a night leaves nothing behind."""

import pytest

from mafiazoo.rules import HOST, Game, SetupError, narrate
from support.polish import chile, full, short

EXPLAINED = """
d1: Ann vote Bo, Cy vote Bo
    [PL-3] Votes against Bo: 2.
d1: Ann vote Bo, Imp shift_vote Ann Cy
    [PL-47] Ann's vote counts 1 against Cy.
d1: Ann vote Mayor
    [PL-23] Mayor's card cancels the jailing.
d1: Ann vote Boss | n1: Boss use_card Boss, Soldier pass
    [PL-10] Soldier becomes boss.
    [PL-10] Boss returns as soldier.
d1: Ann vote Commissar | n1: Commissar use_card Commissar, Mayor pass
    [PL-20] Mayor becomes
    [PL-20] Commissar returns
d1: Ann vote Bo | n1: Judge release Bo
    [PL-25] Bo will be free in the morning.
d1: Ann vote Bo | n1: Mayor direct Judge Ann, Judge release Bo
    [PL-25] Judge's release fails: Ann is no prisoner.
d1: Ann vote Goon, Cy story | n1: Imp swap Rival Doctor, Rival use_card Goon, Doctor heal Ann
    [PL-52] Rival's use card fails
d1: Boss story | n1: Boss bar, Soldier bar
    is out of reach tonight
    bar fails: the coins have been spent.
d1: Ann story, Ann order doctor Bo | n1: Doctor heal Bo
    [PL-55] Doctor takes Ann's order for Bo.
n1: Healer bandage Ann, Soldier shoot Ann, Doctor heal Ann
    [PL-32] Ann is saved by Healer.
    [PL-28] Ann is rid of the wound.
d1: Ann story | n1: Ann buy_card red, Mugger rob Ann, Mate rob Ann
    [PL-38] Ann gets no red card
d1: Ann story | n1: Ann bar, Imp swap Bo Ann
    [PL-56] Imp's swap fails: Ann is out of reach.
d1: Boss story, Soldier story, Boss contract mayor | n1: Hitman shoot Ann
    [PL-37] Hitman's shoot fails
n1: Spirit lock Boss | d2: Boss story, Boss order doctor Ann
    [PL-45] Boss's order fails
n1: Spirit lock Boss | d2: Boss story, Soldier story, Boss contract mayor
    [PL-45] Boss's contract fails
n1: Spirit lock Imp | d2: Ann vote Bo, Imp shift_vote Ann Cy
    [PL-45] Imp's shift vote fails
n1: Boss shoot Sergeant, Sergeant cover Ann
    [PL-9] Sergeant is hit by Boss: shot.
    [PL-16] Sergeant's cover of Ann lapses.
n1: Boss shoot Ann, Soldier shoot Bo
    [PL-9] Soldier's shoot fails: the team has one shot a night.
n1: Boss shoot Chaplain, Goon shoot Healer
    [PL-27] Boss's shot fails
    [PL-32] Goon's shot fails
n1: Boss shoot Lord, Judge jail Helsing
    [PL-42] Boss's shot fails on Lord
    [PL-53] Judge's jail fails
n1: Soldier poison Ann, Doctor antidote Ann
    [PL-15] Ann suffers Soldier's poison.
    [PL-28] Ann is rid of the poison.
n1: Soldier poison Ann, Drunkard drink Ann
    [PL-34] Drink makes Ann proof against the poison.
n1: Recruiter recruit Doctor, Mayor direct Boss Ann
    [PL-12] Recruiter's recruit fails
    [PL-22] Mayor's direct fails
n1: Recruiter recruit Ann, Ann accept
    [PL-12] Ann joins red.
n1: Commissar recruit Ann, Sergeant pass
    [PL-16] police has no room for Ann.
n1: Mayor shoot Ann
    [PL-24] Mayor has killed a town player
n1: Mayor direct Doctor Doctor, Doctor heal Ann, Healer heal Ann
    [PL-29] Doctor's heal fails
    [PL-32] Healer's heal fails
n1: Drunkard drink Spirit, Courtesan seduce Healer
    [PL-34] Drunkard's drink fails
    [PL-35] Courtesan's seduce fails
n1: Mayor direct Maniac Maniac, Maniac stab Ann
    [PL-41] Maniac's stab fails
n1: Mayor direct Ghoul Ghoul, Ghoul bite Ann
    [PL-42] Ghoul's bite fails
n1: Mayor direct Mate Mugger, Mugger rob Ann, Mate rob Ann
    rob fails: Mugger is one of them.
n1: Lord bite Ann | n2: Lord bite Ann
    [PL-42] Ann is bitten twice, and turns.
n1: Spirit lock Lord, Horseman search Lord
    [PL-45] Spirit's lock fails
    [PL-49] Horseman's search fails
n1: Imp swap Ann Bo
    [PL-47] Imp's swap fails
n1: Imp swap_order Ann Doctor
    [PL-57] Imp's swap order fails
n1: Imp delay Boss, Boss shoot Ann
    [PL-53] Boss's shoot is moved in the order.
"""


def log_of(scene):
    game = scene.game
    return "\n".join(narrate(event, game.rules, game.names) for event in game.view(HOST).events)


@pytest.mark.parametrize("case", EXPLAINED.strip().replace("\n    ", " > ").splitlines())
def test_the_log_names_the_rule_behind_a_step(case):
    periods, *expected = case.split(" > ")
    log = log_of(full(*periods.split(" | ")))
    assert [words for words in expected if words not in log] == []


def test_the_log_explains_fights_and_the_other_rules_too():
    logs = [log_of(full("n1: Mugger rob Sergeant, Mate rob Sergeant", seed=seed)) for seed in range(6)]
    assert {("gets the better of" in log, "become Thugs" in log) for log in logs} == {
        (True, False),
        (False, True),
    }
    assert "[PC-6] Soldier will be bandaged" in log_of(
        chile("n1: Commissar shoot Soldier, Doctor bandage Soldier")
    )
    assert "[PS-6] Maniac's knife fails" in log_of(short("n1: Maniac stab Chaplain"))


def test_only_what_the_rules_keep_outlives_its_day_or_night():
    day = (
        "d1: Ann story, Bo story, Bo order doctor Bo, Boss story, Soldier story, Boss contract mayor, Ghoul"
        " vote Di, Lord steer Ghoul Healer, Cy pass, Cy pass, Ann order police Ann"
    )
    night = (
        "n1: Ann bar, Sergeant cover Bo, Chaplain confess Soldier, Drunkard drink Cy, Courtesan seduce Boss,"
        " Ghoul bite Drunkard, Horseman search Wolf, Doctor heal Bo, Recruiter recruit Di, Judge release"
        " Healer, Mayor shoot Goon"
    )

    def marks(*periods):
        return {mark for mark, _ in full(*periods, also="Hitman", full_moon_rate=1, unused=True).game.marks}

    assert marks(day, "n1:").isdisjoint(
        ["vote_cast", "kept_silent", "held_back", "voters", "leading", "held", "author"]
    )
    by_night = (
        "shelter admits blocked covering blessed drunk wolf_form shots frozen fed results treatments bids"
        " offer freed killers orders ordered tenders"
    )
    assert marks(day, night) >= set(by_night.split())
    assert marks(day, night, "d2:").isdisjoint(by_night.split())


@pytest.mark.parametrize(
    ("option", "least", "most"),
    [
        ("rounds", 1, 20),
        ("orders", 1, 10),
        ("story_pay", 1, 2),
        ("rumour_rate", 0, 1),
        ("full_moon_rate", 0, 1),
    ],
)
def test_options_have_bounds(option, least, most):
    for value in (least, most):
        assert getattr(Game("polish-full", 1, **{option: value}).rules.options, option) == value
    for value in (least - 1, most + 1):
        with pytest.raises(SetupError, match=option):
            Game("polish-full", 1, **{option: value})
