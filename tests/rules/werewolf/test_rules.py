from collections import Counter

import pytest

from mafiazoo.rules import Game, SetupError, load_rules
from mafiazoo.rules.checks import check_game
from support.golden import assert_golden
from support.scenes import Scene, assert_twins, script
from support.shorthand import asked, choices, expand, verbs

ROLES = {
    "Ann": "werewolf", "Bo": "werewolf", "Cy": "seer", "Di": "witch", "Ed": "hunter", "Fay": "doctor",
    "Gus": "medium", "Hal": "possessed", "Ida": "villager", "Jo": "villager",
}  # fmt: skip
ELECTED = "day 1 | Ida: stand | Jo: elect Ida"


def cast(only="", **changed):
    return {name: role for name, role in (ROLES | changed).items() if not only or name in only.split()}


def play(moves, only="", **options):
    return Scene("werewolf", cast(only), expand(moves), **options)


def twin(moves, **changed):
    return script("werewolf", cast(**changed), expand(moves))


def mayor(scene):
    return [scene.game.names[seat] for seat in scene.mark(None, "mayor")]


@pytest.mark.parametrize(
    ("options", "roles", "elects"),
    [
        ({}, {"werewolf": 3, "seer": 1, "witch": 1, "hunter": 1, "villager": 3}, False),
        ({"preset": "eight"}, {"werewolf": 2, "seer": 1, "doctor": 1, "villager": 4}, False),
        ({"preset": "six"}, {"werewolf": 2, "seer": 1, "witch": 1, "villager": 2}, True),
        ({"preset": "six", "mayor": False}, {"werewolf": 2, "seer": 1, "witch": 1, "villager": 2}, False),
        ({"preset": "five"}, {"werewolf": 1, "possessed": 1, "seer": 1, "villager": 2}, False),
        ({"players": 8}, {"werewolf": 2, "seer": 1, "doctor": 1, "villager": 4}, False),
        ({"players": 12}, {"werewolf": 4, "seer": 1, "witch": 1, "hunter": 1, "villager": 5}, False),
        ({"cast": "werewolf,medium,hunter", "mayor": True}, {"werewolf": 1, "medium": 1, "hunter": 1}, True),
    ],
)
def test_ww_1_casts(options, roles, elects):
    game = Game("werewolf", 1, **options)
    assert Counter(game.roles) == roles
    assert ("elect" in game.rules.ability) == elects


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"preset": "seven"}, "option preset"),
        ({"preset": "six", "players": 9}, "preset six has 6"),
        ({"cast": "possessed,seer,villager"}, "no Werewolves"),
        ({"cast": "werewolf,werewolf,seer,villager"}, "already won"),
    ],
)
def test_ww_1_impossible_tables(options, message):
    with pytest.raises(SetupError, match=message):
        Game("werewolf", **options)


def test_ww_2_the_werewolves_know_each_other_and_confer():
    scene = play("night 1 | Ann: confer: take the quiet one")
    assert scene.view("Ann").allies == (1,)
    assert [name for name in ROLES if "the quiet one" in scene.told(name)] == ["Ann", "Bo"]
    assert choices(scene, "night 1", "Ann", "kill") == set(ROLES) - {"Ann", "Bo"}
    assert "pass" not in scene.offered("night 1", "Cy")


@pytest.mark.parametrize(("picks", "victim"), [("Ida Ida Jo", "Ida"), ("Ida Jo Gus", "Gus")])
def test_ww_2_the_most_picked_dies_and_a_tie_goes_to_the_latest(picks, victim):
    moves = {wolf: f"kill {pick}" for wolf, pick in zip(("Ann", "Bo", "Hal"), picks.split(), strict=True)}
    assert Scene("werewolf", cast(Hal="werewolf"), {"night 1": moves}).dead == {victim}


@pytest.mark.parametrize(("name", "result"), [("Ann", "werewolf"), ("Di", "human"), ("Hal", "human")])
def test_ww_3_the_seer_alone_learns(name, result):
    scene = play(f"night 1 | Cy: check {name}")
    assert {name: found for name in ROLES if (found := scene.findings(name))} == {"Cy": [(name, result)]}


def test_ww_4_the_doctor_stops_the_werewolves_but_not_poison():
    assert not play("night 1 | Ann: kill Fay | Fay: save Fay").dead
    assert play("night 1 | Ann: kill Jo | Fay: save Ida").dead == {"Jo"}
    assert play("night 1 | Ann: kill Jo | Fay: save Jo | Di: poison Jo").dead == {"Jo"}


def test_ww_4_not_on_two_nights_running():
    scene = play("night 1 | Fay: save Jo | night 3")
    assert choices(scene, "night 2", "Fay", "save") == set(ROLES) - {"Jo"}
    assert "save Jo" in scene.offered("night 3", "Fay")


@pytest.mark.parametrize("victim", ["Jo", "Di"])
def test_ww_5_the_witch_is_told_the_victim_and_heals(victim):
    scene = play(f"night 1 | Ann: kill {victim} | Di: heal")
    assert not scene.dead
    assert [name for name in ROLES if f"victim tonight is {victim}" in scene.told(name)] == ["Di"]


def test_ww_5_one_potion_a_night_and_each_once():
    scene = play("night 1 | Ann: kill Jo | Di: heal, poison Ann", unused=True)
    assert (scene.dead, len(scene.unused)) == (set(), 1)
    scene = play("night 1 | Ann: kill Jo | Di: heal | night 2 | Ann: kill Ida | Di: poison Bo | night 3")
    assert scene.dead == {"Ida", "Bo"}
    assert [verbs(scene, f"night {n}", "Di") - {"pass"} for n in (1, 2, 3)] == [
        {"heal", "poison"},
        {"poison"},
        set(),
    ]


def test_ww_5_a_witch_who_is_killed_still_poisons():
    assert play("night 1 | Ann: kill Di | Di: poison Ann").dead == {"Ann", "Di"}


def test_ww_5_the_witch_cannot_see_the_doctors_work():
    assert_twins(
        twin("night 1 | Ann: kill Jo | Fay: save Jo | Di: heal"),
        twin("night 1 | Ann: kill Jo | Di: heal"),
        "Di",
        "Ann",
    )


def test_ww_5_without_the_heal_the_witch_has_no_news():
    start = "night 1 | Ann: kill Jo | Di: heal | night 2"
    one, other = (twin(f"{start} | Ann: kill {name} | Fay: save {name}") for name in ("Jo", "Ida"))
    assert_twins(one, other, "Di", "Jo")


def test_ww_5_nobody_sees_that_the_witch_is_dead():
    moves = "night 1 | Ann: kill Di | night 2 | Ann: kill Gus"
    assert_twins(twin(moves), twin(moves, Di="villager", Jo="witch"), "Ann", "Ida")


def test_ww_6_the_morning_gives_seat_order_and_no_cause():
    one, other = "night 1 | Ann: kill Jo | Di: poison Ed", "night 1 | Ann: kill Ed | Di: poison Jo"
    assert "Ed died in the night.\nJo died in the night." in play(one).told("Ida")
    assert_twins(twin(one), twin(other), "Ida", "Hal")


@pytest.mark.parametrize(("reveal", "shown"), [(False, ["", ""]), (True, ["seer", "werewolf"])])
def test_ww_6_roles_stay_hidden_unless_revealed(reveal, shown):
    view = play("night 1 | Ann: kill Cy | day 1 | Jo: vote Ann", reveal=reveal).view("Ida")
    assert [view.role_of(2), view.role_of(0)] == shown


@pytest.mark.parametrize("death", ["night 1 | Ann: kill Ed", "day 1 | Ann: vote Ed"])
def test_ww_7_the_hunter_shoots_at_once_and_in_public(death):
    scene = play(f"{death} | Ed: shoot Bo")
    assert scene.dead == {"Ed", "Bo"}
    assert "Ed shoots Bo." in scene.told("Ida")


@pytest.mark.parametrize("moves", ["Di: poison Ed", "Ann: kill Ed | Di: poison Ed"])
def test_ww_7_a_poisoned_hunter_has_no_shot(moves):
    scene = play(f"night 1 | {moves}")
    assert (scene.dead, verbs(scene, "night 1", "Ed")) == ({"Ed"}, set())


@pytest.mark.parametrize("death", ["night 1 | Ann: kill Ed", "day 1 | Ann: vote Ed"])
def test_ww_7_a_hunter_who_holds_fire_is_not_exposed(death):
    assert "shoot Ann" in play(death).offered(death.partition(" |")[0], "Ed")
    assert_twins(
        twin(f"{death} | night 2"), twin(f"{death} | night 2", Ed="villager", Jo="hunter"), "Ann", "Ida"
    )


def test_ww_8_the_possessed_and_the_werewolves_are_strangers():
    moves = "night 1 | Ann: confer: hello, kill Gus | Cy: check Hal | day 1"
    assert_twins(twin(moves), twin(moves, Hal="villager", Jo="possessed"), "Ann", "Cy")
    assert_twins(twin(moves), twin(moves, Bo="villager", Jo="werewolf"), "Hal")


def test_ww_8_the_possessed_counts_as_human_and_wins_with_the_wolves():
    table = "Ann Cy Hal Ida Jo"
    assert not play("night 1 | Ann: kill Jo | day 1 | Ann: vote Ida", table).winners
    scene = play("night 1 | Ann: kill Hal | day 1 | Ann: vote Ida | night 2 | Ann: kill Jo", table)
    assert (scene.winners, scene.game.outcome.seats) == (["wolves"], (0, 2))
    assert play("day 1 | Jo: vote Ann", table).winners == ["town"]


def test_ww_9_the_medium_learns_of_the_player_voted_out_that_day():
    scene = play("day 1 | Jo: vote Ann | night 2 | Bo: kill Ida | day 3 | Jo: vote Hal | night 4")
    assert scene.findings("Gus") == [("Ann", "werewolf"), ("Hal", "human")]
    assert not scene.findings("Jo")
    assert not play("night 1 | Ann: kill Gus | day 1 | Jo: vote Ann | night 2").findings("Gus")


def test_ww_10_two_rounds_from_a_seat_drawn_by_lot():
    names, firsts = list(ROLES), set()
    for seed in range(8):
        speakers = asked(play("day 1", seed=seed), "day 1", "speech")
        first = names.index(speakers[0])
        assert speakers == (names[first:] + names[:first]) * 2
        firsts.add(first)
    assert len(firsts) > 2
    assert len(asked(play("day 1", rounds=3), "day 1", "speech")) == 30


def test_ww_10_the_most_votes_leaves_after_last_words():
    scene = play("day 1 | Cy Di: vote Ann | Ann: vote Cy, say: farewell", rounds=0)
    assert scene.dead == {"Ann"}
    assert 'Ann says: "farewell"\nAnn is voted out.' in scene.told("Jo")
    assert "Cy votes against Ann." in scene.told("Jo")
    assert scene.offered("day 1", "Jo") == {"pass", *(f"vote {name}" for name in ROLES if name != "Jo")}
    assert not play("day 1 | Ann: pass").dead


def test_ww_10_a_tie_is_voted_once_more_among_the_tied():
    tie = "day 1 | Cy: vote Ann | Ann: vote Cy"
    scene = play(f"{tie} | Ann: vote Cy")
    runoff = {name: decision for _, name, decision in scene.asked if decision.topic == "vote"}
    assert [str(move) for move in runoff["Jo"].moves()] == ["vote 0", "vote 2", "pass"]
    assert scene.dead == {"Cy"}
    scene = play(f"{tie} | {tie}")
    assert (scene.dead, asked(scene, "day 1", "vote").count("Jo")) == (set(), 2)


def test_ww_11_the_election_opens_day_1_only():
    scene = play("day 1 | Ida Jo: stand | Ann Bo: elect Jo | Ida: elect Ida | day 2", mayor=True)
    topics = [(when, d.topic) for when, name, d in scene.asked if name == "Jo" and d.topic != "speech"]
    assert topics == [
        *(("day 1", t) for t in ("standing", "campaign", "election", "vote")),
        ("day 2", "vote"),
    ]
    assert asked(scene, "day 1", "campaign") == ["Ida", "Jo"]
    assert choices(scene, "day 1", "Ann", "elect") == {"Ida", "Jo"}
    assert (mayor(scene), scene.dead) == (["Jo"], set())
    assert not asked(play("day 1"), "day 1", "standing")


def test_ww_11_a_tied_election_goes_by_lot():
    moves = "day 1 | Ida Jo: stand | Ann: elect Jo | Bo: elect Ida"
    assert {mayor(play(moves, mayor=True, seed=seed))[0] for seed in range(8)} == {"Ida", "Jo"}


def test_ww_11_the_mayors_vote_counts_one_and_a_half():
    assert play(f"{ELECTED} | Ida: vote Ann | Ann: vote Cy", mayor=True).dead == {"Ann"}
    assert play(f"{ELECTED} | Ida: vote Ann | Ann Bo: vote Cy", mayor=True).dead == {"Cy"}


@pytest.mark.parametrize(
    "death", ["Ann: vote Ida", "night 2 | Ann: kill Ida", "night 2 | Ann: kill Ed | Ed: shoot Ida"]
)
def test_ww_11_a_mayor_who_dies_must_appoint(death):
    scene = play(f"{ELECTED} | {death} | Ida: appoint Cy", mayor=True)
    assert mayor(scene) == ["Cy"]
    assert not any(decision.optional for _, _, decision in scene.asked if decision.topic == "succession")


def test_ww_11_a_vote_to_elect_is_no_vote_against():
    abilities = load_rules("werewolf", mayor=True).ability
    assert (abilities["elect"].votes_against, abilities["vote"].votes_against) == (False, True)


def test_ww_12_the_win_waits_for_what_a_death_sets_off():
    table = "Ann Ed Ida"
    assert play("night 1 | Ann: kill Ed", table).winners == ["wolves"]
    assert play("night 1 | Ann: kill Ed | Ed: shoot Ann", table).winners == ["town"]
    assert play("day 1 | Ann: vote Ed | Ed: shoot Ida", f"{table} Jo").winners == ["wolves"]


def test_ww_12_the_town_wins_when_the_last_werewolf_dies_with_the_last_human():
    assert play("night 1 | Ann: kill Ed | Di: poison Ann | Ed: shoot Di", "Ann Di Ed").winners == ["town"]


def test_random_play_with_every_role_keeps_the_invariants():
    rules = load_rules("werewolf", cast=list(ROLES.values()), mayor=True, rounds=0)
    made = sum((check_game(rules, seed) for seed in range(15)), Counter())
    assert {ability.verb for ability in rules.ability.values()} <= set(made)


def test_golden():
    assert_golden("werewolf", cast=list(ROLES.values()), mayor=True, rounds=1)
