"""Those who take orders, and the money that pays for them."""

import pytest

from mafiazoo.rules import HOST, Game
from support.polish import by_seed, full, refused

WOUNDED = "n1: Boss shoot Ann, Doctor bandage Ann"
HIRED = "d1: Boss story, Soldier story, Boss contract journalist"


def test_pl_28_pl_58_a_wound_kills_the_next_night_unless_the_doctor_heals_it():
    scene = full(WOUNDED)
    assert not scene.dead
    assert "Ann is wounded" in scene.told("Ann")
    assert "wounded" not in scene.told("Doctor")
    for second in ("", "Doctor antidote Ann", "Healer bandage Ann", "Healer heal Ann"):
        assert full(WOUNDED, f"n2: {second}").dead == {"Ann"}
    scene = full(WOUNDED, "n2: Doctor heal Ann", "n3:")
    assert not scene.dead | scene.having_mark("wounded")


@pytest.mark.parametrize("attack", ["Soldier poison Ann", "Lord bite Ann"])
def test_pl_28_pl_32_pl_58_poison_kills_the_next_night_without_an_antidote(attack):
    assert "Ann is poisoned" in full(f"n1: {attack}").told("Ann")
    for second in ("", "Doctor heal Ann", "Doctor bandage Ann"):
        assert full(f"n1: {attack}", f"n2: {second}").dead == {"Ann"}
    for medic in ("Doctor", "Healer"):
        assert not full(f"n1: {attack}", f"n2: {medic} antidote Ann", "n3:").dead


def test_pl_58_a_hit_takes_a_move_not_yet_made_and_the_sick_move_on_the_next_night():
    assert not full("n1: Boss shoot Goon, Goon shoot Ann, Doctor heal Goon").dead
    assert full("n1: Boss shoot Ann, Maniac stab Boss").dead == {"Ann", "Boss"}
    assert full("n1: Rival shoot Boss, Maniac stab Ann, Soldier poison Doctor, Doctor heal Ann").dead == set()
    assert full("n1: Boss shoot Goon, Doctor bandage Goon", "n2: Goon shoot Ann").dead == {"Goon", "Ann"}


@pytest.mark.parametrize(("provider", "move", "price"), [
    ("doctor", "Doctor heal", 2), ("doctor", "Doctor antidote", 2), ("healer", "Healer bandage", 1),
    ("drunkard", "Drunkard drink", 2), ("courtesan", "Courtesan seduce", 2), ("police", "Sergeant cover", 2),
])  # fmt: skip
def test_pl_28_pl_32_pl_36_pl_55_coins_move_only_for_the_order_taken(provider, move, price):
    name, day = move.split()[0], f"d1: Ann story, Ann order {provider} Ann, Bo story, Bo order {provider} Cy"
    scene = full(day, f"n1: {move} Ann")
    assert scene.coins("Ann", "Bo", name) == [2 - price, 2, price]
    assert (scene.notices("Ann", "order_taken"), scene.notices("Bo", "order_taken")) == (
        [("Ann", provider)],
        [],
    )
    assert f"{name} has orders to attend to Ann and Cy" in scene.told(name)
    assert "orders the" not in scene.told(name)
    assert full(day, f"n1: {move} Di", f"n2: {move} Ann").coins("Ann", name) == [2, 0]
    poor = full("d1: Ann story", story_pay=1).offered("day 1", "Ann")
    assert (f"order {provider} Ann" in poor) == (price == 1)


def test_pl_55_one_order_is_paid_for_one_move_even_if_it_is_blocked():
    orders = "d1: Ann story, Ann order doctor Cy, Bo story, Bo order doctor Cy"
    scenes = by_seed(full, orders, "n1: Doctor heal Cy, Drunkard drink Doctor", seeds=8)
    assert {tuple(scene.coins("Ann", "Bo", "Doctor")) for scene in scenes} == {(0, 2, 2), (2, 0, 2)}
    assert full(orders, "n1: Doctor stake Cy, Healer antidote Cy").coins("Doctor", "Healer") == [0, 0]


def test_pl_55_an_order_is_paid_once_though_two_providers_make_the_move():
    days = "d1: Ann story", "d2: Ann story, Ann order doctor Cy"
    scene = full(*days, "n2: Doctor heal Cy, Bo heal Cy", Bo="doctor")
    assert (scene.coins("Ann"), sorted(scene.coins("Doctor", "Bo"))) == ([2], [0, 2])
    assert scene.notices("Ann", "order_taken") == [("Cy", "doctor")]


def test_pl_55_the_number_of_orders_a_day_is_an_option():
    day = "d1: Ann story, Ann order doctor Ann, Ann order healer Ann, Ann order police Ann"
    assert [len(full(day, unused=True, **more).unused) for more in ({"orders": 1}, {}, {"orders": 3})] == [
        2,
        1,
        0,
    ]


def test_pl_55_an_order_for_a_player_who_is_then_jailed_binds_nobody():
    scene = full("n1: Recruiter recruit Drunkard", "d2: Recruiter order drunkard Ann, Bo vote Ann", "n2:")
    assert {"pass", "drink Bo"} <= scene.offered("night 2", "Drunkard")
    scene = full("n1: Recruiter recruit Drunkard", "d2: Recruiter order drunkard Drunkard", "n2:")
    assert "pass" in scene.offered("night 2", "Drunkard")


def test_pl_29_a_doctor_who_is_shot_bandages_himself_instead():
    scene = full("n1: Boss shoot Doctor, Rival shoot Ann, Doctor heal Ann", "n2:")
    assert "Doctor is wounded" in scene.told("Doctor")
    assert "Ann was killed" in scene.told("Doctor")
    assert {"antidote Doctor", "bandage Doctor"} <= scene.offered("night 1", "Doctor")
    assert "heal Doctor" not in scene.offered("night 2", "Doctor")
    assert scene.dead == {"Ann", "Doctor"}
    for night in ("Maniac stab Doctor", "Drunkard drink Doctor, Soldier shoot Doctor"):
        assert full(f"n1: {night}").dead == {"Doctor"}
    assert full("n1: Boss shoot Doctor", "n2: Mayor direct Doctor Doctor, Doctor heal Ann").dead == {"Doctor"}


def test_pl_29_pl_32_a_wounded_doctor_calls_the_healer_for_free():
    scene = full(
        "n1: Boss shoot Doctor", "d2: Doctor order healer Doctor", "n2: Healer heal Doctor", also="Ann"
    )
    assert not scene.dead | scene.having_mark("wounded")
    assert scene.offered("night 2", "Healer") == {"heal Doctor"}
    assert {move for move in scene.offered("day 2", "Doctor") if "order" in move} == {"order healer Doctor"}
    assert "order" not in scene.verbs("day 1", "Doctor") | full(WOUNDED, "d2:").verbs("day 2", "Ann")
    scene = full(
        "n1: Boss shoot Doctor", "d2: Doctor story, Doctor order healer Ann", "n2: Healer antidote Ann"
    )
    assert scene.coins("Healer") == [1]


@pytest.mark.parametrize("treatment", ["heal", "bandage", "antidote"])
def test_pl_29_no_treatment_twice_running_and_no_patient_three_times(treatment):
    other = "heal" if treatment != "heal" else "bandage"
    scene = full(f"n1: Doctor {treatment} Ann", f"n2: Doctor {other} Ann", "n3: Boss shoot Bo", "n4:")
    visits = [
        {move for move in scene.offered(f"night {n}", "Doctor") if move.endswith("Ann")} for n in (2, 3, 4)
    ]
    everything = {"heal Ann", "bandage Ann", "antidote Ann", "stake Ann"}
    assert visits == [everything - {f"{treatment} Ann"}, {"stake Ann"}, everything]


def test_pl_32_the_healers_treatment_holds_all_night():
    assert full("n1: Healer bandage Ann, Soldier shoot Ann").having_mark("wounded") == {"Ann"}
    assert not full("n1: Healer antidote Ann, Soldier poison Ann").having_mark("poisoned")
    assert not full("n1: Healer bandage Ann, Soldier shoot Ann, Doctor heal Ann").having_mark("wounded")
    assert not full("n1: Lord bite Healer", "n2: Healer antidote Healer").dead
    assert full("n1: Healer heal Doctor, Maniac stab Doctor").dead == {"Doctor"}
    assert not full("n1: Healer heal Doctor, Drunkard drink Doctor, Soldier shoot Doctor").dead
    scene = full("n1: Healer bandage Healer", "n2: Healer antidote Ann", "n3:")
    assert ["bandage Healer" in scene.offered(f"night {n}", "Healer") for n in (2, 3)] == [False, True]


def test_pl_32_god_saves_the_healer_once_and_then_he_bandages_himself_instead_of_moving():
    saved = "n1: Boss shoot Healer"
    assert not full(saved).having_mark("wounded")
    scene = full(saved, "n2: Boss shoot Healer, Healer bandage Ann, Goon shoot Ann")
    assert (scene.dead, scene.having_mark("wounded")) == ({"Ann"}, {"Healer"})
    assert full(saved, "n2: Goon shoot Healer, Healer bandage Ann").dead == {"Healer"}


def test_pl_34_the_drunkard_blocks_and_is_not_remembered():
    scene = full("n1: Drunkard drink Goon, Goon shoot Ann")
    assert not scene.dead
    assert scene.notices("Goon", "drank") == [()]
    assert full("n1: Drunkard drink Boss, Boss shoot Ann").dead == {"Ann"}
    assert full("n1: Drunkard drink Ann, Maniac stab Drunkard").dead == {"Drunkard"}


def test_pl_34_half_the_time_he_learns_whom_his_companion_visited_the_night_before():
    scenes = by_seed(full, "n1: Doctor heal Ann, Healer bandage Bo", "n2: Drunkard drink Doctor", seeds=30)
    learned = [scene.notices("Drunkard", "let_slip") for scene in scenes]
    assert 8 < learned.count([("Doctor", "Ann")]) == 30 - learned.count([]) < 22


def test_pl_34_both_are_proof_against_poison_though_the_move_counts_as_made():
    scene = full(
        "n1: Drunkard drink Ann, Soldier poison Drunkard, Ghoul bite Ann", "n2:", Ann="civilian+cross"
    )
    assert not scene.dead | scene.having_mark("poisoned")
    assert ("Soldier" in scene.sinners, scene.mark("Ann", "cross")) == (True, 1)
    scene = full("n1: Drunkard drink Ann, Lord bite Ann", "n2: Lord bite Ann")
    assert (scene.role("Ann"), scene.having_mark("poisoned")) == ("civilian", {"Ann"})
    assert full("n1: Soldier poison Ann", "n2: Drunkard drink Ann").dead == {"Ann"}


@pytest.mark.parametrize("name", ["Horseman", "Spirit"])
def test_pl_34_it_fails_on_the_bodiless(name):
    scene = full(f"n1: Drunkard drink {name}, Soldier poison Drunkard")
    assert (scene.having_mark("poisoned"), scene.notices(name, "drank")) == ({"Drunkard"}, [])


@pytest.mark.parametrize(
    ("rank", "names"),
    [
        ("high_rank", "Boss Commissar Mayor Judge Doctor Lord"),
        ("low_rank", "Recruiter Investigator Journalist Hitman Ghoul Imp Ann"),
        (None, "Chaplain Healer Spirit Horseman"),
    ],
)
def test_pl_35_the_courtesan_learns_a_rank_and_a_vampire_poisons_her(rank, names):
    for name in names.split():
        scene = full(f"n1: Courtesan seduce {name}")
        assert scene.findings("Courtesan") == [(name, rank)] * bool(rank)
        assert scene.having_mark("poisoned") == ({"Courtesan"} if name in ("Lord", "Ghoul") else set())


def test_pl_35_she_blocks_her_client_and_only_vampires_reach_them_from_then_on():
    scene = full(
        "n1: Courtesan seduce Goon, Goon shoot Ann, Maniac stab Courtesan, Soldier shoot Goon, Lord bite"
        " Courtesan"
    )
    assert (scene.dead, scene.having_mark("poisoned"), scene.mark("Courtesan", "sin")) == (
        set(),
        {"Courtesan"},
        0,
    )
    assert full("n1: Boss shoot Ann, Courtesan seduce Ann, Doctor heal Ann").dead == {"Ann"}
    for night in ("n1: Courtesan stake Ann", "n1: Courtesan seduce Chaplain"):
        assert full(f"{night}, Maniac stab Courtesan").dead == {"Courtesan"}
    assert full("n1: Courtesan seduce Ann", "n2: Maniac stab Ann").dead == {"Ann"}


@pytest.mark.parametrize(("name", "verb"), [("Drunkard", "drink"), ("Courtesan", "seduce")])
def test_pl_36_the_same_player_twice_running_needs_an_order_from_a_new_customer(name, verb):
    def may_repeat(first, second):
        days = [
            f"d{n}: {who} story, {who} order {name.lower()} Ann"
            for n, who in ((1, first), (2, second))
            if who
        ]
        return f"{verb} Ann" in full(*days, f"n1: {name} {verb} Ann", "n2:").offered("night 2", name)

    assert [may_repeat(*pair) for pair in (("", ""), ("Bo", "Bo"), ("Boss", "Soldier"))] == [False] * 3
    assert [may_repeat(*pair) for pair in (("", "Bo"), ("Bo", "Cy"), ("Boss", "Rival"))] == [True] * 3
    days = [f"d{n}: Bo story, Bo order {name.lower()} Ann" for n in (1, 3)]
    assert full(*days, f"n1: {name} {verb} Ann", f"n3: {name} {verb} Ann").coins(name) == [4]


def test_pl_29_the_doctor_may_take_the_same_order_twice():
    days = [f"d{n}: Bo story, Bo order doctor Doctor" for n in (1, 2)]
    assert full(*days, "n1: Doctor bandage Doctor", "n2: Doctor antidote Doctor").coins("Doctor") == [4]


def test_pl_37_the_hitman_fulfils_a_contract_and_it_is_announced():
    scene = full(HIRED, "n1: Hitman shoot Journalist", "n2:")
    assert (scene.dead, scene.coins("Boss", "Hitman"), scene.sinners) == ({"Journalist"}, [1, 3], {"Hitman"})
    assert scene.notices("Zed", "contract_fulfilled") == [("Journalist",)]
    assert scene.notices("Soldier", "contract_taken") == [("journalist",)]
    assert "shoot" not in scene.verbs("night 2", "Hitman")


def test_pl_37_he_fires_only_on_the_ordered_role_and_only_a_clan_with_3_coins_hires_him():
    scene = full(HIRED, "n1: Hitman shoot Chaplain")
    assert (scene.mark("Chaplain", "grace"), scene.sinners) == (1, set())
    assert {move for move in scene.offered("day 1", "Boss") if "contract" in move} == {
        f"contract {role}" for role in ("mayor", "chaplain", "commissar", "journalist", "boss")
    }
    scene = full("d1: Boss story, Ann story", "d2: Ann story", "n2:", also="Hitman")
    assert "contract" not in scene.verbs("day 2", "Boss") | scene.verbs("day 2", "Ann")
    assert "shoot" not in scene.verbs("night 2", "Hitman")
    assert full(
        "d1: Boss story, Soldier story, Recruiter story, Boss contract boss",
        "n1:",
        story_pay=1,
        also="Hitman",
    ).coins("Hitman") == [3]


def test_pl_37_the_search_tells_a_possible_target_before_any_contract():
    for name in ("Mayor", "Chaplain", "Commissar", "Journalist", "Boss", "Judge", "Investigator"):
        expected = "no_target" if name in ("Judge", "Investigator") else "possible_target"
        assert full(f"n1: Hitman search {name}").findings("Hitman") == [(name, expected)]


def test_pl_37_each_further_hit_costs_the_customer_a_coin():
    first = "n1: Hitman shoot Journalist, Doctor heal Journalist, Sergeant cover Journalist"
    scene = full(HIRED, first)
    assert (scene.coins("Boss", "Hitman"), scene.sinners) == ([1, 3], {"Hitman"})
    assert not scene.notices("Zed", "contract_fulfilled")
    scene = full(
        HIRED, "d2: Boss story", first, "n2: Hitman shoot Journalist, Doctor bandage Journalist", "n3:"
    )
    assert (scene.coins("Boss", "Hitman"), scene.notices("Zed", "contract_fulfilled")) == (
        [2, 4],
        [("Journalist",)],
    )
    assert not full(HIRED, first, "n2: Maniac stab Journalist").notices("Zed", "contract_fulfilled")


def test_pl_55_a_contract_on_a_boss_means_the_rivals():
    hired = "d1: Boss story, Soldier story, Boss contract boss"
    assert full(hired, "n1: Hitman shoot Boss").mark("Boss", "vest") == 1
    assert full(hired, "n1: Hitman shoot Rival").mark("Rival", "vest") == 0


def test_pl_55_competing_contracts_go_by_lot_and_none_is_paid_twice():
    rival = "d1: Rival story, Goon story, Rival contract mayor"
    scenes = by_seed(full, HIRED, rival, "n1:", also="Hitman", seeds=8)
    assert {tuple(scene.coins("Boss", "Rival", "Hitman")) for scene in scenes} == {(1, 4, 3), (4, 1, 3)}
    assert full(HIRED, HIRED.replace("d1", "d2"), "n2:", also="Hitman").coins("Hitman") == [3]
    scene = full(HIRED, rival.replace("d1", "d2"), "n2: Hitman shoot Journalist")
    assert (scene.coins("Hitman"), scene.mark("Hitman", "wanted")) == ([6], ("mayor",))


def test_pl_54_a_story_a_day_is_published_and_paid_1_or_2_by_lot():
    assert not full("d1:", also="Ann Boss").having_mark("coins")
    scenes = by_seed(full, "d1: Ann story: It was dark., Ann story", story_pay=None, unused=True, seeds=8)
    assert {scene.coins("Ann")[0] for scene in scenes} == {1, 2}
    assert 'Ann\'s story: "It was dark."' in scenes[0].told("Zed")
    assert scenes[0].notices("Zed", "wrote") == [("Ann",)]
    assert "coin" not in scenes[0].told("Zed")


def test_pl_54_a_clan_shares_its_purse_and_a_recruit_brings_his_coins():
    scene = full(
        "d1: Boss story, Ann story, Commissar story",
        "n1: Recruiter recruit Ann, Ann accept",
        also="Rival Sergeant",
    )
    assert scene.coins("Boss", "Recruiter", "Ann", "Rival", "Commissar", "Sergeant") == [4, 4, 4, 0, 2, 0]


def test_pl_54_a_host_of_ones_own_sets_the_pay():
    game = Game("polish-full", 1, deal=["civilian", "civilian", "boss"], manual_host=True, until=0)
    fees = iter(["pay 0 2", "pay 1 1", "pay 2 1"])
    while game.pending:
        seat = game.waiting[0]
        game.submit(seat, next(fees) if seat == HOST else "story" if game.topic.id == "stories" else "pass")
    assert [game.marks["coins", seat] for seat in range(3)] == [2, 1, 1]


def test_pl_56_the_bar_costs_2_coins_and_everyone_hears_of_it():
    scene = full("d1: Ann story", "n1: Ann bar, Judge jail Ann, Mayor shoot Ann")
    assert (scene.dead | scene.jailed, scene.coins("Ann")) == (set(), [0])
    assert scene.notices("Zed", "at_the_bar") == [("Ann",)]
    assert "bar" not in full("d1: Ann story", "n1:", story_pay=1).offered("night 1", "Ann")
    assert full("n1: Soldier poison Ann", "d2: Ann story", "n2: Ann bar, Doctor antidote Ann").dead == {"Ann"}
    assert len(full("d1: Boss story", "n1: Boss bar, Soldier bar").notices("Zed", "at_the_bar")[0]) == 1


def test_pl_56_not_two_nights_running_and_at_most_twice():
    days = [f"d{n}: Ann story" for n in (1, 2, 3)]
    scene = full(*days, "n1: Ann bar", "n3: Ann bar, Boss shoot Bo", "n5:")
    assert ["bar" in scene.offered(f"night {n}", "Ann") for n in range(1, 6)] == [
        True,
        False,
        True,
        False,
        False,
    ]


def test_pl_55_only_providers_are_ordered():
    with refused("PL-55"):
        full("d1: Ann story, Ann order hitman Bo")
    with refused("PL-55"):
        full("d1: Ann story, Ann order imp Bo")
