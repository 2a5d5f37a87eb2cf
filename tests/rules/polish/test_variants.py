"""The short and Chilean rules, each difference on both of its sides."""

from collections import Counter

import pytest

from mafiazoo.rules import Game, MafiazooError, load_rules
from support.polish import by_seed, chile, full, refused, short


def counted(roles):
    return Counter(roles.split())


def test_ps_1_the_table_of_14():
    game = Game("polish-short", 1)
    assert Counter(game.roles) == counted(
        "boss recruiter soldier commissar sergeant mayor chaplain doctor journalist drunkard courtesan"
        " mugger mugger maniac"
    )
    assert Counter(game.sides) == {"red": 3, "town": 10, "maniac": 1}
    assert short("n1: Recruiter recruit Ann, Ann accept").is_now("Ann") == ("soldier", "red")


def test_pc_1_the_table_of_20():
    game = Game("polish-chile", 1)
    assert Counter(game.roles) == counted(
        "commissar investigator mayor attorney chaplain doctor journalist drunkard courtesan hitman"
    ) + Counter(boss=2, recruiter=2, mugger=2, civilian=4)
    assert Counter(game.sides) == {"red": 2, "green": 2, "town": 15, "hitman": 1}


@pytest.mark.parametrize(
    ("ruleset", "absent"),
    [
        ("polish-short", "vampire_lord imp judge healer hitman van_helsing civilian+werewolf boss+green"),
        (
            "polish-chile",
            "vampire_lord imp judge healer maniac van_helsing civilian+werewolf civilian+retarder",
        ),
    ],
)
def test_ps_1_pc_1_what_the_full_rules_alone_have(ruleset, absent):
    for entry in absent.split():
        assert Game("polish-full", 1, deal=["doctor", entry]).deal[1] == entry
        with pytest.raises(MafiazooError, match="unknown"):
            Game(ruleset, 1, deal=["doctor", entry])
    assert "stake" not in load_rules(ruleset).ability


@pytest.mark.parametrize(
    ("variant", "officer", "public"),
    [(full, "Investigator", True), (short, "Commissar", False), (chile, "Investigator", False)],
)
def test_ps_2_ps_4_pc_2_who_hears_an_interrogation(variant, officer, public):
    scene = variant(
        "d1: Ann vote Doctor", f"n1: {officer} interrogate Doctor, Boss shoot {officer}", also="Sergeant"
    )
    assert [scene.knows(name, "Doctor")[0] for name in ("Sergeant", "Ann")] == ["doctor", "doctor" * public]
    assert scene.mark(officer, "vest") == 1


@pytest.mark.parametrize(
    ("variant", "recruiter", "agents"),
    [
        (full, "Recruiter", {"Drunkard"}), (short, "Recruiter", {"Drunkard", "Courtesan"}),
        (chile, "Recruiter", {"Drunkard"}), (chile, "Scout", {"Courtesan"}),
    ],
)  # fmt: skip
def test_ps_3_pc_3_the_recruiters_agents(variant, recruiter, agents):
    scene = variant(f"n1: {recruiter} recruit Drunkard", f"n2: {recruiter} recruit Courtesan")
    assert scene.having_mark("patron") == agents


@pytest.mark.parametrize(
    ("variant", "gains"),
    [(full, {"poison", "stake", "hunt"}), (short, {"shoot", "poison"}), (chile, {"poison"})],
)
def test_ps_3_pc_3_what_a_recruited_journalist_may_do(variant, gains):
    scene = variant("n1: Recruiter recruit Journalist, Journalist accept", "n2:")
    assert scene.verbs("night 2", "Journalist") == {"follow", "confer", "pass", *gains}


def test_ps_3_the_soldier_succeeds_the_boss_and_then_the_recruiter():
    scene = short(
        "d1: Ann vote Boss", "n1: Recruiter poison Bo, Soldier search Ann", "d2: Ann vote Soldier", "n2:"
    )
    assert (scene.role("Soldier"), scene.role("Recruiter"), scene.dead) == ("boss", "boss", {"Bo"})


def test_ps_4_the_sergeant_jails_a_mugger_and_shoots_a_thug():
    scene = short("n1: Sergeant search Mugger, Mugger rob Ann, Mate rob Ann", "n2: Sergeant search Thug")
    assert (scene.jailed, scene.dead, scene.sinners) == ({"Mugger"}, {"Thug"}, {"Thug"})
    assert scene.findings("Sergeant") == [("Mugger", "mugger"), ("Thug", "thug")]
    assert not full("n1: Sergeant search Mugger").jailed | chile("n1: Sergeant search Mugger").jailed
    assert not short("n1: Sergeant search Mugger", Mugger="mugger+trap").jailed


@pytest.mark.parametrize(("variant", "providers"), [
    (full, "doctor healer drunkard courtesan police"), (short, "doctor drunkard courtesan"),
    (chile, "doctor drunkard courtesan police"),
])  # fmt: skip
def test_ps_4_pc_1_who_takes_orders_and_for_how_much(variant, providers):
    def ordered(pay):
        moves = variant("d1: Ann story", story_pay=pay).offered("day 1", "Ann")
        return {move.split()[1] for move in moves if move.startswith("order")}

    assert ordered(2) == set(providers.split())
    assert ordered(1) == ordered(2) & {"healer"}


def test_ps_5_the_mayor_fails_only_on_the_boss_and_the_chaplain():
    assert short("n1: Mayor direct Boss Bo, Boss shoot Ann").dead == {"Ann"}
    assert short("n1: Mayor direct Soldier Bo, Soldier shoot Ann").dead == {"Bo"}
    assert short("n1: Mayor direct Chaplain Bo, Chaplain confess Ann").findings("Chaplain") == [
        ("Ann", "sinless")
    ]


def test_ps_5_he_has_one_immunity_and_one_release_but_no_succession():
    scene = short("d1: Ann vote Mayor", "d2: Ann vote Bo", "n2: Mayor release Bo", "d3: Ann vote Cy", "n3:")
    assert (scene.jailed, "release" in scene.verbs("night 3", "Mayor")) == ({"Cy"}, False)
    gone = "d1: Ann vote Commissar", "n1:"
    assert [variant(*gone, also="Mayor").role("Mayor") for variant in (full, short, chile)] == [
        "commissar",
        "mayor",
        "commissar",
    ]


@pytest.mark.parametrize(("variant", "tax"), [(full, 0), (short, 1), (chile, 0)])
def test_ps_5_the_directed_player_pays_a_coin_if_able(variant, tax):
    scene = variant("d1: Ann story, Bo story", "n1: Mayor direct Ann Bo", "n2: Mayor direct Cy Di")
    assert scene.coins("Mayor", "Ann", "Bo", "Cy") == [tax, 2 - tax, 2, 0]


def test_ps_6_the_first_attack_on_the_chaplain_absolves_and_the_next_one_works():
    sins = "n1: Maniac stab Ann, Mugger rob Bo, Mate rob Bo"
    attacks = "Maniac stab Chaplain, Mugger rob Chaplain, Mate rob Chaplain"
    scene = short(sins, f"n2: {attacks}")
    assert (scene.sinners, scene.findings("Chaplain"), scene.having_mark("beaten")) == (set(), [], set())
    scene = full(sins, f"n2: {attacks}")
    assert (scene.sinners, len(scene.findings("Chaplain"))) == ({"Maniac", "Mugger", "Mate"}, 2)
    scene = short(f"n1: {attacks}", f"n2: {attacks}")
    assert (scene.dead, scene.having_mark("beaten")) == ({"Chaplain"}, {"Chaplain"})
    assert not short("n1: Boss shoot Chaplain").dead


@pytest.mark.parametrize("variant", [short, chile])
def test_ps_7_pc_6_the_doctor_bandages_two(variant):
    night = "n1: Boss shoot Ann, Commissar shoot Bo, Doctor bandage Bo Ann"
    scene = variant(night, "n2: Doctor heal Ann")
    assert (scene.dead, "bandage Ann Zed" in scene.offered("night 2", "Doctor")) == ({"Bo"}, False)
    assert variant("d1: Bo story", night.replace("Commissar shoot Bo", "Bo bar")).having_mark("wounded") == {
        "Ann"
    }
    scene = variant("n1: Boss shoot Doctor, Commissar shoot Ann, Doctor bandage Ann Doctor")
    assert (scene.dead, scene.having_mark("wounded")) == ({"Ann"}, {"Doctor"})
    with pytest.raises(MafiazooError, match="bandage is written"):
        full(night)


def test_ps_7_a_bandage_does_nothing_against_the_knife():
    assert short("n1: Maniac stab Ann, Doctor bandage Ann Bo").dead == {"Ann"}


@pytest.mark.parametrize(("variant", "always"), [(full, False), (short, True), (chile, False)])
def test_ps_8_the_drunkard_always_learns_whom_his_companion_visited(variant, always):
    scenes = by_seed(
        variant, "n1: Doctor heal Ann", "n2: Drunkard drink Doctor", "n3: Drunkard drink Ann", seeds=4
    )
    learned = [scene.notices("Drunkard", "let_slip") for scene in scenes]
    assert (learned == [[("Doctor", "Ann"), ("Ann",)]] * 4) == always


def test_ps_8_methanol_on_a_mafia_order_has_no_antidote():
    ordered = "d1: Boss story, Boss order_spike Sergeant, Bo story"
    scene = short(ordered, "n1: Drunkard spike Sergeant, Sergeant shoot Ann")
    assert (scene.dead, scene.sinners, scene.coins("Boss", "Drunkard")) == (set(), {"Drunkard"}, [0, 2])
    assert {move for move in scene.offered("night 1", "Drunkard") if "spike" in move} == {"spike Sergeant"}
    assert "order_spike" not in scene.verbs("day 1", "Bo")
    assert short(ordered, "n1: Drunkard spike Sergeant", "n2: Doctor antidote Sergeant").dead == {"Sergeant"}
    scene = short(ordered, "n1: Drunkard drink Sergeant", "n2:")
    assert (scene.dead, scene.sinners, scene.coins("Drunkard")) == (set(), set(), [0])
    assert "order_spike" not in short("d1:", also="Boss").verbs("day 1", "Boss")
    assert not {"spike", "order_spike"} & {
        *load_rules("polish-full").ability,
        *load_rules("polish-chile").ability,
    }


def test_ps_8_an_agent_must_spike_for_free():
    scene = short("n1: Recruiter recruit Drunkard", "d2: Recruiter order_spike Ann", "n2:")
    assert scene.offered("night 2", "Drunkard") == {"spike Ann"}


@pytest.mark.parametrize(
    ("variant", "high", "low"),
    [
        (short, "Boss Commissar Mayor Doctor", "Sergeant Maniac"),
        (chile, "Boss Commissar Mayor Attorney Doctor", "Hitman Ann"),
    ],
)
def test_ps_9_pc_7_the_courtesans_ranks(variant, high, low):
    ranks = (
        dict.fromkeys(high.split(), "high_rank") | dict.fromkeys(low.split(), "low_rank") | {"Chaplain": None}
    )
    for name, rank in ranks.items():
        assert variant(f"n1: Courtesan seduce {name}").findings("Courtesan") == [(name, rank)] * bool(rank)


@pytest.mark.parametrize(("variant", "exposed"), [(full, False), (short, True), (chile, False)])
def test_ps_9_she_shelters_nobody_and_is_sinful(variant, exposed):
    scene = variant("n1: Courtesan seduce Ann, Soldier shoot Ann, Thug shoot Courtesan")
    assert (scene.dead, "Courtesan" in scene.sinners) == ({"Ann", "Courtesan"} if exposed else set(), exposed)


@pytest.mark.parametrize(
    ("variant", "recruiter", "tells"), [(short, "Recruiter", True), (full, "Scout", False)]
)
def test_ps_9_once_recruited_she_tells_the_clan_about_her_last_client(variant, recruiter, tells):
    nights = (
        "n1: Courtesan seduce Doctor, Maniac stab Bo",
        f"n2: {recruiter} recruit Courtesan",
        "n4: Courtesan seduce Ann",
    )
    assert not variant(nights[0], also=recruiter).findings(recruiter)
    assert variant(*nights).findings(recruiter) == [("Doctor", "high_rank"), ("Ann", "low_rank")] * tells


@pytest.mark.parametrize(("variant", "moves"), [(full, True), (short, False), (chile, True)])
def test_ps_10_pc_6_whether_the_wounded_move_the_next_night(variant, moves):
    scene = variant("n1: Boss shoot Sergeant, Doctor bandage Sergeant", "n2:")
    assert ("shoot" in scene.verbs("night 2", "Sergeant")) == moves


@pytest.mark.parametrize(
    ("ruleset", "options", "warned"),
    [
        ("polish-full", {}, True), ("polish-chile", {}, True), ("polish-short", {}, True),
        ("polish-short", {"silence_penalty": False}, False),
    ],
)  # fmt: skip
def test_ps_2_players_are_warned_of_the_penalty_for_silence_where_it_applies(ruleset, options, warned):
    passages = load_rules(ruleset, **options).passages
    assert any("passing every turn to speak" in passage.text for passage in passages) == warned


def test_ps_11_the_clans_shot_comes_late_whoever_fires_it():
    night = "n1: Boss shoot Ann, Drunkard drink Boss"
    assert (short(night).dead, full(night).dead) == (set(), {"Ann"})


@pytest.mark.parametrize(
    ("variant", "official", "joins"),
    [(full, "Mayor", True), (chile, "Attorney", True), (chile, "Mayor", False), (full, "Judge", False)],
)
def test_pc_4_pc_5_who_may_search_for_a_boss(variant, official, joins):
    scene = variant(f"n1: {official} search Boss", unused=True)
    assert scene.is_now(official) == (official.lower(), "red" if joins else "town")


def test_pc_5_the_attorney_has_the_judges_moves_and_items_but_may_pass_freely():
    scene = chile(
        "d1: Ann vote Bo, Bo vote Ann, Attorney choose Bo", "n1: Attorney pass", "n2: Attorney pass",
        "n3: Attorney release Bo", "n4: Attorney search Boss", "n5: Attorney jail Cy",
    )  # fmt: skip
    assert (scene.jailed, scene.side("Attorney")) == ({"Cy"}, "red")
    assert [scene.mark("Attorney", item) for item in ("siren", "mayors_card", "releases")] == [1, 1, 1]


@pytest.mark.parametrize(("variant", "keeps"), [(full, False), (short, False), (chile, True)])
def test_pc_6_one_bandaged_tonight_keeps_tonights_move(variant, keeps):
    duel = "n1: Commissar shoot Soldier, Soldier shoot Ann"
    assert ("Ann" in variant(f"{duel}, Doctor bandage Soldier").dead) == keeps
    assert (
        "Ann" not in variant(f"{duel}, Doctor heal Soldier").dead | variant(f"{duel}, Doctor bandage Bo").dead
    )


@pytest.mark.parametrize(("variant", "reaches"), [(full, False), (chile, True)])
def test_pc_7_only_the_hitman_reaches_her_or_her_client(variant, reaches):
    hired = "d1: Boss story, Soldier story, Boss contract journalist"
    assert bool(variant(hired, "n1: Courtesan seduce Journalist, Hitman shoot Journalist").dead) == reaches


def test_pc_8_a_contract_may_name_the_attorney():
    hired = "d1: Boss story, Soldier story, Boss contract {}"
    scene = chile(
        hired.format("attorney"),
        "n1: Hitman search Attorney",
        "n2: Hitman shoot Attorney",
        "n3: Hitman shoot Attorney",
    )
    assert (scene.findings("Hitman"), scene.dead) == ([("Attorney", "possible_target")], {"Attorney"})
    with refused("PL-37"):
        full(hired.format("judge"))


def test_pc_9_the_muggers_take_an_item_and_coins_only_if_there_is_none():
    day, robbery = "d1: Ann story", "Mugger rob Ann, Mate rob Ann"
    scene = chile(day, f"n1: {robbery}", Ann="civilian+vest")
    assert scene.coins("Ann") == [2]
    assert scene.having_mark("vest") in ({"Mugger"}, {"Mate"})
    assert chile(day, f"n1: {robbery}", f"n2: {robbery}", Ann="civilian+vest").coins("Ann", "Mate") == [0, 1]
    scene = full(day, f"n1: {robbery}", Ann="civilian+vest")
    assert (scene.coins("Ann"), scene.having_mark("vest")) == ([0], {"Ann"})


def test_pc_10_only_an_attempt_on_a_life_makes_a_clan_member_sinful():
    errands = "n1: Boss search Ann, Recruiter recruit Doctor"
    assert (chile(errands).sinners, full(errands).sinners) == (set(), {"Boss", "Recruiter"})
    assert chile("n1: Boss search Commissar, Soldier poison Ann, Recruiter shoot Mayor").sinners == {
        "Boss",
        "Soldier",
        "Recruiter",
    }


@pytest.mark.parametrize(
    ("variant", "hired", "sin"), [(full, False, False), (chile, False, True), (chile, True, False)]
)
def test_pc_10_police_who_kill_the_hitman_sin_unless_he_has_fulfilled_a_contract(variant, hired, sin):
    job = ["d1: Boss story, Soldier story, Boss contract journalist", "n1: Hitman shoot Journalist"] * hired
    scene = variant(*job, "n2: Commissar shoot Hitman", "n3: Commissar shoot Hitman")
    assert ("Hitman" in scene.dead, "Commissar" in scene.sinners) == (True, sin)
