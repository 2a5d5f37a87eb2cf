"""Sherlock, the Mafia and the town at night."""

import pytest

from support.godfather import ELEVEN, oust, play
from support.shorthand import asked, choices, verbs

EVERYBODY = set(ELEVEN.split())
MATADOR_OUT = f"day 1 | {oust('Mat')}"


def test_gf_3_the_night_order():
    scene = play(
        f"day 1 | {oust('Ann')} | night 1 | Con: revive Ann | Kane: expose Bo | Leon: shoot Sher"
        " | Wat: save Cy | Mat: block Bo | God: shoot Cy | Sher: guess Bo leon",
        " ".join(reversed(ELEVEN.split())),
    )
    used = [event.actor for event in scene.game.events if event.kind == "ruling" and " uses " in event.value]
    assert [scene.game.names[seat] for seat in used] == ["Sher", "God", "Mat", "Wat", "Leon", "Kane", "Con"]


@pytest.mark.parametrize(
    ("moves", "dead"),
    [
        ("God: shoot Wat | Wat: save Saul | Leon: shoot Saul", {"Wat"}),
        ("God: sense Wat watson | Wat: save Saul | Leon: shoot Saul", {"Wat", "Saul"}),
        ("God: shoot Leon | Leon: shoot Saul", {"Leon", "Saul"}),
        ("God: sense Leon leon | Leon: shoot Saul", {"Leon"}),
        ("God: shoot Ann | Leon: shoot God", {"Ann", "God"}),
        ("God: sense Mat matador | Mat: block Leon | Leon: shoot Saul", {"Mat", "Saul"}),
    ],
)
def test_gf_3_the_shot_still_act_and_the_slaughtered_do_not(moves, dead):
    assert play(f"night 1 | {moves}", leon_vests=0, godfather_vests=0).dead == dead


def test_gf_3_sherlocks_victim_is_not_woken():
    assert "Leon" not in asked(play("night 1 | Sher: guess Leon leon"), "night 1", "night")


def test_gf_4_two_guesses_one_a_night_and_a_wrong_one_is_spent_and_told():
    scene = play("night 1 | Sher: guess Ann leon | night 2 | Sher: guess Bo saul | night 3")
    assert (scene.dead, scene.role("Sher")) == (set(), "sherlock")
    assert [asked(scene, f"night {night}", "guess") for night in range(4)] == [[], ["Sher"], ["Sher"], []]
    assert "Your guess is wrong: Ann is not Leon." in scene.told("Sher")
    assert "wrong" not in scene.told("Ann")


def test_gf_5_a_right_guess_takes_the_role_and_side_and_ends_the_guessing():
    scene = play("night 1 | Sher: guess Ann citizen | night 2")
    assert scene.players["Sher"] == {"status": "alive", "role": "citizen", "side": "town"}
    assert scene.players["Ann"] == {"status": "dead", "role": "citizen", "side": "town"}
    assert "Ann was slaughtered in the night." in scene.told("Bo")
    assert scene.offered("night 2", "Sher") == set()
    assert "GF-5" in scene.rulings()


def test_gf_5_he_loses_his_immunity_at_once():
    assert play("night 1 | Sher: guess Ann citizen | God: shoot Sher").dead == {"Ann", "Sher"}


def test_gf_5_he_acts_that_night_with_the_uses_that_are_left():
    scene = play("night 1 | Leon: shoot Mat | night 2 | Sher: guess Leon leon, shoot Saul | night 3")
    assert scene.dead == {"Mat", "Leon", "Saul"}
    assert scene.offered("night 3", "Sher") == set()


@pytest.mark.parametrize(("before", "dead"), [("", {"Leon"}), ("God: shoot Leon", {"Leon", "Sher"})])
def test_gf_5_he_gets_the_vest_if_it_is_whole(before, dead):
    assert play(f"night 1 | {before} | night 2 | Sher: guess Leon leon | God: shoot Sher").dead == dead


def test_gf_5_he_meets_the_mafia_and_can_lead_them_that_night():
    scene = play("night 1 | Sher: guess God godfather, sense Wat watson")
    assert (scene.dead, scene.side("Sher")) == ({"God", "Wat"}, "mafia")
    assert [scene.view("Sher").role_of(seat) for seat in range(3)] == ["godfather", "matador", "saul"]
    assert [scene.view(name).role_of(scene.seat("Sher")) for name in ("God", "Mat", "Ann")] == [
        "",
        "godfather",
        "",
    ]


def test_gf_5_the_matador_stops_only_the_new_roles_move():
    scene = play("night 1 | Sher: guess Leon leon, shoot Saul | Mat: block Sher")
    assert (scene.dead, scene.role("Sher"), scene.mark("Sher", "shots")) == ({"Leon"}, "leon", 2)


def test_gf_5_gf_12_the_matadors_last_target_travels_with_the_role():
    scene = play("night 1 | Mat: block Wat | night 2 | Sher: guess Mat matador | night 3")
    assert "Wat" not in choices(scene, "night 2", "Sher", "block") != set()
    assert "Wat" in choices(scene, "night 3", "Sher", "block")


@pytest.mark.parametrize("shooter", ["God", "Leon"])
@pytest.mark.parametrize(("night", "dead"), [(1, set()), (2, set()), (3, {"Sher"})])
def test_gf_6_gf_14_shots_do_not_harm_him_on_nights_1_and_2_and_never_backfire(shooter, night, dead):
    scene = play(f"night {night} | {shooter}: shoot Sher")
    assert scene.dead == dead
    assert ("GF-6" in scene.rulings()) == (not dead)


@pytest.mark.parametrize("moves", [f"day 1 | {oust('Sher')}", "night 1 | God: sense Sher sherlock"])
def test_gf_6_a_vote_or_a_slaughter_always_can(moves):
    assert play(moves).dead == {"Sher"}


@pytest.mark.parametrize(("guess", "reward"), [("Ann citizen", 1), ("Ann leon", -1), ("God godfather", -1)])
def test_gf_7_his_result_is_that_of_what_he_is_at_the_end(guess, reward):
    last = "Sher" if "God" in guess else "God"
    moves = f"night 1 | Sher: guess {guess} | day 2 | {oust(last, 'Bo Cy Di')}"
    scene = play(moves, "God Sher Ann Bo Cy Di")
    assert scene.winners == ["town"]
    assert scene.game.outcome.reward(scene.seat("Sher")) == reward


@pytest.mark.parametrize("move", ["Sher: guess Leon leon", "God: sense Leon leon"])
def test_gf_8_no_save_vest_card_or_revival_helps_the_slaughtered(move):
    scene = play(f"night 1 | {move} | Wat: save Leon | night 2", cards=["identity_reveal"])
    assert scene.dead == {"Leon"}
    assert "card" not in scene.told("Leon")
    assert scene.offered("night 2", "Con") == set()


def test_gf_9_the_godfather_picks_exactly_one_team_move_and_only_the_team_is_told():
    scene = play(f"{MATADOR_OUT} | night 1 | God: shoot Ann, sense Bo citizen, buy Cy", unused=True)
    assert (scene.dead, len(scene.unused)) == ({"Mat", "Ann"}, 2)
    assert verbs(scene, "night 1", "God") == {"shoot", "sense", "buy"}
    assert {name for name in EVERYBODY if "team move" in scene.told(name)} == {"God", "Saul"}
    assert scene.rulings()[-1] == "GF-9"


def test_gf_9_the_shot_cannot_be_blocked():
    assert play("night 1 | God: shoot Ann | Mat: block God").dead == {"Ann"}


def test_gf_9_the_shot_passes_to_matador_saul_and_mafioso():
    scene = play(
        f"day 1 | {oust('God')} | night 1 | Mat: shoot Ann, block Wat | Wat: save Ann"
        f" | day 2 | {oust('Mat')} | night 2 | day 3 | {oust('Saul')} | night 3 | Moe: shoot Di",
        "Moe Saul Mat God Wat Leon Kane Con Ann Bo Cy Di",
    )
    assert [asked(scene, f"night {night}", "team_move") for night in (1, 2, 3)] == [
        ["Mat"],
        ["Saul"],
        ["Moe"],
    ]
    assert scene.dead == {"God", "Mat", "Saul", "Ann", "Di"}
    assert "sense" not in verbs(scene, "night 1", "Mat")


@pytest.mark.parametrize(
    ("moves", "dead"),
    [
        ("God: sense Wat watson", {"Wat"}),
        ("God: sense Wat leon", set()),
        ("God: sense Wat watson | Mat: block God", set()),
        ("God: sense Sher sherlock | Sher: guess Ann citizen", {"Ann"}),
    ],
)
def test_gf_10_the_sixth_sense(moves, dead):
    scene = play(f"night 1 | {moves}")
    assert scene.dead == dead
    assert ("slaughtered" in scene.told("Bo")) == bool(dead)


def test_gf_10_his_vest_stops_one_shot_of_leons_and_no_other():
    scene = play("night 1 | Leon: shoot God")
    assert (scene.dead, scene.rulings()[-1]) == (set(), "GF-10")
    assert play("night 1 | Leon: shoot God | night 2 | Leon: shoot God").dead == {"God"}
    assert play("night 1 | God: shoot God").dead == {"God"}


def test_gf_11_a_plain_citizen_is_bought_once_and_meets_the_team():
    scene = play(f"{MATADOR_OUT} | night 1 | God: buy Ann | night 2")
    assert scene.players["Ann"] == {"status": "alive", "role": "mafioso", "side": "mafia"}
    assert [scene.game.names[seat] for seat in scene.view("Ann").allies] == ["God", "Saul"]
    assert scene.view("Saul").role_of(scene.seat("Ann")) == "mafioso"
    assert "trying a purchase" in scene.told("Bo")
    assert "buy" not in verbs(scene, "night 2", "God")


def test_gf_11_he_is_a_mafioso_at_once():
    assert play(f"{MATADOR_OUT} | night 1 | God: buy Ann | Leon: shoot Ann").dead == {"Mat", "Ann"}


@pytest.mark.parametrize(("target", "also"), [("Wat", ""), ("Sher", ""), ("Ann", "Sher: guess Ann citizen")])
def test_gf_11_on_anyone_else_the_purchase_is_lost(target, also):
    scene = play(f"{MATADOR_OUT} | night 1 | God: buy {target} | {also} | night 2")
    assert scene.side(target) != "mafia"
    assert "trying a purchase" in scene.told("Bo")
    assert f"{target} cannot be bought" in scene.told("Saul")
    assert "buy" not in verbs(scene, "night 2", "God")


@pytest.mark.parametrize(
    "before", ["", f"day 1 | {oust('Ann')}", f"day 1 | {oust('Saul')}", "night 1 | Sher: guess Mat matador"]
)
def test_gf_11_it_needs_saul_alive_and_a_member_who_has_left(before):
    assert verbs(play(f"{before} | night 1"), "night 1", "God") == {"shoot", "sense"}


def test_gf_11_a_member_who_left_and_came_back_still_counts():
    assert play(f"{MATADOR_OUT} | night 1 | Con: revive Mat | night 2 | God: buy Ann").side("Ann") == "mafia"


def test_gf_11_a_block_on_saul_stops_it_and_spends_nothing():
    moves = f"day 1 | {oust('God')} | night 1 | Mat: buy Ann, block Saul"
    scene = play(moves)
    assert scene.side("Ann") == "town"
    assert "purchase" not in scene.told("Bo")
    assert "no purchase is tried" in scene.told("Mat")
    assert play(f"{moves} | night 2 | Mat: buy Ann").side("Ann") == "mafia"


def test_gf_11_a_block_on_the_picker_does_not_stop_it():
    moves = f"day 1 | {oust('Moe')} | night 1 | God: buy Ann | Mat: block God"
    assert play(moves, f"{ELEVEN} Moe").side("Ann") == "mafia"


@pytest.mark.parametrize(
    ("name", "move", "uses", "left"),
    [
        ("Wat", "save Wat", "self_saves", 1),
        ("Leon", "shoot Saul", "shots", 2),
        ("Leon", "shoot Bo", "shots", 2),
        ("Kane", "expose God", "exposures", 1),
        ("Con", "revive Ann", "revivals", 1),
    ],
)
def test_gf_12_a_blocked_power_fails_its_holder_is_told_and_no_use_is_spent(name, move, uses, left):
    scene = play(f"day 1 | {oust('Ann')} | night 1 | Mat: block {name} | {name}: {move} | God: shoot Wat")
    assert (scene.dead, scene.mark(name, uses)) == ({"Ann", "Wat"}, left)
    assert {other for other in EVERYBODY if "is blocked" in scene.told(other)} == {name}
    assert "exposed" not in scene.told("Bo")


def test_gf_12_a_block_lasts_a_night_leaves_a_vest_and_is_not_repeated():
    scene = play("night 1 | Mat: block Leon | God: shoot Leon | night 2 | Leon: shoot Saul | night 3")
    assert scene.dead == {"Saul"}
    assert not play("night 1 | Mat: block Leon | day 2").mark("Leon", "blocked")
    assert choices(scene, "night 2", "Mat", "block") == EVERYBODY - {"Mat", "Leon"}
    assert "Leon" in choices(scene, "night 3", "Mat", "block")


@pytest.mark.parametrize(
    ("moves", "dead"),
    [
        ("Wat: save Ann | God: shoot Ann", set()),
        ("Wat: save Bo | God: shoot Ann", {"Ann"}),
        ("Wat: save Saul | God: shoot Saul | Leon: shoot Saul", set()),
        ("Wat: save Ann | night 2 | God: shoot Ann", {"Ann"}),
        ("Wat: save Wat | God: shoot Wat", set()),
    ],
)
def test_gf_13_watson_stops_tonights_shots(moves, dead):
    assert play(f"night 1 | {moves}").dead == dead


def test_gf_13_himself_once():
    scene = play("night 1 | Wat: save Ann | night 2 | Wat: save Wat | night 3 | Wat: save Ann")
    assert choices(scene, "night 3", "Wat", "save") == EVERYBODY - {"Wat"}


def test_gf_14_leon_shoots_twice():
    scene = play("night 1 | Leon: shoot Mat | night 2 | Leon: shoot Saul | night 3")
    assert (scene.dead, scene.offered("night 3", "Leon")) == ({"Mat", "Saul"}, set())


@pytest.mark.parametrize("save", ["", "Wat: save Leon", "Wat: save Ann"])
def test_gf_14_a_town_target_lives_and_leon_dies_beyond_saving(save):
    scene = play(f"night 1 | Leon: shoot Ann | {save}")
    assert (scene.dead, scene.rulings()[-1]) == ({"Leon"}, "GF-14")


def test_gf_14_his_vest_stops_one_shot_and_a_save_spares_it():
    first, second = "night 1 | God: shoot Leon", "night 2 | God: shoot Leon"
    assert (play(first).dead, play(first).rulings()[-1]) == (set(), "GF-14")
    assert play(f"{first} | {second}").dead == {"Leon"}
    assert play(f"{first} | Wat: save Leon | {second}").dead == set()


def test_gf_15_a_hit_announces_the_side_and_kane_dies_the_next_night():
    scene = play("night 1 | Kane: expose God")
    assert scene.dead == set()
    assert scene.told("Bo").endswith("Kane has exposed God.\nGod plays for the Mafia.")
    scene = play("night 1 | Kane: expose God | night 2 | Wat: save Kane | Mat: block Kane")
    assert (scene.dead, scene.rulings()[-1]) == ({"Kane"}, "GF-15")


@pytest.mark.parametrize("target", ["Ann", "Sher"])
def test_gf_15_a_miss_announces_nothing_and_spends_the_use(target):
    scene = play(f"night 1 | Kane: expose {target} | night 2")
    assert (scene.dead, scene.offered("night 2", "Kane")) == (set(), set())
    assert scene.told("Bo") == play("night 2").told("Bo")
    assert scene.findings("Kane") == [(target, "not_mafia")]


@pytest.mark.parametrize(
    ("target", "death"),
    [("Mat", "Leon: shoot Mat"), ("Ann", "God: shoot Ann"), ("Mat", "Sher: guess Mat matador")],
)
def test_gf_15_if_the_target_dies_he_keeps_the_use(target, death):
    scene = play(f"night 1 | Kane: expose {target} | {death} | night 2 | Kane: expose God")
    assert scene.dead == {target}
    assert scene.told("Bo").count("exposed") == 1
    assert scene.rulings()[-2:] == ["GF-15", "GF-15"]


def test_gf_15_if_he_dies_he_keeps_the_use():
    moves = "night 1 | Kane: expose Mat | God: shoot Kane | night 2 | Con: revive Kane"
    assert "exposed" not in play(moves).told("Bo")
    assert "Kane has exposed Mat." in play(f"{moves} | night 3 | Kane: expose Mat").told("Bo")


def test_gf_15_the_price_is_paid_once():
    assert play("night 1 | Kane: expose God | night 3 | Con: revive Kane | night 4").dead == set()


def test_gf_16_one_player_returns_in_the_morning_with_the_uses_that_were_left():
    scene = play(f"night 1 | Leon: shoot Mat | day 2 | {oust('Leon')} | night 2 | Con: revive Leon | night 3")
    assert (scene.dead, scene.mark("Leon", "shots")) == ({"Mat"}, 1)
    assert choices(scene, "night 2", "Con", "revive") == {"Mat", "Leon"}
    assert "Leon is brought back into the game." in scene.told("Bo")
    assert scene.offered("night 2", "Leon") == scene.offered("night 3", "Con") == set()


def test_gf_16_a_revived_godfather_leads_again_and_meets_the_new_members():
    scene = play(
        f"day 1 | {oust('God')} | night 1 | Mat: buy Ann | Con: revive God | night 2 | God: shoot Bo"
    )
    assert scene.dead == {"Bo"}
    assert scene.view("God").role_of(scene.seat("Ann")) == "mafioso"
    assert scene.view("Ann").role_of(scene.seat("God")) == "godfather"


def test_gf_17_the_morning_tells_slaughter_from_other_exits_and_no_role():
    scene = play("night 1 | Sher: guess Cy citizen | God: shoot Ann | Leon: shoot Saul")
    assert scene.told("Bo").partition("Night 1 begins.\n")[2].splitlines() == [
        "Saul left the game in the night.",
        "Ann left the game in the night.",
        "Cy was slaughtered in the night.",
        "Cy can never be revived.",
    ]
    assert play("night 1").told("Bo").endswith("Nobody left in the night.")


def test_gf_17_a_victim_of_both_a_slaughter_and_a_shot_is_slaughtered():
    told = play("night 1 | Sher: guess Ann citizen | God: shoot Ann").told("Bo")
    assert "Ann was slaughtered" in told
    assert "Ann left" not in told
