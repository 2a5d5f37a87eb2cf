"""Undo, the timer, links, files and routes."""

import gc
import json
from random import Random

import pytest

from mafiazoo.app.web.clients import Refused
from mafiazoo.app.web.room.registry import RoomRegistry
from mafiazoo.evals.records import verify
from mafiazoo.rules import IllegalMove
from support.cli import run
from support.rooms import ANN, FINNISH, GUS, Evening, Page, draw_answer


def seen(evening):
    host = evening.host["host"] | {"revision": 0}
    return host, evening.screen.state | {"type": "", "spent": 0}, evening.path.read_text("utf-8")


@pytest.mark.parametrize(("ruleset", "deal"), [("finnish", "cards"), ("werewolf", "phones")])
def test_any_tap_can_be_undone_and_a_restart_loses_none(tmp_path, ruleset, deal):
    evening, rng = Evening(tmp_path, ruleset, deal=deal, options={"max_days": 1}), Random(3)
    while evening.step:
        before = seen(evening)
        evening.enter(**draw_answer(evening.step, rng))
        evening.control("undo")
        assert seen(evening) == before
        after = seen(evening.enter(**draw_answer(evening.step, rng)))
        evening.restart()
        assert seen(evening) == after
    assert verify(evening.record).outcome


def test_a_tap_that_is_sent_twice_counts_once_and_a_stale_one_is_refused(tmp_path):
    evening = Evening(tmp_path, "finnish", FINNISH).until("call Mafia")
    revision = evening.host["host"]["revision"]

    def send(victim, number):
        entry = {"step": "call Mafia", "answer": {"seat": ANN, "verb": "kill", "args": [victim]}}
        evening.host.send("move", revision=revision, entry=entry, id=number)

    send(GUS, 1)
    evening.restart()
    send(GUS, 2)
    assert evening.host.heard[-1][1] == {"type": "ack", "id": 2} and evening.step["key"] == "sleep Mafia"
    with pytest.raises(IllegalMove, match="moved on"):
        send(GUS - 1, 3)


def test_no_page_hears_of_a_tap_before_it_is_on_disk(tmp_path):
    evening = Evening(tmp_path)
    evening.clock.writes = writes = []
    evening.go()
    assert evening.step["key"] == "links"
    while writes:
        writes.pop()()
    assert evening.step["key"] == "explain"


def test_a_room_stays_one_room_while_others_open_and_leaves_memory_once_unused(tmp_path):
    """After a restart all pages come back at once, and each waits between finding its room and joining it."""
    evenings = [Evening(tmp_path) for _ in range(2)]
    first, second = (evening.room.saved.id for evening in evenings)
    rooms = RoomRegistry(tmp_path, evenings[0].config, evenings[0].clock)
    found = rooms.find(first)
    rooms.find(second)
    assert rooms.find(first) is found
    del found
    rooms.find(second)
    gc.collect()
    assert list(rooms.rooms) == [second]


def test_a_full_disk_is_reported_and_play_is_saved_once_it_can_be(tmp_path):
    evening = Evening(tmp_path)
    (tmp_path / "rooms").rename(tmp_path / "aside")
    (tmp_path / "rooms").touch()
    assert "cannot write" in evening.go().host["trouble"]
    evening.go()
    (tmp_path / "rooms").unlink()
    (tmp_path / "aside").rename(tmp_path / "rooms")
    evening.host.send("ping")
    assert evening.host["trouble"] == ""
    evening.restart()
    assert evening.step["key"] == "nightfall"


def test_the_timer_runs_through_a_restart_and_comes_back_with_an_undo(tmp_path):
    evening = Evening(tmp_path, times={"discussion": 120})
    with pytest.raises(IllegalMove, match="not timed"):
        evening.control("start")
    assert "2 minutes" in evening.play(Random(0), lambda step: step["key"] == "discussion").text()
    evening.control("start")
    evening.clock.wait(50)
    evening.restart()
    assert evening.screen["spent"] == 50
    evening.control("pause")
    evening.clock.wait(500)
    evening.control("longer")
    assert evening.go().screen["clock"] is None
    evening.control("undo")
    assert evening.screen["clock"] == {"limit": 150, "used": 50, "since": None}


def test_only_the_host_acts_and_a_new_link_ends_the_old(tmp_path):
    evening = Evening(tmp_path)
    phone = evening.phone(2)
    assert [link["joined"] for link in evening.host["host"]["links"]] == [seat == 2 for seat in range(7)]
    for page in (phone, evening.screen):
        with pytest.raises(IllegalMove, match="only the host"):
            page.send("undo", revision=1)
    evening.host.send("new_link", chair=2)
    assert phone.closed and evening.phone(2)["card"] == phone["card"]
    with pytest.raises(Refused):
        Page(evening.room, phone.token)
    assert evening.host.token not in "".join(path.read_text("utf-8") for path in tmp_path.glob("*/*"))


def test_playing_again_keeps_the_links_and_the_score_and_the_report_names_each_person(tmp_path):
    evening = Evening(tmp_path)
    phone = evening.phone(0)
    first = evening.play(Random(0)).record
    evening.host.send("again")
    assert (
        phone["table"]["number"] == 2 and phone["ending"] is None and evening.game.seed != first.header.seed
    )
    evening.go().enter("close")
    assert evening.screen["ending"]["closed"] and evening.screen["ending"]["roles"] == evening.game.roles
    wins = {row["name"]: (row["wins"], row["games"]) for row in evening.screen["standings"]}
    assert wins == {
        name: (int(seat in first.outcome.seats), 1) for seat, name in enumerate(first.header.names)
    }
    assert run("report", tmp_path).code == 0
    assert "human:Gus" in (tmp_path / "report.html").read_text("utf-8")


def test_a_room_that_no_longer_fits_its_script_is_left_as_it_is(tmp_path):
    evening = Evening(tmp_path).go()
    (path,) = (tmp_path / "rooms").glob("*.json")
    path.write_text(damaged := path.read_text("utf-8").replace('"links"', '"other"'), "utf-8")
    with pytest.raises(Refused, match="cannot be resumed"):
        evening.restart()
    assert path.read_text("utf-8") == damaged


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"ruleset": "plain"}, "cannot be played in a room"),
        ({"ruleset": "os:system"}, "unknown ruleset"),
        ({"names": ["Ann"] * 7}, "two players are called"),
        ({"names": ["Ann"]}, "1 names are listed for 7 seats"),
        ({"options": {"talk": "open"}}, "choose a free discussion"),
        ({"options": {"mafia": 4}}, "impossible"),
        ({"times": {"defense": 20}}, "defence"),
        ({"times": {"defence": 0}}, "at least 5"),
        ({"seed": 1}, "not a known field"),
    ],
)
def test_a_bad_request_names_its_fault(served, change, reason):
    status, text = served.request("/api/rooms", {"ruleset": "finnish", "names": [""] * 7} | change)
    assert status == 400 and reason in text


def test_the_routes_need_the_key_and_keep_the_record_until_the_end(served):
    setup = {"ruleset": "finnish", "names": [""] * 7, "deal": "phones"}
    assert served.request("/api/rooms", setup, authorization="Bearer wrong")[0] == 401
    assert served.request("/api/rooms", authorization="")[0] == 401
    listed = [entry["id"] for entry in json.loads(served.request("/api/rooms")[1])["rulesets"]]
    assert listed == ["finnish", "godfather", "clocktower", "werewolf"]
    room = json.loads(served.request("/api/rooms", setup)[1])["id"]
    assert [served.request(f"/r/{room}/{part}")[0] for part in ("record", "replay")] == [403, 403]
    assert served.request("/r/000000000000/record")[0] == 404
