from random import Random

import numpy as np
import pytest

from mafiazoo.envs import env
from mafiazoo.envs.encoding.features import Features
from mafiazoo.rules import BUILT_IN, Game
from mafiazoo.rules.checks import random_play
from mafiazoo.rules.core import EVERYONE
from support.tokens import token

DEAL = ["mafia", "mafia", "angel", "sheriff", "villager", "villager", "villager"]


class Scene:
    """A game of `finnish` on its first day. Seat 6 was killed, and the Sheriff has checked seat 0."""

    def __init__(self):
        game = Game("finnish", 0, deal=DEAL, rounds=1)
        self.env = env(game.rules, decoys=False)
        self.env.reset(options={"game": game})
        self.play("kill 6", "save 3", "check 0", "kill 6")

    def play(self, *moves):
        for move in moves:
            self.env.step_text(move)

    def lit(self, seat, name):
        """The cells of a feature that are not 0, by the words of their axes."""
        table, layout = self.env, self.env.layout
        seen = table.state() if seat == "host" else table.observe(f"player_{seat}")["observation"]
        part, axes = (
            table.features(seen)[name],
            [list(layout.index[axis]) for axis in layout.slices[name].axes],
        )
        return {
            tuple(words[place] for words, place in zip(axes, cell, strict=True)): part[tuple(cell)]
            for cell in np.argwhere(part)
        }


@pytest.fixture
def scene():
    return Scene()


def test_a_seat_knows_its_role_its_partners_and_its_results(scene):
    assert scene.lit(3, "own_role") == {("sheriff",): 1}
    assert scene.lit(3, "finding") == {(0, "mafia"): 1}
    assert scene.lit(1, "role") == {(0, "mafia"): 1, (1, "mafia"): 1}
    assert scene.lit(2, "mark.last_saved.value") == {(3,): 1}
    assert scene.lit(4, "role") == {(4, "villager"): 1}
    assert scene.lit(4, "finding") == scene.lit(4, "move_at") == scene.lit(4, "mark.last_saved.value") == {}
    assert scene.lit(4, "cause") == {(6, "killed"): 1}


def test_the_state_has_every_secret(scene):
    assert scene.lit("host", "role") == dict.fromkeys(enumerate(DEAL), 1)
    assert scene.lit("host", "finding") == {(0, "mafia"): 1}
    assert scene.lit("host", "topic") == {("notes",): 1}


def test_a_note_reaches_two_seats_and_the_table_sees_only_to_whom(scene):
    scene.play(*["pass"] * 3, "note 2; claim sheriff; report 0 mafia", "pass", "pass")
    for seat in (2, 3):
        assert scene.lit(seat, "private_claim") == {(3, "sheriff"): 1}
        assert scene.lit(seat, "private_report") == {(3, 0, "guilty"): 1}
    assert scene.lit(0, "private_claim") == scene.lit(0, "private_report") == scene.lit(2, "claim") == {}
    assert scene.lit(0, "pointed")[3, 2] == 1


def test_claims_stay_and_stances_and_votes_fade_by_the_day(scene):
    scene.play(*["pass"] * 6, "claim angel; claim sheriff", "say accuse 3", "pass", "say report 0 mafia")
    scene.play(
        "pass", "pass", "nominate 3 4", "nominate 3 0", "nominate 0 3", "nominate 0 1", *["nominate 0 3"] * 2
    )
    assert scene.lit(5, "stance") == {("accuse", 1, 3): 1}
    assert scene.lit(5, "ballot") == {("nominate", 5, 0): 1, ("nominate", 5, 3): 1}
    assert scene.lit(5, "mark.accused.value") == {(0,): 1, (3,): 1}
    scene.play("pass", "pass", "vote 3", "vote 0", "vote 0", "vote 0", "kill 5", "save 4", "check 1")
    assert scene.lit(4, "claim") == {(0, "angel"): 0.5, (0, "sheriff"): 1}
    assert scene.lit(4, "report") == {(3, 0, "guilty"): 1}
    assert scene.lit(4, "stance") == scene.lit(4, "ballot") == {}
    assert scene.lit(4, "earlier_stance") == {("accuse", 1, 3): 0.5}
    assert scene.lit(4, "earlier_ballot")["vote", 1, 3] == 0.5


def test_only_the_mover_sees_the_move_so_far(scene):
    claim = token(scene.env, "claim")
    scene.env.step(4)
    scene.env.step(claim)
    assert scene.lit(0, "drafted") == {(4,): 1, (claim,): 1}
    assert (scene.lit(0, "first_token"), scene.lit(0, "last_token")) == ({(4,): 1}, {(claim,): 1})
    assert scene.lit(1, "drafted") == scene.lit(1, "topic") == {}


def test_a_forgotten_role_is_cleared_for_all_but_the_host(scene):
    scene.env.game.emit(EVERYONE, "forget", targets=(0,))
    scene.play("pass")
    assert scene.lit(1, "role") == {(1, "mafia"): 1}
    assert scene.lit(0, "own_role") == {}
    assert (0, "mafia") in scene.lit("host", "role")


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_the_environment_shows_a_seat_what_its_view_alone_gives(ruleset):
    game = Game(ruleset, 1, max_days=3)
    list(random_play(game, Random(1)))
    shared = Features(game.rules)
    shared.follow_log(game.log)
    assert shared.rows.min() == 0 and shared.rows.max() == 1
    for seat in game.rules.seats:
        own = Features(game.rules, [seat])
        own.follow_view(game.view(seat))
        assert np.array_equal(own.observe(0), shared.observe(seat))
