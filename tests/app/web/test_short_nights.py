"""A night that ends once everyone has confirmed must not tell who had a move."""

from functools import partial
from random import Random

import pytest

from mafiazoo.app.web import dealing
from mafiazoo.app.web.config import Config
from mafiazoo.app.web.live_game import SHORTEST_CALL
from mafiazoo.rules import Game, MafiazooError
from support.tables import SECRET, Party, draw_move

M, A, S, V = "mafia", "angel", "sheriff", "villager"


def confirm(guest):
    if decision := guest["decision"]:
        verb = decision["offers"][0]["verb"]
        guest.move(verb, 3 if verb == "kill" else 0)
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


def test_the_dead_are_waited_for_as_well_and_a_confirmation_outlasts_a_restart(tmp_path):
    party = Party(tmp_path, options={"rounds": 0, "players": 9}, seats=["human"] * 9)
    party.play(Random(0), lambda game: game.period == 2)
    party.host.send("pace", pace=party.host["host"]["pace"], short_nights=True)
    dead, batch = party.game.status.index("dead"), party.game.batch
    with pytest.raises(MafiazooError, match="you have a move"):
        next(guest for guest in party.guests.values() if guest["decision"]).send("ready", batch=batch)
    for seat, guest in party.guests.items():
        if seat != dead:
            guest.send(**draw_move(guest["decision"], Random(0))) if guest["decision"] else confirm(guest)
    party.restart()
    party.clock.wait(SECRET / 2)
    assert party.game.batch == batch
    confirm(party.guests[dead])
    assert party.game.batch == batch + 1


def test_beside_a_model_a_call_takes_its_full_time(tmp_path):
    config = Config(seed=1, agents={"mock": "llm:x@http://127.0.0.1:9/v1"})
    party = Party(tmp_path, seats=["human"] * 6 + ["mock"], config=config, short_nights=True, start=False)
    party.clock.stalled = True
    party.host.send("start")
    assert not party.spectator["table"]["short_nights"]
    for guest in party.guests.values():
        guest.send(**draw_move(guest["decision"], Random(0))) if guest["decision"] else confirm(guest)
    party.clock.wait(SECRET - 1)
    assert party.game.batch == 0
