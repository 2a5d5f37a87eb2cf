"""Models that hang, fail or are gone, and what the host is told of them."""

import json
from random import Random

import pytest

from mafiazoo.agents import Agent
from mafiazoo.app.web.config import Config
from support.model_server import ModelServer
from support.tables import SECRET, TURN, Guest, Party

ONE_MODEL = ["human"] * 6 + ["mock"]


def offering(server, **settings):
    return Config(seed=1, agents={"mock": {"seat": server.spec(), "attempts": 1, **settings}})


def test_a_hung_request_costs_one_decision_and_is_not_sent_again(tmp_path):
    with ModelServer() as server:
        party = Party(
            tmp_path, "plain", ONE_MODEL, config=offering(server), beliefs=False, options={"rounds": 2}
        )
        party.play(Random(0), lambda game: game.phase == "day")
        assert party.game.status[6] == "alive"
        party.clock.stalled = True
        party.play(Random(0), lambda game: party.clock.jobs)
        hung, finish = party.clock.jobs.pop()
        party.clock.stalled = False
        party.clock.wait(TURN)
        assert party.host["host"]["problems"] == {"mock": "it does not answer in time"}
        start = party.clock.time
        party.play(Random(0), lambda game: game.topic.ballot)
        assert party.clock.time == start
        faults = [played.fault for played in party.record.moves if played.seat == 6][-3:]
        assert faults == ["out of time; played by the stand-in", "", ""]
        assert party.host["host"]["problems"] == {}
        requests = server.counts["requests"]
        finish(hung())
        assert server.counts["requests"] == requests


@pytest.mark.parametrize("seconds", [0, TURN / 2])
def test_a_server_that_always_hangs_is_not_waited_for_until_it_is_back(tmp_path, seconds):
    """Once it is back, each reply takes this many seconds."""

    def time_a_decision(reply_after):
        party.play(Random(0), lambda game: game.waiting == (6,))
        start, made = party.clock.time, party.game.turns[6]
        job, done = party.clock.jobs.pop()
        reply = job()
        party.clock.later(reply_after, lambda: done(reply))
        while party.game.turns[6] == made:
            party.clock.wait(0.5)
        fault = [played.fault for played in party.record.moves if played.seat == 6][-1]
        taken = party.clock.time - start
        party.clock.wait(TURN / 2)
        return round(taken, -1), bool(fault)

    with ModelServer() as server:
        party = Party(
            tmp_path, "plain", ONE_MODEL, config=offering(server), beliefs=False, options={"rounds": 5}
        )
        party.clock.stalled = True
        party.play(Random(0), lambda game: game.phase == "day")
        assert [time_a_decision(100 * TURN) for _ in range(3)] == [(60, True), (60, True), (10, True)]
        assert party.host["host"]["problems"] == {"mock": "it does not answer in time"}
        assert time_a_decision(seconds) == ((10, True) if seconds else (0, False))
        assert time_a_decision(TURN / 2) == (30, False)
        assert party.host["host"]["problems"] == {}


def test_a_closed_game_pays_for_no_more_moves(tmp_path):
    with ModelServer() as server:
        party = Party(tmp_path, "plain", ONE_MODEL, config=offering(server), beliefs=False)
        party.clock.stalled = True
        party.play(Random(0), lambda game: game.waiting == (6,))
        requests = server.counts["requests"]
        party.host.send("close")
        party.clock.stalled = False
        party.clock.wait()
        assert server.counts["requests"] == requests


def test_a_person_who_takes_an_agents_seat_makes_the_move_that_it_had_sealed(tmp_path):
    party = Party(tmp_path, seats=["heuristic"] * 7)
    seat = party.game.roles.index("sheriff")
    party.host.send("replace", chair=seat, agent="human")
    guest = Guest(party.table, party.host["host"]["chairs"][seat]["token"])
    assert [offer["verb"] for offer in guest["decision"]["offers"]] == ["check"]
    party.clock.wait(SECRET)
    assert guest["missed"]["count"] == 1


def test_a_request_cannot_hold_one_of_few_places_beyond_its_decision():
    config = Config(agents={"mock": {"seat": "llm:x@http://127.0.0.1:9/v1", "concurrency": 1}})
    assert config.make("mock", limit=TURN).settings.timeout == TURN


@pytest.mark.parametrize(
    ("way", "problem"),
    [
        ("wrong_key", "its key is missing or was refused"),
        ("no_credit", "its account has no credit left"),
        ("unknown_model", "its server has no such model"),
        ("server_error", "its server does not answer"),
        ("prose", "its replies cannot be used"),
    ],
)
def test_the_host_is_told_before_the_game_and_during_it(tmp_path, way, problem):
    with ModelServer(script=[way] * 2) as server:
        party = Party(tmp_path, "plain", ONE_MODEL, config=offering(server), beliefs=False, start=False)
        assert party.host["host"]["trying"] == ["mock"]
        party.clock.wait()
        assert (party.host["host"]["trying"], party.host["host"]["problems"]) == ([], {"mock": problem})
        server.script = []
        party.host.send("try_models")
        assert party.host["host"]["problems"] == {}
        server.script = [way] * 100
        party.host.send("start")
        party.play(Random(0), lambda game: game.topic.ballot)
        assert party.host["host"]["problems"] == {"mock": problem}
        assert "127.0.0.1" not in json.dumps(party.host.heard)
        assert problem not in json.dumps([guest.heard for guest in (party.spectator, *party.guests.values())])


def test_a_trial_that_hangs_is_reported_after_a_turns_time(tmp_path):
    config = Config(agents={"mock": "llm:x@http://127.0.0.1:9/v1"})
    party = Party(tmp_path, seats=ONE_MODEL, config=config, start=False)
    party.clock.stalled = True
    party.clock.wait(TURN)
    assert party.host["host"]["problems"] == {"mock": "it does not answer in time"}


class FailsByDay(Agent):
    slow = True

    def act(self, view):
        if view.phase == "day":
            raise RuntimeError(f"I am the {view.role}")
        return view.legal_moves[0]


@pytest.mark.parametrize("host_seat", [None, 0])
def test_in_a_hidden_game_a_host_who_plays_is_told_only_once_the_day_is_over(
    tmp_path, monkeypatch, host_seat
):
    monkeypatch.setattr("support.tables.FailsByDay", FailsByDay, raising=False)
    config = Config(seed=1, agents={"odd": "python:support.tables:FailsByDay"})
    seats = ["human"] * 2 + ["odd"] * 7
    options = {"players": 9, "rounds": 1}
    party = Party(tmp_path, "plain", seats, config=config, options=options, hidden=True, host_seat=host_seat)
    party.play(Random(0), lambda game: game.topic.ballot)
    assert bool(party.host["host"]["problems"]) == (host_seat is None)
    party.play(Random(0), lambda game: game.period == 2)
    assert list(party.host["host"]["problems"]) == ["odd"]
    assert not any(chair["troubled"] for chair in party.host["host"]["chairs"])
    assert "I am the" not in json.dumps(party.host.heard)


def test_after_a_restart_without_its_offer_the_host_gives_the_seat_away(tmp_path):
    party = Party(tmp_path, seats=ONE_MODEL, config=Config(seed=1, agents={"mock": "heuristic"}))
    party.play(Random(0), lambda game: game.phase == "day")
    party.config = Config()
    party.restart()
    assert party.host["table"]["paused"]
    assert party.host["host"]["problems"] == {"mock": "the server no longer offers it"}
    party.host.send("replace", chair=6, agent="random")
    party.host.send("resume")
    assert party.host["host"]["problems"] == {}
    party.play(Random(0))
    assert party.record.faults == 0


def test_a_game_keeps_the_prompts_with_which_it_began(tmp_path):
    config = Config(seed=1, agents={"mock": "llm:x@http://127.0.0.1:9/v1"})
    header = Party(tmp_path, seats=ONE_MODEL, config=config, start=False).record.header
    first_release = header.model_copy(update={"track": "text", "meta": {"source": "web"}})
    new, old = (config.make("mock", header=one).settings for one in (header, first_release))
    assert [(new.prompts, new.words_only), (old.prompts, old.words_only)] == [(2, True), (1, False)]


def test_a_model_that_is_addressed_all_day_in_open_talk_is_paid_for_eight_times(tmp_path):
    with ModelServer() as server:
        options = {"talk": "open", "first": "day"}
        party = Party(tmp_path, "plain", ONE_MODEL, config=offering(server), beliefs=False, options=options)
        while party.spectator["clock"]["talk"]:
            party.guests[0].move("say", text="Gus, who is the Mafia?")
            party.clock.wait(20)
    assert [call.topic for _, call in party.record.calls] == ["speech"] * 8 + ["vote"]
    assert not party.record.faults
