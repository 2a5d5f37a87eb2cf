"""A user's own role plays as one more status."""

import pytest

from mafiazoo.rules import Game
from mafiazoo.rules.core import NIGHT_MOVE, Ability, Role, aims, exits
from support.paris import play


def _stab(table, intent):
    exits.doom(table, intent.target, table.rules.cause["killed"], "X-1", by=intent.actor)


STAB = Ability(
    "stab", "X-1", "X dies tonight.", when=(NIGHT_MOVE,), purpose="harm", effect=_stab, aims=(aims.ANOTHER,)
)
CUTTHROAT = Role("cutthroat", "town", "X-1", "Kills by night.", (STAB,))


@pytest.mark.parametrize(
    ("other", "dead"),
    [
        ("Doc: heal Ann", {"Ann"}),
        ("Beggar: isolate Ann", set()),
        ("King: visit Ann", set()),
        ("Provost: guard Ann", {"Cy"}),
    ],
)
def test_its_night_move_meets_what_a_status_move_meets(other, dead):
    assert play(f"night 1: {{Cy: stab Ann, {other}}}", Cy=f"{__name__}:CUTTHROAT").dead == dead


def test_it_can_have_a_character_and_be_witnessed():
    scene = play("night 1: {Paq: [stab Ann, double], Henri: witness Ann}", Paq=f"{__name__}:CUTTHROAT")
    assert scene.findings("Henri") == [("Paq", "cutthroat")]
    assert scene.mark("Paq", "doubled")


def test_it_is_dealt_by_lot():
    cast = ["mafia", f"{__name__}:CUTTHROAT", *["citizen"] * 7]
    assert "cutthroat" in Game("notre-dame", 1, cast=cast).roles
