"""A user's own role at a Polish table."""

from mafiazoo.rules import Game
from mafiazoo.rules.core import NIGHT_MOVE, Ability, Role, aims, exits
from support.polish import full


def _bless(table, intent):
    exits.spare(table, intent.target, "FA-1", by=intent.actor)


BLESS = Ability(
    "bless", "FA-1", "Save X.", when=(NIGHT_MOVE,), purpose="help", effect=_bless, aims=(aims.ANYONE,)
)
FAIRY = Role("fairy", "town", "FA-1", "Saves a player each night.", (BLESS,))


def test_a_plug_in_role_moves_after_the_killers_and_can_be_blocked_or_jailed(monkeypatch):
    monkeypatch.setattr("support.polish.FAIRY", FAIRY, raising=False)
    fairy, night = {"Bo": "support.polish:FAIRY"}, "n1: Soldier shoot Ann, Bo bless Ann"
    assert not full(night, **fairy).dead
    assert full(f"{night}, Drunkard drink Bo", **fairy).dead == {"Ann"}
    assert full("d1: Ann vote Bo", night, unused=True, **fairy).dead == {"Ann"}
    assert "fairy" in Game("polish-short", 1, cast=["boss", "doctor", fairy["Bo"]]).roles
