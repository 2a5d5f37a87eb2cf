"""The night's order, sin, and who wins."""

import pytest

from support.polish import chile, full, short


def resolved(scene):
    """Who moved, in the order in which the moves took effect."""
    return [scene.game.names[visit.actor] for visit in scene.game.visits]


@pytest.mark.parametrize(
    ("variant", "moves"),
    [
        (
            full,
            "Judge jail Di, Mayor direct Ann Bo, Imp swap Ann Bo, Spirit lock Zed, Chaplain confess Yan,"
            " Helsing hunt Ann, Boss search Ann, Commissar search Ann, Healer bandage Ann, Drunkard drink"
            " Yan, Courtesan seduce Yan, Lord bite Ann, Recruiter recruit Yan, Wolf maul Yan, Investigator"
            " search Ann, Maniac stab Yan, Thug shoot Yan, Hitman search Ann, Sergeant search Ann, Soldier"
            " poison Ann, Ghoul bite Ann, Horseman search Ann, Bo buy_card red, Rookie stake Ann, Cy"
            " use_card Cy, Doctor heal Ann, Journalist follow Ann",
        ),
        (
            short,
            "Mayor direct Ann Bo, Chaplain confess Yan, Boss search Ann, Commissar search Ann, Drunkard"
            " drink Yan, Courtesan seduce Yan, Recruiter recruit Yan, Sergeant search Ann, Soldier poison"
            " Ann, Maniac stab Ann, Thug shoot Ann, Cy use_card Cy, Doctor heal Ann, Journalist follow Ann",
        ),
        (
            short,
            "Sergeant cover Bo, Drunkard drink Yan, Boss shoot Ann, Maniac stab Ann, Mugger rob Ann,"
            " Commissar interrogate Cy, Mayor release Cy, Doctor heal Ann",
        ),
        (
            chile,
            "Zed jail Di, Mayor direct Ann Bo, Chaplain confess Yan, Boss search Ann, Commissar search Ann,"
            " Drunkard drink Yan, Courtesan seduce Yan, Recruiter recruit Zed, Investigator search Ann,"
            " Mugger rob Ann, Hitman search Ann, Sergeant search Ann, Soldier poison Ann, Attorney search"
            " Ann, Bo buy_card red, Cy use_card Cy, Doctor heal Ann, Journalist follow Ann",
        ),
    ],
)
def test_pl_57_ps_11_pc_11_the_order_of_the_night(variant, moves):
    cast = {"Cy": "civilian+mayors_card", "also": "Mate" * ("Mugger" in moves)}
    moon = {"full_moon_rate": 1} if variant is full else {}
    for seed in (1, 2):
        scene = variant("d1: Bo story, Ann vote Cy", f"n1: {moves}", seed=seed, **cast, **moon)
        assert resolved(scene) == [move.split()[0] for move in moves.split(",")]


def test_pl_57_the_votes_jailing_comes_before_the_night_and_deaths_after_the_journalist():
    assert not full("d1: Ann vote Goon", "n1:").offered("night 1", "Goon")
    scene = full("n1: Boss shoot Ann, Journalist follow Ann")
    assert (scene.dead, scene.notices("Journalist", "sighted")[0]) == ({"Ann"}, ("Ann", "was_shot_at"))


def test_pl_57_group_hunts_come_with_the_stakes_after_the_vampire_has_bitten():
    scene = full("n1: Boss hunt Lord, Recruiter hunt Lord, Lord bite Ann, Horseman search Bo")
    assert resolved(scene)[:2] == ["Lord", "Horseman"]
    assert (scene.dead, scene.having_mark("poisoned")) == ({"Lord"}, {"Ann"})


@pytest.mark.parametrize(
    ("night", "sinners"),
    [
        ("", ""),
        ("Boss shoot Ann, Doctor heal Ann", "Boss"),
        ("Soldier poison Ann, Spirit lock Ann", "Soldier"),
        ("Boss search Ann, Recruiter recruit Doctor", "Boss Recruiter"),
        ("Soldier shoot Ann, Drunkard drink Soldier, Rookie stake Ann", ""),
        ("Commissar shoot Ann", "Commissar"),
        ("Commissar shoot Mugger", "Commissar"),
        ("Commissar shoot Ann, Doctor heal Ann", ""),
        ("Commissar shoot Goon", ""),
        ("Commissar shoot Thug", "Thug"),
        ("Mayor shoot Maniac, Commissar shoot Maniac", ""),
        ("Mayor shoot Hitman, Commissar shoot Hitman", ""),
        ("Commissar hunt Lord, Sergeant hunt Lord", "Commissar Sergeant Lord"),
        ("Maniac stab Ann", "Maniac"),
        ("Maniac stab Ann, Doctor heal Ann", ""),
        ("Helsing hunt Horseman", ""),
        ("Ghoul bite Lord", "Lord Ghoul"),
    ],
)
def test_pl_59_who_is_sinful(night, sinners):
    assert full(f"n1: {night}").sinners == set(sinners.split())


FULL_GOALS = {
    "Boss": ("red", "Commissar Imp Maniac Thug"),
    "Rival": ("green", "Commissar Imp Maniac Thug"),
    "Ann": ("town", "Boss Rival Imp Maniac Thug"),
    "Commissar": ("town", "Boss Rival Imp Maniac Thug"),
    "Mugger": ("town", "Boss Rival Imp Maniac Thug"),
    "Imp": ("demons", "Chaplain Boss Rival Commissar Helsing"),
    "Maniac": ("maniac", "Commissar Boss Rival Imp Mayor Thug"),
    "Thug": ("thugs", "Commissar Boss Rival Imp Mayor Maniac"),
}
SHORT_GOALS = {
    "Boss": ("red", "Commissar Mayor Maniac Thug"),
    "Ann": ("town", "Boss Maniac Thug"),
    "Maniac": ("maniac", "Commissar Boss Mayor Thug"),
    "Thug": ("thugs", "Commissar Boss Mayor Maniac"),
}
CHILE_GOALS = {
    "Boss": ("red", "Rival Commissar Attorney Thug"),
    "Rival": ("green", "Boss Commissar Attorney Thug"),
    "Ann": ("town", "Boss Rival Thug"),
    "Thug": ("thugs", "Commissar Boss Rival Mayor Attorney"),
}
OTHERS = {
    full: "Boss Rival Commissar Mayor Judge Chaplain Helsing Imp Maniac Thug Hitman Wolf",
    short: "Boss Commissar Mayor Chaplain Maniac Thug",
    chile: "Boss Rival Commissar Mayor Attorney Chaplain Thug Hitman",
}


@pytest.mark.parametrize(
    ("variant", "member", "side", "foes"),
    [
        (variant, member, *goal)
        for variant, goals in ((full, FULL_GOALS), (short, SHORT_GOALS), (chile, CHILE_GOALS))
        for member, goal in goals.items()
    ],
)
def test_pl_60_ps_12_pc_12_a_side_wins_when_none_of_its_foes_is_left(variant, member, side, foes):
    for other in OTHERS[variant].split():
        scene = variant("n1:", also=f"{member} {other}", bare=True)
        assert (side in scene.winners) == (other not in foes.split()), other


@pytest.mark.parametrize(
    ("variant", "foes"), [(full, "Commissar Imp Maniac Thug"), (chile, "Commissar Attorney Thug")]
)
def test_pl_24_pl_60_pc_12_the_dark_mayors_win(variant, foes):
    for other in OTHERS[variant].split():
        scene = variant("n1: Mayor shoot Ann", also=other, bare=True)
        assert ("dark_mayor" in scene.winners) == (other not in foes.split()), other


def test_pl_24_pl_60_all_who_qualify_win_and_the_dark_mayor_shares_a_clans_win():
    scene = full("n1: Mayor shoot Ann", also="Boss Rival Hitman Bo", bare=True)
    assert sorted(scene.winners) == ["dark_mayor", "green", "hitman", "red"]
    scene = full("n1: Mayor shoot Ann, Maniac stab Mayor", "d2: Boss vote Maniac", "n2:", bare=True)
    assert scene.winners == ["red"]
    assert {scene.game.names[seat] for seat in scene.game.outcome.seats} == {"Boss", "Mayor"}
    scene = full("n1: Mayor shoot Ann, Maniac stab Mayor", "d2: Sergeant vote Maniac", "n2:", bare=True)
    assert {scene.game.names[seat] for seat in scene.game.outcome.seats} == {"Ann", "Sergeant"}


def test_pl_60_left_means_free_and_it_is_checked_each_morning():
    day = "d1: Commissar vote Boss"
    assert not full(day, bare=True).winners
    assert full(day, "n1:", bare=True).winners == ["town"]
    assert not full(day, "n1: Boss use_card Boss", bare=True).winners
    assert full("d1: Boss vote Commissar", "n1:", bare=True).winners == ["red"]


def test_pl_60_agents_keep_their_side_and_a_ghoul_counts_as_a_demon_alone():
    scene = full("n1: Recruiter recruit Drunkard", bare=True)
    assert (scene.winners, scene.game.outcome.seats) == (["red"], (scene.seat("Recruiter"),))
    assert full("n1:", Commissar="commissar+ghoul", Boss="boss+red+ghoul", bare=True).winners == ["demons"]


def test_pl_60_pc_12_the_hitman_wins_beside_others_and_ends_the_game_only_alone():
    assert not full("n1:", also="Hitman Boss Commissar", bare=True).winners
    assert full("n1:", also="Hitman", bare=True).winners == ["hitman"]
    assert full("d1: Ann vote Hitman", "n1:", bare=True).winners == ["town"]
    beside = {"Ann": True, "Boss": True, "Maniac": True, "Imp": False, "Thug": False}
    assert {
        name: "hitman" in full("n1:", also=f"Hitman {name}", bare=True).winners for name in beside
    } == beside
    beside = {"Ann": True, "Boss": False, "Rival": False, "Thug": False}
    assert {
        name: "hitman" in chile("n1:", also=f"Hitman {name}", bare=True).winners for name in beside
    } == beside


def test_pl_60_with_nobody_free_the_game_is_drawn():
    game = full("n1: Goon poison Sergeant", "n2: Sergeant shoot Goon", bare=True).game
    assert (game.outcome.winners, game.outcome.truncated, game.number) == ((), False, 2)


@pytest.mark.parametrize(
    ("events", "last"),
    [
        ([], 3),
        (["n1: Boss shoot Ann"], 4),
        (["d2: Ann vote Bo"], 5),
        (["d1: Ann vote Bo", "n3: Judge release Bo"], 6),
        (["n3: Soldier poison Ann"], 7),
        (["n3: Soldier poison Ann", "n4: Doctor antidote Ann"], 4),
        (["n3: Soldier poison Ann, Doctor antidote Ann"], 3),
        (["n3: Boss shoot Ann, Doctor bandage Ann"], 7),
    ],
)
def test_pl_60_three_quiet_days_with_nobody_wounded_or_poisoned_are_a_draw(events, last):
    game = full(*events, "n7:", also="Cy Di").game
    assert (game.outcome.winners, game.outcome.truncated, game.phase, game.number) == (
        (),
        False,
        "night",
        last,
    )


def test_pc_12_an_attorney_who_has_joined_a_clan_counts_as_its_member_only():
    assert chile("n1: Attorney search Boss", bare=True).winners == ["red"]
