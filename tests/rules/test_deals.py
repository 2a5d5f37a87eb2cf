"""The deals that fit a seat's hard facts, and the baseline that follows from them."""

from collections import Counter
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from mafiazoo.rules import BUILT_IN, Game, SetupError, load_rules
from mafiazoo.rules.analysis.baseline import baseline
from mafiazoo.rules.analysis.deals import count_deals, draw_deal, fitting_deals, is_counted, role_chances
from mafiazoo.rules.checks import random_play
from support.scenes import Scene

SEVEN = "Ann: mafia, Bo: mafia, Cy: angel, Di: sheriff, Ed: villager, Flo: villager, Gus: villager"


def finnish(moves):
    return Scene("finnish", SEVEN, moves, rounds=0)


def random_moments(ruleset, seed, **options):
    """The game at each probe and at its end."""
    game, rng, probed = Game(ruleset, seed, **options), Random(seed), -1
    while game.waiting:
        seat = game.waiting[0]
        game.submit(seat, game.view(seat).decision.draw(rng))
        if game.probed > probed or game.outcome:
            probed = game.probed
            yield game


def test_a_night_victim_and_a_checked_player_are_no_longer_in_doubt():
    scene = finnish("night 1: {Ann: kill Gus, Cy: save Ed, Di: check Ann}")
    assert baseline(scene.view("Ed")) == pytest.approx([0.4, 0.4, 0.4, 0.4, 0, 0.4, 0])
    assert baseline(scene.view("Di")) == pytest.approx([1, 0.25, 0.25, 0, 0.25, 0.25, 0])
    assert baseline(scene.view("Ann")) == [1, 1, 0, 0, 0, 0, 0]
    # Two Mafia among five, then the Angel and the Sheriff among the four others.
    assert count_deals(scene.view("Ed")) == 10 * 4 * 3


def test_after_a_quiet_night_the_angel_knows_that_the_saved_player_is_no_mafia():
    scene = finnish("night 1: {Ann: kill Gus, Cy: save Gus, Di: check Ann}")
    assert baseline(scene.view("Cy")) == pytest.approx([0.4, 0.4, 0, 0.4, 0.4, 0.4, 0])
    assert "angel" not in role_chances(scene.view("Ann"))[6]


def test_that_the_game_goes_on_shows_that_the_executed_player_was_mafia():
    scene = finnish("""
        night 1: {Ann: kill Gus, Cy: save Ed}
        day 1: {Cy: [nominate Ann Bo, vote Ann]}
        night 2: {Bo: kill Flo, Cy: save Di}
    """)
    assert baseline(scene.view("Ed")) == pytest.approx([1, 1 / 3, 1 / 3, 1 / 3, 0, 0, 0])


def test_a_quiet_night_shows_that_the_angel_was_not_among_the_dead():
    scene = finnish("""
        night 1: {Ann: kill Gus, Cy: save Ed}
        day 1: {Cy: [nominate Ann Bo, vote Ann]}
        night 2: {Bo: kill Flo, Cy: save Flo}
    """)
    chances = role_chances(scene.view("Di"))
    assert [seat for seat in range(7) if "angel" in chances[seat]] == [1, 2, 4, 5]


def test_a_quiet_night_that_the_host_made_up_falls_back_on_the_estimate():
    cast = "Ann: mafia, Bo: doctor, Cy: villager, Di: villager, Ed: villager, Flo: villager"
    view = Scene("plain", cast, "night 1: {Ann: kill Bo}\nnight 2: {}", reveal=True).view("Cy")
    assert count_deals(view) == 0
    assert baseline(view) == pytest.approx([0.25, 0, 0, 0.25, 0.25, 0.25])
    with pytest.raises(SetupError, match="no deal fits"):
        draw_deal(view, Random(0))


def fits(deal, view):
    """The rulebook's facts, asked of one whole deal."""
    living, saved = set(range(len(deal))), None
    for event in view.events:
        role = deal[event.targets[0]] if event.targets else ""
        side = "mafia" if role == "mafia" else "town"
        if event.kind in ("role", "side", "finding") and event.word not in (role, side):
            return False
        if event.kind == "move" and event.word == "save":
            saved = role
        if event.word == "quiet_night" and (
            saved == "mafia" or not {deal[s] for s in living} & {"angel", "doctor"}
        ):
            return False
        if event.kind == "status":
            living -= set(event.targets)
            mafia = sum(deal[seat] == "mafia" for seat in living)
            victims = {"villager"} if view.rules.id == "mini" else set(deal) - {"mafia"}
            if not 0 < 2 * mafia < len(living) or (event.value == "killed" and role not in victims):
                return False
    return True


@pytest.mark.parametrize(
    ("ruleset", "options"),
    [
        ("finnish", {"rounds": 0}),
        ("plain", {"doctor": True}),
        ("plain", {"reveal": True, "first": "day"}),
        ("mini", {}),
    ],
)
def test_the_count_agrees_with_trying_every_deal(ruleset, options):
    deals = set(permutations(Game(ruleset, **options).roles))
    for seed in range(12):
        for game in random_moments(ruleset, seed, **options):
            for seat in [] if game.outcome else game.members("town"):
                view = game.view(seat)
                expected = sorted(deal for deal in deals if fits(deal, view))
                assert sorted(fitting_deals(view)) == expected
                shares = [
                    sum(deal[s] == "mafia" for deal in expected) / len(expected) for s in game.rules.seats
                ]
                assert baseline(view) == pytest.approx(shares)
            assert all(tuple(game.roles) in fitting_deals(game.view(seat)) for seat in game.rules.seats)


def werewolf(moves):
    cast = "Ann: werewolf, Bo: werewolf, Cy: witch, Di: seer, Ed: villager, Flo: villager, Gus: villager"
    return Scene("werewolf", cast, moves, rounds=0)


def test_a_single_death_is_the_werewolves_victim_although_there_is_a_witch():
    assert baseline(werewolf("night 1: {Ann: kill Gus}").view("Ed"))[6] == 0


def test_of_two_deaths_one_is_human_and_only_the_witch_knows_which():
    scene = werewolf("night 1: {Ann: kill Gus, Cy: poison Bo}")
    # Of 15 pairs, the two dead are ruled out: each of them is in 4, and any other player in 5.
    assert baseline(scene.view("Ed")) == pytest.approx([5 / 14, 4 / 14, 5 / 14, 5 / 14, 0, 5 / 14, 4 / 14])
    assert baseline(scene.view("Cy")) == pytest.approx([0.4, 0.4, 0, 0.4, 0.4, 0.4, 0])


def test_the_witch_did_not_poison_herself_and_knows_that_whom_she_healed_is_human():
    assert "witch" not in role_chances(werewolf("night 1: {Ann: kill Gus, Cy: poison Ed}").view("Ann"))[4]
    assert baseline(werewolf("night 1: {Ann: kill Gus, Cy: heal}").view("Cy"))[6] == 0


def test_a_possessed_who_shows_as_human_may_still_be_hidden():
    cast = "Ann: werewolf, Bo: possessed, Cy: seer, Di: villager, Ed: villager"
    view = Scene("werewolf", cast, "night 1: {Ann: kill Ed, Cy: check Bo}").view("Cy")
    # The Werewolf is Ann or Di, and the Possessed any of the three others.
    assert baseline(view) == pytest.approx([2 / 3, 1 / 3, 0, 2 / 3, 1 / 3])


@pytest.mark.parametrize("preset", ["nine", "eight", "six", "five"])
def test_the_true_deal_of_werewolf_fits_at_every_decision(preset):
    for seed in range(8):
        game = Game("werewolf", seed, preset=preset, rounds=0)
        for seat, _ in random_play(game, Random(seed)):
            chances = role_chances(game.view(seat))
            assert all(role in chances[other] for other, role in enumerate(game.roles))


def test_deals_are_not_counted_with_a_second_protector_or_a_role_from_outside(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples" / "witch_and_hunter")
    assert not is_counted(load_rules("werewolf", cast=["werewolf", "doctor", "villager", "witch"]))
    assert not is_counted(load_rules("plain", cast=["mafia", "villager", "witch_and_hunter:HUNTER"]))


def test_a_large_table_is_counted_without_listing_its_deals():
    game = Game("plain", 0, players=30, mafia=14, first="day")
    view = game.view(game.roles.index("villager"))
    assert count_deals(view) == 77_558_760  # 14 of 29
    assert draw_deal(view, Random(0)).count("mafia") == 14


def test_drawn_deals_are_uniform():
    view, rng = finnish("night 1: {Ann: kill Gus, Cy: save Ed, Di: check Ann}").view("Di"), Random(0)
    drawn = Counter(draw_deal(view, rng) for _ in range(1600))
    assert set(drawn) == set(fitting_deals(view))
    assert len(drawn) == 16
    assert all(70 < times < 130 for times in drawn.values())


def test_deals_are_not_counted_in_other_games():
    with pytest.raises(SetupError, match="cannot be counted in this game of godfather"):
        count_deals(Game("godfather", 0).view(0))


def test_the_estimate_uses_a_result_about_one_of_two_players():
    cast = "Ann: demon, Bo: devils_advocate, Cy: watchman, "
    cast += "Di: townsfolk, Ed: townsfolk, Flo: townsfolk, Gus: townsfolk"
    view = Scene("clocktower", cast, "night 1: {Cy: watch Ann Di}").view("Cy")
    # Of the 15 pairs among six players, 9 hold Ann or Di: 5 hold each of them, and 2 any other player.
    assert baseline(view) == pytest.approx([5 / 9, 2 / 9, 0, 5 / 9, 2 / 9, 2 / 9, 2 / 9])


def test_the_estimate_clears_everyone_else_once_all_the_hidden_are_known():
    cast = "Ann: demon, Bo: devils_advocate, Cy: watchman, "
    cast += "Di: townsfolk, Ed: townsfolk, Flo: townsfolk, Gus: townsfolk"
    assert baseline(Scene("clocktower", cast, "night 1: {}").view("Ann")) == [1, 1, 0, 0, 0, 0, 0]


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_the_baseline_is_a_chance_and_knows_the_seats_own_side(ruleset):
    for game, _ in zip(random_moments(ruleset, 1), range(3), strict=False):
        for seat in game.living:
            view = game.view(seat)
            chances = baseline(view)
            assert all(0 <= chance <= 1 for chance in chances)
            assert chances[seat] == game.rules.side[view.side].hidden
