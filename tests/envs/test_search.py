from collections import Counter
from random import Random

import pytest

from mafiazoo.envs import draw_game, env
from mafiazoo.rules import Game, SetupError
from mafiazoo.rules.checks import random_play
from support.tokens import play_aec

TABLES = [
    ("finnish", {}),
    ("finnish", {"players": 5, "mafia_chat": True, "angel_self_save": True}),
    ("finnish", {"players": 10, "rounds": 0}),
    ("plain", {"doctor": True, "vote": "majority", "max_days": 3}),
    ("plain", {"reveal": True, "first": "day"}),
    ("mini", {}),
    ("werewolf", {"rounds": 1}),
    ("werewolf", {"preset": "six", "rounds": 1}),
]


@pytest.mark.parametrize(("ruleset", "options"), TABLES)
def test_a_drawn_game_gives_the_same_view_and_can_be_played_out(ruleset, options):
    game, rng = Game(ruleset, 2, **options), Random(2)
    views = []
    for seat, _ in random_play(game, rng):
        views += [game.view(seat), game.view(rng.choice(game.rules.seats))]
    for view in rng.sample(views, 10):
        drawn = draw_game(view, rng)
        assert drawn.view(view.seat) == view
        list(random_play(drawn, rng))
        assert drawn.outcome
    with pytest.raises(SetupError, match="game is over"):
        draw_game(game.view(0), rng)


def test_a_note_that_was_shown_keeps_its_words_and_an_unread_one_does_not():
    game = Game("finnish", 1, deal=["mafia", "sheriff", "angel", "villager", "villager"])
    for seat, move in {0: "kill 4", 1: "check 3", 2: "save 4"}.items():
        game.submit(seat, move)
    game.pass_idle()
    for seat, move in enumerate(["note 3: my secret", "note 0: shown later", "pass", "pass", "pass"]):
        game.submit(seat, move)
    game.submit(0, "show_note 1")
    drawn = draw_game(game.view(2), Random(0))
    assert {event.text for event in drawn.events} == {"", "shown later"}


def test_deals_are_uniform_over_those_that_fit():
    game = Game("plain", 0, deal=["villager", "mafia", "villager", "villager", "villager"])
    game.submit(1, "kill 4")
    game.pass_idle()
    rng = Random(0)
    mafia = Counter(draw_game(game.view(0), rng).roles.index("mafia") for _ in range(300))
    assert mafia.keys() == {1, 2, 3}
    assert all(75 <= count <= 125 for count in mafia.values())


def test_an_environment_goes_on_from_a_drawn_game():
    real, imagined = env("finnish"), env("finnish")
    real.reset(seed=3)
    play_aec(real, 0, steps=14)
    agent = real.agent_selection
    imagined.reset(options={"game": draw_game(real.view(agent), Random(0))})
    assert imagined.view(agent) == real.view(agent)
    play_aec(imagined, 0)
    assert imagined.game.outcome
    with pytest.raises(SetupError, match="a Game of"):
        imagined.reset(options={"game": Game("mini")})


def test_other_rulesets_are_refused():
    with pytest.raises(SetupError, match="cannot be counted"):
        draw_game(Game("clocktower", 0).view(0), Random(0))
