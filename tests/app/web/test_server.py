"""The real server on loopback: its key, origins, limits, and what a request may name."""

import json
import re
import socket
import threading
from contextlib import contextmanager
from random import Random
from types import SimpleNamespace

import ifaddr
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from mafiazoo.app.web import guards, launch
from mafiazoo.app.web.config import Config
from mafiazoo.app.web.guards import BURST, MAX_MESSAGE
from mafiazoo.rules import BUILT_IN
from support.cli import run
from support.model_server import ModelServer
from support.serving import Served
from support.tables import Party, draw_move

MINI = {"ruleset": "mini", "seats": [{}] + [{"agent": "random"}] * 3, "host_seat": 0}
QUICK = {"secret": 0.01, "bot": 0}


@contextmanager
def joined(served, table, token=""):
    with served.socket(table) as connection:
        connection.send(json.dumps({"token": token}))
        yield connection


def until(connection, wanted):
    state = {}
    while not wanted(state):
        state |= json.loads(connection.recv(60))
    return state


def test_the_lobby_needs_the_key_and_shows_no_spec(served):
    for key in ("", "Bearer wrong", f"Bearer {served.key[:-1]}"):
        assert served.request("/api/lobby", authorization=key)[0] == 401
        assert served.request("/api/tables", MINI, authorization=key)[0] == 401
    text = served.request("/api/lobby")[1]
    lobby = json.loads(text)
    assert tuple(ruleset["id"] for ruleset in lobby["rulesets"]) == BUILT_IN
    assert {"name": "mock", "kind": "model"} in lobby["agents"]
    assert "hidden-model" not in text
    players = next(option for option in lobby["rulesets"][0]["options"] if option["key"] == "players")
    assert (players["min"], players["default"], players["max"]) == (5, 7, 20)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"ruleset": "this:s"}, "unknown ruleset"),
        ({"options": {"cast": "mafia,this:s,villager,villager"}}, "no import paths"),
        ({"options": {"cast": ["mafia", "this:s"]}}, "no import paths"),
        ({"options": {"Cast": {"this:s": 1}}}, "no import paths"),
        ({"seats": [{}] + [{"agent": "python:this:s"}] * 3}, "unknown seat"),
        ({"seats": [{}] + [{"agent": "llm:x@http://127.0.0.1:9/v1"}] * 3}, "unknown seat"),
        ({"seats": [{}] + [{"agent": "policy:x.npz"}] * 3}, "unknown seat"),
        (
            {"seats": [{}] + [{"agent": "policy"}] * 3, "ruleset": "plain", "options": {"players": 4}},
            "policy was",
        ),
        ({"seed": 1}, "'seed' is not a known field"),
        ({"options": {"seed": 1}}, "unknown option"),
        ({"options": {"deal": ["mafia"]}}, "unknown option"),
        ({"seats": [{}] * 5}, "5 seats are listed"),
        ({"seats": [{"name": "Kim"}, {"name": "kim"}, {}, {}]}, "two players are called"),
        ({"host_seat": 1}, "the host's seat"),
        ({"pace": {"secret": 0}}, "the time for a secret call must be more than 0"),
        ({"pace": {"bot": 61}}, "a bot's pause must be at most 60"),
        ({"pace": {"turn": "soon"}}, "the time for a turn is wrong: it should be a valid number"),
        ({"hidden": True, "seats": [{"name": "Kim"}, {"name": "kim"}, {}, {}]}, "two players are called"),
    ],
)
def test_a_bad_request_is_refused_with_its_reason(served, change, reason):
    before = set(served.folder.rglob("*.jsonl"))
    status, text = served.request("/api/tables", MINI | change)
    assert status == 400
    assert reason in text
    assert set(served.folder.rglob("*.jsonl")) == before


def test_a_name_that_is_another_seats_default_is_free_to_take(served):
    table, _ = served.create(**MINI | {"seats": [{"name": "Bo"}, {}, {}, {}]})
    with joined(served, table) as spectator:
        names = until(spectator, bool)["game"]["names"]
    assert (names[0], names[2:], len(set(names))) == ("Bo", ["Cy", "Di"], 4)


def test_other_sites_and_other_names_are_refused(served):
    table, _ = served.create(**MINI)
    for origin in ("http://other.example", "null", f"http://127.0.0.1:{served.port + 1}"):
        assert served.request("/api/tables", MINI, origin=origin)[0] == 403
        with pytest.raises(InvalidStatus, match="403"):
            served.socket(table, origin=origin).close()
    assert served.request("/", host=f"other.example:{served.port}")[0] == 403
    assert served.request("/", host=f"localhost:{served.port}")[0] == 200
    assert served.request("/api/tables", MINI, origin=served.url)[0] == 200


def test_unknown_tables_and_tokens_are_told_so(served):
    table, _ = served.create(**MINI)
    for place, token, reason in (("0" * 12, "", "no such table"), (table, "x", "does not open a seat")):
        with joined(served, place, token) as connection:
            assert reason in until(connection, bool)["reason"]


def test_nonsense_is_answered_and_the_connection_lives(served):
    with joined(served, *served.create(**MINI)) as host:
        until(host, bool)
        for text in (
            "{",
            "[" * 5000,
            '{"type": "dance"}',
            '{"type": "move", "turn": true, "verb": "x"}',
            b"\xff",
        ):
            host.send(text)
            assert until(host, bool)["type"] == "error"
        host.send(json.dumps({"type": "code", "link": served.url}))
        assert until(host, bool)["image"].startswith("data:image/svg+xml")


def test_size_and_rate_are_limited(served):
    table, token = served.create(**MINI)
    assert served.request("/api/tables", b" " * (MAX_MESSAGE + 1))[0] == 413
    with joined(served, table, token) as host:
        host.send(" " * (MAX_MESSAGE + 1))
        assert "limited to" in until(host, lambda state: "reason" in state)["reason"]
    with joined(served, table, token) as host, pytest.raises(ConnectionClosed):
        for _ in range(100 * BURST):
            host.send("{}")
            host.recv(60)


@pytest.mark.parametrize("flooders", [1, 7])
def test_links_that_keep_the_server_busy_get_one_share_and_a_quiet_one_never_waits(monkeypatch, flooders):
    clock = SimpleNamespace(now=0.0, cpu=0.0)
    clock.monotonic, clock.thread_time = lambda: clock.now, lambda: clock.cpu
    monkeypatch.setattr(guards, "time", clock)
    links = []
    links += [guards.WorkLimit(links) for _ in range(flooders + 1)]
    quiet, *busy = links
    while clock.now < 300:
        link = min(busy, key=lambda link: link.wait)
        clock.now += link.wait
        with link.counting():
            clock.cpu, clock.now = clock.cpu + 0.01, clock.now + 0.01
    assert 0.8 < clock.cpu / (300 * guards.WORK_SHARE) < 1.2
    with quiet.counting():
        clock.cpu += 10  # the game's own work, such as a bot's first move
    assert quiet.wait == 0


def test_the_record_and_the_replay_open_only_at_the_end(served, tmp_path):
    party = Party(tmp_path, **MINI, pace=QUICK, start=False)
    served.take_over(party)
    table, token = party.table.saved.id, party.host.token
    assert [served.request(f"/t/{table}/{page}")[0] for page in ("record", "replay")] == [403, 403]
    with joined(served, table, token) as host:
        host.send('{"type": "start"}')
        while decision := until(host, lambda state: state.get("decision") or state.get("ending")).get(
            "decision"
        ):
            host.send(json.dumps(draw_move(decision, Random(0))))
    record = served.request(f"/t/{table}/record")[1]
    assert '"type":"outcome"' in record
    assert token not in record
    assert served.request(f"/t/{table}/replay")[1].lower().startswith("<!doctype html>")


def test_a_closed_game_and_an_earlier_one_open_too_and_a_replay_holds_no_reasoning(served, tmp_path):
    with ModelServer() as model:
        config = Config(seed=1, agents={"mock": model.spec()})
        party = Party(tmp_path, "mini", ["human"] + ["mock"] * 3, config=config)
        party.play_until_asked(0, "vote")
    party.host.send("close")
    table = served.take_over(party)
    assert "thought-" in served.request(f"{table}/record")[1]
    status, replay = served.request(f"{table}/replay")
    assert (status, re.search("is (a|the) Mafia", replay) is not None) == (200, True)
    assert not any("thought-" in text for text in (replay, json.dumps(party.spectator.heard)))
    with joined(served, party.table.saved.id, party.host.token) as host:
        host.send('{"type": "again", "id": 1}')
        until(host, lambda state: state.get("id"))
    asked = ("record", "replay?game=2", "record?game=1", "replay?game=1", "record?game=0", "record?game=3")
    assert [served.request(f"{table}/{page}")[0] for page in asked] == [403, 403, 200, 200, 404, 404]


def test_bad_arguments_exit_with_one_message(served, tmp_path):
    config = tmp_path / "table.yaml"
    config.write_text("agents:\n  odd: {seat: heuristic, colour: red}\n", encoding="utf-8")
    for arguments, reason in (
        (["--port", served.port], "cannot listen on 127.0.0.1"),
        (["--out", served.folder], "another server is using"),
        (["--offer", "llm:x"], "NAME=SPEC"),
        (["--offer", "x=herustic"], "did you mean 'heuristic'"),
        (["--offer", "x=human"], "people need no offer"),
        (["--url", "mafia.example"], "--url takes"),
        (["--config", config], "colour"),
    ):
        result = run("serve", "--port", 0, "--out", tmp_path, *arguments)
        assert (result.code, reason in result.err) == (2, True), result.err


def test_links_name_the_machine_when_it_listens_everywhere(monkeypatch):
    monkeypatch.setattr(socket, "gethostbyname_ex", lambda name: (name, [], ["127.0.1.1", "192.0.2.7"]))
    assert launch.guest_url("0.0.0.0", 80) == "http://192.0.2.7:80"
    assert launch.guest_url("::1", 80) == "http://[::1]:80"


def test_on_debian_links_name_a_real_interface(monkeypatch):
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.1.1", "wlan0": "192.168.1.20"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(socket, "gethostbyname_ex", lambda name: (name, [], ["127.0.1.1"]))
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert launch.guest_url("0.0.0.0", 80) == "http://192.168.1.20:80"


@pytest.mark.full
def test_a_model_that_never_answers_stalls_no_other_table(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        asked = []
        listening = threading.Thread(target=lambda: asked.append(silent.accept()[0]), daemon=True)
        listening.start()
        with Served(
            tmp_path, "--offer", f"mute=llm:x@http://127.0.0.1:{silent.getsockname()[1]}/v1"
        ) as server:
            stalled = {
                "ruleset": "plain",
                "seats": [{"agent": "mute"}] * 7,
                "pace": {"secret": 3600, "turn": 3600},
            }
            with joined(server, *server.create(**stalled)) as host:
                host.send('{"type": "start"}')
                listening.join(60)
                bots = {"ruleset": "plain", "seats": [{"agent": "random"}] * 7, "pace": QUICK}
                with joined(server, *server.create(**bots)) as other:
                    other.send('{"type": "start"}')
                    assert until(other, lambda state: state.get("ending"))["ending"]["winners"]
        asked.pop().close()
