"""What the shared mechanics give to a user's own roles, shown with the roles of the manual."""

import re
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from types import ModuleType

import pytest

from mafiazoo.rules import BUILT_IN, Game, describe_rules, load_rules
from mafiazoo.rules.checks import check_game, random_play
from support.scenes import Scene, assert_twins, script
from support.shorthand import expand

PAGE = Path(__file__).parents[2] / "docs" / "extending.md"
# The killer, their move, a plain role of the town, and the first night on which they can kill.
GAMES = {
    "finnish": ("mafia", "kill Cy", "villager", 1),
    "plain": ("mafia", "kill Cy", "villager", 1),
    "werewolf": ("werewolf", "kill Cy", "villager", 1),
    "godfather": ("mafioso", "shoot Cy", "citizen", 1),
    "notre-dame": ("mafia", "shoot Cy Ann", "citizen", 1),
    "polish-short": ("boss", "shoot Cy", "civilian", 1),
    "clocktower": ("demon", "kill Cy", "townsfolk", 2),
}


@pytest.fixture(scope="module", autouse=True)
def manual():
    module = sys.modules["manual"] = ModuleType("manual")
    for code in re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL):
        exec(code, vars(module))
    module.GOOD_HUNTER = replace(module.HUNTER, side="good")
    yield module
    del sys.modules["manual"]


def game_with(ruleset, role, name, moves=""):
    killer, kill, plain, night = GAMES[ruleset]
    cast = {"Ann": killer} | dict.fromkeys(("Bo", "Cy", "Di", "Ed", "Fay"), plain) | {name: f"manual:{role}"}
    return ruleset, cast, expand(f"night {night} | Ann: {kill} | {moves}")


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_last_move_is_made_before_the_win_is_checked_and_a_pass_shows_nothing(ruleset):
    hunter = "GOOD_HUNTER" if ruleset == "clocktower" else "HUNTER"
    scene = Scene(*game_with(ruleset, hunter, "Cy", "Cy: fire Ann"))
    assert (scene.dead, scene.winners) == ({"Ann", "Cy"}, [scene.side("Bo")])
    if ruleset not in ("notre-dame", "polish-short"):  # these show the role of the dead
        assert_twins(*(script(*game_with(ruleset, hunter, name)) for name in ("Cy", "Di")), "Ann", "Bo")


@pytest.mark.parametrize("ruleset", [name for name in GAMES if name != "clocktower"])
def test_a_decision_in_the_night_can_undo_a_death_and_shows_nobody_who_makes_it(ruleset):
    assert not Scene(*game_with(ruleset, "WITCH", "Di", "Di: rescue Cy")).dead
    assert Scene(*game_with(ruleset, "WITCH", "Di")).dead == {"Cy"}
    assert_twins(*(script(*game_with(ruleset, "WITCH", name)) for name in ("Di", "Ed")), "Ann", "Bo")


def test_the_ruleset_of_the_manual_keeps_the_invariants(manual):
    assert all(check_game(load_rules(manual.SMALL), seed)["kill"] for seed in range(5))


@pytest.mark.parametrize(
    ("ruleset", "option", "verb"), [("finnish", "notes", "note"), ("clocktower", "whispers", "whisper")]
)
def test_private_words_can_be_left_out(ruleset, option, verb):
    game = Game(ruleset, 1, **{option: False})
    assert option not in {game.topic.id for _ in random_play(game, Random(1))}
    assert verb in describe_rules(load_rules(ruleset))
    assert not re.search(rf"\b{verb}", describe_rules(game.rules))


def is_plain(value):
    return all(map(is_plain, value)) if type(value) is tuple else isinstance(value, str | int | float | None)


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_what_seats_are_told_is_plain_data_so_that_a_record_gives_it_back(ruleset):
    game = Game(ruleset, 2, max_days=2)
    for _ in random_play(game, Random(2)):
        pass
    assert all(is_plain(event.value) for _, event in game.log)


@pytest.mark.parametrize(
    ("ruleset", "options"),
    [("finnish", {}), ("godfather", {}), ("clocktower", {}), ("werewolf", {"preset": "five", "rounds": 0})],
)
def test_a_vote_on_the_accused_offers_nobody_else(ruleset, options):
    votes = 0
    for seed in range(6):
        game = Game(ruleset, seed, max_days=2, **options)
        for seat, _ in random_play(game, Random(seed)):
            view = game.view(seat)
            if view.accused and game.topic.id in ("verdict", "second_vote", "hand", "exile", "vote"):
                assert set(view.decision.offers[0].choices[0]) <= set(view.accused)
                votes += 1
    assert votes
