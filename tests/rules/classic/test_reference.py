from collections import Counter
from fractions import Fraction
from math import sqrt
from random import Random

import pytest

from mafiazoo.evals.play.simulation import play_unrecorded
from mafiazoo.rules import Game, Move, SetupError, load_rules
from support.scenes import Scene, assert_twins, script

CAST = "Ann: mafia, Bo: doctor, Cy: villager, Di: villager, Ed: villager, Fay: villager, Gus: mafia"
MINI = "Ann: mafia, Bo: detective, Cy: villager, Di: villager"


def plain(moves, cast=CAST, **options):
    return Scene("plain", cast, moves, **options)


def uniform(game, seat, rng):
    return game.pending[seat].draw(rng)


def wins(side, rules, games, choose=uniform):
    rng, won = Random(0), 0
    for seed in range(games):
        game = Game(rules, seed)
        game.pass_idle()
        while game.pending:
            for seat in game.waiting:
                game.submit(seat, choose(game, seat, rng))
            game.pass_idle()
        won += side in game.outcome.winners
    return won / games


def within_chance(chance, games):
    return pytest.approx(float(chance), abs=3.3 * sqrt(chance * (1 - chance) / games))


def test_rf_1_defaults():
    game = Game("plain", seed=1)
    assert Counter(game.roles) == {"mafia": 2, "villager": 5}
    assert game.phase == "night"
    assert Counter(Game("plain", players=30, mafia=7, doctor=True).roles) == {
        "mafia": 7,
        "doctor": 1,
        "villager": 22,
    }
    assert Counter(Game("plain", players=3).roles) == {"mafia": 1, "villager": 2}
    assert Game("plain", players=5).roles.count("mafia") == 2


@pytest.mark.parametrize("options", [{"players": 2}, {"players": 31}, {"first": "noon"}, {"vote": "all"}])
def test_rf_1_limits(options):
    with pytest.raises(SetupError, match=next(iter(options))):
        Game("plain", **options)


def test_rf_1_day_first_and_rounds():
    asked = [
        (when, decision.topic)
        for when, name, decision in plain("night 1:", first="day").asked
        if name == "Ann"
    ]
    assert asked == [("day 1", "speech"), ("day 1", "vote"), ("night 1", "night")]
    assert [d.topic for _, name, d in plain("day 1:", rounds=3).asked if name == "Cy"] == ["speech"] * 3 + [
        "vote"
    ]


def test_rf_1_plurality_with_ties_by_lot():
    assert plain("day 1: {Ann: vote Di, Bo: vote Di, Cy: vote Ed}").dead == {"Di"}
    drawn = {tuple(plain("day 1: {Ann: vote Di, Cy: vote Ed}", seed=seed).dead) for seed in range(12)}
    assert drawn == {("Di",), ("Ed",)}


def test_rf_1_a_majority_is_more_than_half_of_the_living():
    day = "night 1: {Ann: kill Fay}\nday 1: {Ann: vote Di, Bo: vote Di, Cy: vote Di, Ed: vote %s}"
    scene = plain(day % "Cy", vote="majority")
    assert scene.dead == {"Fay"}
    assert "nobody leaves" in scene.told("Cy")
    assert plain(day % "Di", vote="majority").dead == {"Fay", "Di"}


def test_rf_1_reveal():
    moves = "{night 1: {Ann: kill Bo}, day 1: {Cy: vote Gus}}"
    assert [plain(moves, reveal=True).view("Di").role_of(seat) for seat in (0, 1, 6)] == [
        "",
        "doctor",
        "mafia",
    ]
    assert [plain(moves).view("Di").role_of(seat) for seat in (0, 1, 6)] == ["", "", ""]


def test_rf_2_the_kill_and_the_doctor():
    assert plain("night 1: {Ann: kill Di, Gus: kill Ed}").dead == {"Ed"}
    assert plain("{night 1: {Ann: kill Bo, Bo: save Bo}, night 2: {Ann: kill Bo, Bo: save Bo}}").dead == set()
    assert plain("night 1: {Ann: kill Di, Bo: pass}").dead == {"Di"}
    first, second = (
        script("plain", CAST, f"night 1: {{Ann: kill Di, Bo: {move}}}") for move in ("pass", "save Cy")
    )
    assert_twins(first, second, "Cy", "Ann")


def test_rf_2_everyone_must_vote_against_another_all_at_once():
    scene = plain("{night 1: {Ann: kill Di}, day 1: {Ann: vote Bo}}", rounds=0)
    assert scene.offered("day 1", "Cy") == {f"vote {name}" for name in ["Ann", "Bo", "Ed", "Fay", "Gus"]}
    assert "Ann votes against Bo" in scene.told("Cy")
    game = Game("plain", first="day", rounds=0)
    before = game.view(1)
    game.submit(0, "vote 1")
    assert game.waiting == (1, 2, 3, 4, 5, 6)
    assert game.view(1) == before


def test_rf_3_wins():
    small = "Ann: mafia, Bo: villager, Cy: villager, Di: villager"
    assert plain("night 1: {Ann: kill Bo}", small).winners == []
    assert plain("{night 1: {Ann: kill Bo}, day 1: {Ann: vote Cy}}", small).winners == ["mafia"]
    assert plain("day 1: {Bo: vote Ann}", small).winners == ["town"]


@pytest.mark.parametrize(
    ("players", "mafia", "chance", "games"),
    [
        (5, 1, "1/4", 2000),
        (7, 1, "3/8", 1500),
        (8, 1, "19/35", 1000),
        (7, 2, "1/12", 2000),
        (12, 2, "244/693", 600),
        (16, 2, "2768/6435", 400),
        (20, 3, "70802/230945", 300),
    ],
)
def test_rf_4_the_towns_chance_under_random_play(players, mafia, chance, games):
    rules = load_rules("plain", players=players, mafia=mafia, rounds=0)
    assert wins("town", rules, games) == within_chance(Fraction(chance), games)


@pytest.mark.parametrize(("players", "mafia", "chance"), [(5, 1, "8/15"), (7, 2, "27/35"), (9, 2, "221/315")])
def test_rf_5_the_mafias_chance_with_day_first(players, mafia, chance):
    rules = load_rules("plain", players=players, mafia=mafia, rounds=0, first="day")
    assert wins("mafia", rules, 1500) == within_chance(Fraction(chance), 1500)


def no_information(game, seat, rng):
    """The Doctor always saves someone, and the Mafia never vote against their own."""
    offer = game.pending[seat].offers[0]
    mafia = game.sides[seat] == "mafia"
    return Move(
        offer.verb, (rng.choice([s for s in offer.choices[0] if not mafia or game.sides[s] != "mafia"]),)
    )


def test_rf_6_the_no_information_baseline():
    rules = load_rules("plain", players=8, mafia=2, doctor=True, vote="majority", rounds=0)
    assert wins("town", rules, 4000, no_information) == within_chance(0.0116, 4000)


def test_rf_7_the_night_is_fixed():
    scenes = [Scene("mini", MINI, seed=seed) for seed in range(12)]
    assert {tuple(scene.dead) for scene in scenes} == {("Cy",), ("Di",)}
    scene = scenes[0]
    assert scene.asked == []
    assert {name: scene.findings(name) for name in scene.players if scene.findings(name)} == {
        "Bo": [("Ann", "mafia")]
    }
    assert Counter(Game("mini").roles) == {"mafia": 1, "detective": 1, "villager": 2}
    with pytest.raises(SetupError, match="players"):
        Game("mini", players=5)


def test_rf_7_a_villager_cannot_tell_the_detective_from_the_mafia():
    traded = "Ann: detective, Bo: mafia, Cy: villager, Di: villager"
    assert_twins(script("mini", MINI, "day 1:"), script("mini", traded, "day 1:"), "Cy", "Di")


def test_rf_8_two_rounds_each_in_its_own_order_then_one_vote():
    orders = set()
    for seed in range(40):
        scene = Scene("mini", MINI, "day 1:", seed=seed)
        names = [name for _, name, _ in scene.asked]
        assert [decision.topic for _, _, decision in scene.asked] == ["speech"] * 6 + ["vote"] * 3
        assert set(names[:3]) == set(names[3:6]) == set(scene.players) - scene.dead
        orders.add((names[:3].index("Ann"), names[3:6].index("Ann")))
    assert len(orders) == 9


def test_rf_8_the_town_wins_only_by_voting_the_mafia_out():
    assert Scene("mini", MINI, "day 1: {Bo: vote Ann}").winners == ["town"]
    assert Scene("mini", MINI, "day 1: {Ann: vote Bo}").winners == ["mafia"]
    assert Scene("mini", MINI + ", Ed: villager", "day 1: {Ann: vote Bo}").winners == ["mafia"]
    tied = {
        Scene("mini", MINI, "day 1: {Ann: vote Bo, Bo: vote Ann}", seed=seed).winners[0] for seed in range(12)
    }
    assert tied == {"town", "mafia"}


def test_rf_8_random_play_gives_the_mafia_two_in_three():
    assert wins("mafia", load_rules("mini"), 2000) == within_chance(Fraction(2, 3), 2000)


def test_options_shrink_mini():
    small = {"rounds": 1, "speakers": "seats", "acts": "accuse"}
    scene = Scene("mini", MINI, "day 1:", **small)
    living = [name for name in scene.players if name not in scene.dead]
    assert [name for _, name, decision in scene.asked if decision.topic == "speech"] == living
    others = [name for name in living if name != "Bo"]
    assert scene.offered("day 1", "Bo") == {
        "pass",
        *(f"{verb} {o}" for verb in ("accuse", "vote") for o in others),
    }
    with pytest.raises(ValueError, match="cannot be said"):
        Scene("mini", MINI, "day 1: {Bo: claim detective}", **small)
    assert {decision.topic for *_, decision in Scene("mini", MINI, "day 1:", rounds=0).asked} == {"vote"}


@pytest.mark.parametrize("seat", ["heuristic", "bayes", "reference"])
def test_bots_keep_to_the_acts_of_a_small_mini(seat):
    rules = load_rules("mini", rounds=1, acts="accuse")
    assert not any(play_unrecorded(rules, [seat] * 4, seed).faults for seed in range(5))


@pytest.mark.parametrize(
    ("options", "members"), [({}, 1), ({"players": 12}, 2), ({"players": 20}, 3), ({"mafia": 2}, 2)]
)
def test_the_balanced_preset_has_one_mafia_member_for_every_six_players(options, members):
    assert load_rules("plain", preset="balanced", **options).cast.count("mafia") == members
