"""A night that ends once everyone has confirmed must not tell who had a move."""

from functools import partial
from random import Random

import pytest

from mafiazoo.app.web import dealing
from mafiazoo.app.web.config import Config
from mafiazoo.app.web.short_nights import SHORTEST_CALL
from mafiazoo.rules import Game, MafiazooError
from support.tables import SECRET, Party, draw_move

M, A, S, V = "mafia", "angel", "sheriff", "villager"


def confirm(guest):
    if decision := guest["decision"]:
        offer = decision["offers"][0]
        guest.move(offer["verb"], 3 if 3 in offer["choices"][0] else offer["choices"][0][0])
    else:
        guest.send("ready", batch=guest["clock"]["batch"])


def night(folder, monkeypatch, deal, seats):
    """Each person confirms a second after the last. Returns all that a spectator heard."""
    monkeypatch.setattr(dealing, "Game", partial(Game, deal=deal))
    party = Party(folder, seats=seats, short_nights=True)
    for _call in range(2):
        batch = party.game.batch
        for guest in party.guests.values():
            assert party.game.batch == batch
            party.clock.wait(1)
            confirm(guest)
    assert party.game.phase == "day"
    return party.spectator.heard


def test_twin_nights_end_at_the_last_confirmation_whoever_had_a_move(tmp_path, monkeypatch):
    """FI-6"""
    seats = ["human"] * 7
    one = night(tmp_path / "a", monkeypatch, [V, M, M, V, S, A, V], seats)
    other = night(tmp_path / "b", monkeypatch, [V, A, S, V, V, M, M], seats)
    assert one == other
    assert [time for time, message in one if message.get("clock")] == [0, 7, 14]


def test_a_call_lasts_a_moment_even_if_only_bots_are_left_to_move(tmp_path):
    party = Party(tmp_path, seats=["human"] + ["heuristic"] * 6, short_nights=True)
    guest = party.guests[0]
    guest.send(**draw_move(guest["decision"], Random(0))) if guest["decision"] else confirm(guest)
    party.clock.wait(SHORTEST_CALL - 0.01)
    assert party.game.batch == 0
    party.clock.wait(0.02)
    assert party.game.batch == 1
    guest.send("ready", batch=0)
    party.clock.wait(SECRET - 1)
    assert party.game.batch == 1


def test_the_dead_are_not_waited_for_and_a_confirmation_outlasts_a_restart(tmp_path):
    party = Party(tmp_path, options={"rounds": 0, "players": 9}, seats=["human"] * 9)
    party.play(Random(0), lambda game: game.period == 2)
    party.host.send("pace", pace=party.host["host"]["pace"], short_nights=True)
    living, batch = party.game.living, party.game.batch
    assert [seat for seat, guest in party.guests.items() if guest["me"]["in_call"]] == living
    assert len(living) < 9
    with pytest.raises(MafiazooError, match="you have a move"):
        next(guest for guest in party.guests.values() if guest["decision"]).send("ready", batch=batch)
    for seat in living[1:]:
        confirm(party.guests[seat])
    party.restart()
    party.clock.wait(SECRET / 2)
    assert party.game.batch == batch
    confirm(party.guests[living[0]])
    assert party.game.batch == batch + 1


def test_one_who_has_just_died_is_waited_for_with_a_last_shot_or_without(tmp_path):
    """WW-7"""
    party = Party(tmp_path, "werewolf", ["human"] * 9, short_nights=True)
    party.play(Random(0), lambda game: game.topic.id == "on_death")
    assert party.game.roles[party.game.status.index("dead")] != "hunter"
    assert all(guest["me"]["in_call"] for guest in party.guests.values())


@pytest.mark.parametrize("role", [S, V])
def test_a_model_gets_the_same_time_with_a_move_or_without(tmp_path, monkeypatch, role):
    monkeypatch.setattr(dealing, "Game", partial(Game, deal=[V, M, M, V, V if role == S else S, A, role]))
    config = Config(seed=1, agents={"slow": "python:support.odd_agents:Slow"})
    party = Party(tmp_path, seats=["human"] * 6 + ["slow"], config=config, short_nights=True, start=False)
    party.clock.stalled = True
    party.clock.wait(4)
    party.clock.stalled = False
    party.clock.wait()
    party.clock.stalled = True
    party.host.send("start")
    for guest in party.guests.values():
        confirm(guest)
    party.clock.wait(SECRET - 1)
    assert [time for time, message in party.spectator.heard if message.get("clock")] == [4, 4 + 3 * 4]
