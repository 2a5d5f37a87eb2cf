"""Time limits, absence, the host's controls, beliefs and restarts."""

from random import Random

import pytest

from mafiazoo.agents import Agent
from mafiazoo.app.web import storage
from mafiazoo.app.web.absences import GRACE
from mafiazoo.app.web.clients import Refused
from mafiazoo.app.web.config import Config
from mafiazoo.evals.records import RecordError, read_record, verify
from mafiazoo.evals.scores import score_run
from mafiazoo.rules import FORFEIT, PASS, MafiazooError
from support.model_server import ModelServer
from support.tables import SECRET, TURN, Guest, Party, draw_move

ONE_PERSON = ["human"] + ["heuristic"] * 6


def at_dawn(folder, **setup):
    """A party at the first notes, and the first guest who is asked for one."""
    party = Party(folder, **setup)
    party.play(Random(0), lambda game: game.phase == "day")
    return party, next(guest for guest in party.guests.values() if guest["decision"])


def moves_of(party, guest):
    return [played for played in party.record.moves if played.seat == guest["me"]["seat"]]


def test_a_finished_game_is_a_usual_record_and_shows_roles_and_scores(tmp_path):
    party = Party(tmp_path, seats=[{"name": "Kim"}, {"name": "Noor"}, *["heuristic"] * 3, "random", "bayes"])
    party.play(Random(2))
    record = read_record(next(tmp_path.glob("games/*.jsonl")))
    assert verify(record).outcome == party.game.outcome
    assert record.faults == 0
    assert {record.header.seats[probe.seat] for probe in record.probes} >= {"heuristic"}
    assert set(score_run(tmp_path)["agents"]) == {"human:Kim", "human:Noor", "heuristic", "random", "bayes"}
    assert party.spectator["ending"]["roles"] == party.game.roles
    assert party.spectator["ending"]["scores"] is None
    assert any(guest["ending"]["scores"] for guest in party.guests.values())


def test_nothing_moves_until_the_host_starts(tmp_path):
    party = Party(tmp_path, start=False)
    party.clock.wait(10 * TURN)
    assert party.game.history == []
    assert all(guest["card"] and not guest["decision"] for guest in party.guests.values())


def test_repeated_stale_and_illegal_moves_change_nothing(tmp_path):
    party = Party(tmp_path)
    sleeper = party.guests[party.game.roles.index("villager")]
    sheriff = party.guests[party.game.roles.index("sheriff")]
    with pytest.raises(MafiazooError, match="FI-5"):
        sheriff.move("check", sheriff["me"]["seat"])
    move = draw_move(sheriff["decision"], Random(0))
    sheriff.send(**move)
    for guest, message in ((sheriff, move), (sleeper, move | {"verb": "pass", "args": []})):
        with pytest.raises(MafiazooError, match="already been made"):
            guest.send(**message)
    party.clock.wait(2 * SECRET)
    with pytest.raises(MafiazooError, match="already been made"):
        sheriff.send(**move | {"verb": "pass", "args": []})
    assert [list(played.move.args) for played in moves_of(party, sheriff)] == [move["args"]]


def test_only_the_host_steers_and_only_a_seat_moves(tmp_path):
    party, guest = at_dawn(tmp_path)
    for outsider in (guest, party.spectator):
        for message in ({"type": "pause"}, {"type": "replace", "chair": 1, "agent": "random"}):
            with pytest.raises(MafiazooError, match="only the host"):
                outsider.send(**message)
    for outsider in (party.host, party.spectator):
        with pytest.raises(MafiazooError, match="no seat"):
            outsider.send("move", turn=0, verb="pass")
    with pytest.raises(Refused):
        Guest(party.table, guest.token[:-1])


def test_after_two_lapses_the_stand_in_plays_until_the_person_is_back(tmp_path):
    party, guest = at_dawn(tmp_path, seats=ONE_PERSON, options={"players": 7, "rounds": 20})
    party.clock.wait(TURN)
    assert moves_of(party, guest)[-1][1:] == (PASS, "out of time")
    assert not guest["me"]["away"]
    party.clock.stalled = True
    party.clock.wait(TURN)
    assert guest["me"]["away"]
    assert party.spectator["sitters"][0]["away"]
    guest.send("away", away=False)
    party.clock.stalled = False
    party.clock.wait()
    assert guest["decision"]


def test_a_lapse_at_night_is_not_counted_against_anyone(tmp_path):
    party = Party(tmp_path, options={"mafia_chat": True})
    party.clock.wait(3 * SECRET)
    assert party.game.phase == "day"
    assert not any(sitter["away"] for sitter in party.spectator["sitters"])


def test_with_strict_limits_a_late_person_forfeits(tmp_path):
    party, guest = at_dawn(tmp_path, when_late="forfeit")
    party.clock.wait(TURN)
    assert moves_of(party, guest)[-1].move == FORFEIT


def test_the_stand_in_takes_a_lost_connection_and_hands_back(tmp_path):
    party, guest = at_dawn(tmp_path)
    seat, made = guest["me"]["seat"], len(moves_of(party, guest))
    guest.leave()
    party.clock.wait(GRACE - 1)
    assert len(moves_of(party, guest)) == made
    party.clock.wait(2)
    assert moves_of(party, guest)[made].fault == "away; played by the stand-in"
    back = party.guests[seat] = Guest(party.table, guest.token)
    assert back.lines[: len(guest.lines)] == guest.lines
    party.play(Random(0), lambda game: back["decision"])
    assert back["decision"]["question"].startswith("It is your turn")


def test_a_table_waits_while_paused_or_deserted(tmp_path):
    party, guest = at_dawn(tmp_path, seats=ONE_PERSON)
    party.clock.wait(10)
    party.host.send("pause")
    before = len(party.game.history)
    party.clock.wait(10 * TURN)
    with pytest.raises(MafiazooError, match="not running"):
        guest.move("pass")
    party.host.send("resume")
    left = guest["left"]
    assert TURN - 11 <= left <= TURN - 10
    for client in (guest, party.host, party.spectator):
        client.leave()
    party.clock.wait(10 * TURN)
    assert Guest(party.table, guest.token)["left"] == left
    assert len(party.game.history) == before


def test_a_replaced_seat_loses_its_link_and_the_table_is_told(tmp_path):
    party, guest = at_dawn(tmp_path)
    seat = guest["me"]["seat"]
    party.host.send("replace", chair=seat, agent="random")
    assert guest.closed
    assert seat not in party.game.waiting
    with pytest.raises(Refused):
        Guest(party.table, guest.token)
    party.host.send("replace", chair=seat, agent="human")
    assert Guest(party.table, party.host["host"]["chairs"][seat]["token"])["card"] == guest["card"]
    assert party.spectator["table"]["replaced"] == [seat, seat]
    assert [line["agent"] for line in party.record.extras] == ["random", "human"]
    with pytest.raises(MafiazooError, match="unknown seat"):
        party.host.send("replace", chair=seat, agent="python:os:system")


def test_the_host_seats_and_releases_a_traveller_without_choosing_a_side(tmp_path):
    """CT-10"""
    options = {"players": 8, "travellers": [], "reserved": 1}
    party = Party(tmp_path, "clocktower", ["human"] * 9, options=options, host_seat=0)
    (offer,) = party.host["host"]["moves"]
    assert (offer["verb"], offer["choices"][0], offer["choices"][2]) == ("seat", [8], ["by_lot"])
    with pytest.raises(MafiazooError, match="cannot make that move"):
        party.host.send("intervene", verb="seat", args=[8, "pilgrim", "evil"])
    party.host.send("intervene", verb="seat", args=[8, "pilgrim", "by_lot"])
    party.restart()
    party.play(Random(0), lambda game: game.phase == "day")
    assert party.guests[8]["card"]["roles"] == ["pilgrim"]
    party.host.send("intervene", verb="release", args=[8])
    while party.spectator["period"] != ["day", 2]:
        for guest in party.guests.values():
            if guest["decision"] and guest["decision"]["optional"]:
                guest.move("pass")
        party.clock.wait(SECRET * party.game.topic.secret)
    assert party.spectator["seats"][8]["status"] == "absent"


def test_a_belief_counts_at_the_probe_whether_given_before_it_or_during_it(tmp_path):
    party, _ = at_dawn(tmp_path)
    early, late, silent = (party.guests[seat] for seat in party.game.living[:3])
    chances = dict.fromkeys(range(7), 0.25)
    early.send("believe", chances=chances)
    assert party.record.probes == []
    party.play(Random(0), lambda game: game.topic.ballot)
    assert [guest["me"]["belief_due"] for guest in (early, late, silent)] == [False, True, True]
    with pytest.raises(MafiazooError, match="each other player"):
        late.send("believe", chances={})
    late.send("believe", chances=chances)
    first, second = party.record.probes
    assert (first.seat, second.seat) == tuple(party.game.living[:2])
    assert first.at == second.at
    assert set(first.chances) == set(party.game.living[1:])


def test_a_game_restarted_at_every_step_ends_as_an_unbroken_one(tmp_path):
    seats = ["human"] * 2 + ["heuristic"] * 5
    whole, broken = (Party(tmp_path / name, seats=seats, options={"rounds": 1}) for name in "ab")
    for party in (whole, broken):
        while not party.game.outcome:
            batch = party.game.batch
            party.play(Random(batch), lambda game, batch=batch: game.batch > batch)
            if party is broken:
                lines, clock = party.spectator.lines, party.spectator["clock"]
                party.restart()
                assert (party.spectator.lines, party.spectator["clock"]) == (lines, clock)
    assert broken.record.log == whole.record.log
    assert len(broken.record.probes) == len(whole.record.probes)


def test_a_call_at_which_all_are_idle_is_held_after_a_restart_too(tmp_path):
    """FI-6: with a Mafia member dead, nobody is awake at the night's last call."""
    party = Party(tmp_path, options={"players": 9, "rounds": 0}, seats=["human"] * 9)
    party.play(Random(0), lambda game: game.phase == "day")
    mafia = party.game.roles.index("mafia")
    for seat in party.game.waiting:
        party.guests[seat].move(
            "nominate", *[s for s in dict.fromkeys([mafia, *party.game.living]) if s != seat][:2]
        )
    party.play(Random(0), lambda game: game.topic.id == "verdict")
    for seat in party.game.waiting:
        choices = party.guests[seat]["decision"]["offers"][0]["choices"][0]
        party.guests[seat].move("vote", mafia if mafia in choices else choices[0])
    party.clock.wait(SECRET)
    assert all(decision.idle for decision in party.game.pending.values())
    party.restart()
    party.clock.wait(SECRET - 1)
    assert party.spectator["period"] == ["night", 2]
    party.clock.wait(1)
    assert party.spectator["period"] == ["day", 2]


def test_a_torn_record_resumes_and_a_damaged_one_is_left_alone(tmp_path, caplog):
    party, _ = at_dawn(tmp_path)
    path = party.path
    with path.open("ab") as file:
        file.write(b'{"type":"mo')
    party.restart()
    party.play(Random(0), lambda game: game.period == 2)
    verify(read_record(path))
    damaged = path.read_bytes().replace(b'"word":"night"', b'"word":"nacht"')
    path.write_bytes(damaged)
    with pytest.raises(Refused, match="cannot be resumed"):
        party.restart()
    assert path.read_bytes() == damaged
    assert "left as it is" in caplog.text


def test_a_full_disk_pauses_the_table_and_loses_nothing(tmp_path, monkeypatch):
    def fail(*_):
        raise RecordError("No space left on device")

    party, guest = at_dawn(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(storage, "append", fail)
        guest.move("pass")
        party.clock.wait(TURN)
        assert guest["table"]["paused"]
        assert "cannot write" in party.host["host"]["trouble"]
    party.host.send("resume")
    party.play(Random(0))
    assert verify(read_record(party.path)).history == party.game.history


class Broken(Agent):
    slow = True

    def act(self, view):
        raise RuntimeError("out of order")


def test_a_failing_agent_is_stood_in_for_and_reported_only_by_day(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("support.tables.Broken", Broken, raising=False)
    config = Config(seed=1, agents={"broken": "python:support.tables:Broken"})
    party = Party(tmp_path, seats=["broken"] * 7, config=config)
    caplog.clear()  # of its trial
    party.clock.wait(2 * SECRET - 1)
    assert not caplog.text
    assert not any(chair["troubled"] for chair in party.host["host"]["chairs"])
    party.play(Random(0))
    assert "out of order" in caplog.text
    assert any(chair["troubled"] for chair in party.host["host"]["chairs"])
    assert party.record.faults > 0


def test_a_night_does_not_wait_for_a_model_and_its_late_reply_is_kept(tmp_path):
    with ModelServer() as server:
        config = Config(seed=1, agents={"mock": server.spec()})
        party = Party(tmp_path, seats=["mock"] * 7, config=config, start=False, beliefs=False)
        party.clock.stalled = True
        party.host.send("start")
        party.clock.wait(2 * SECRET)
        assert party.spectator["period"] == ["day", 1]
        assert {played.fault for played in party.record.moves} == {"out of time; played by the stand-in"}
        party.clock.stalled = False
        party.play(Random(0), lambda game: game.topic.ballot)
        assert len(party.record.calls) == server.counts["replies"] - 1 > 0  # one was its trial
        assert party.record.header.seats == ["mock"] * 7
        assert server.url not in str(party.host.heard)
