"""What was acknowledged is on disk, and nothing is acknowledged before it is."""

import json
import os
from random import Random

import pytest

from mafiazoo.app.web import dealing
from mafiazoo.app.web.absences import GRACE
from mafiazoo.evals.records import read_record, verify
from mafiazoo.rules import Game, MafiazooError, load_rules
from support.tables import SECRET, Guest, Party, draw_move


def test_no_page_hears_of_a_move_until_it_is_synced_and_play_goes_on_meanwhile(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    party = Party(tmp_path, "plain", options={"rounds": 0})
    party.play(Random(0), lambda game: game.topic.ballot)
    first, second = (party.guests[seat] for seat in party.game.waiting[:2])
    synced.clear()
    party.clock.writes, heard = [], len(party.spectator.heard) + len(first.heard)
    for number, guest in enumerate((first, second)):
        guest.send(**draw_move(guest["decision"], Random(0)), id=number)
    assert len(party.game.waiting) == len(party.game.living) - 2
    assert len(party.spectator.heard) + len(first.heard) == heard

    party.clock.writes.pop()()
    assert first.heard[-1][1] == {"type": "ack", "id": 0}
    assert synced == [party.path.stat().st_ino]
    assert second["decision"]
    party.clock.writes.pop()()
    assert second.heard[-1][1] == {"type": "ack", "id": 1}
    assert read_record(party.path).moves == party.record.moves


LONG = [pytest.param(name, marks=pytest.mark.full) for name in ("clocktower", "notre-dame", "polish-short")]


@pytest.mark.parametrize("ruleset", ["finnish", "godfather", "werewolf", *LONG])
def test_a_move_outlasts_a_restart_at_every_kind_of_decision(tmp_path, ruleset):
    party, rng = Party(tmp_path, ruleset, ["human"] * len(load_rules(ruleset).seats)), Random(0)
    made, topics = [], set()
    while not party.game.outcome and party.game.period < 4:
        seat = next((seat for seat, guest in party.guests.items() if guest["decision"]), None)
        if seat is None:
            party.clock.wait(SECRET)
            continue
        topic, move = party.game.topic.id, draw_move(party.guests[seat]["decision"], rng)
        party.guests[seat].send(**move)
        made.append((seat, move["verb"], tuple(move["args"])))
        if topic not in topics:
            topics.add(topic)
            party.restart()
            decision = party.guests[seat]["decision"]
            assert not decision or decision["turn"] > move["turn"], topic
    record = read_record(party.path)
    verify(record)
    assert sorted(made, key=str) == sorted(((seat, *move[:2]) for seat, move, _ in record.moves), key=str)
    assert len(topics) > 2


def test_a_suspect_answer_and_stepping_away_outlast_a_restart(tmp_path):
    party = Party(tmp_path, options={"rounds": 0})
    party.play(Random(0), lambda game: game.phase == "night" and game.batch)
    seat, other = [seat for seat in range(7) if party.game.roles[seat] == "mafia"]
    party.guests[seat].send("believe", chances=dict.fromkeys(range(7), 0.25))
    party.guests[other].send("away", away=True)
    party.restart()
    assert party.guests[other]["me"]["away"]
    party.play(Random(0), lambda game: game.topic.ballot)
    assert [(probe.seat, set(probe.chances.values())) for probe in party.record.probes] == [(seat, {0.25})]


def test_a_page_in_doubt_may_send_its_move_again_but_not_another(tmp_path):
    party = Party(tmp_path)
    party.play(Random(0), lambda game: game.topic.id == "speech")
    guest = party.guests[party.game.waiting[0]]
    move = {"type": "move", "turn": guest["decision"]["turn"], "verb": "say", "text": "Bo is mafia."}
    for number in (1, 2):
        guest.send(**move, id=number)
        assert guest.heard[-1][1] == {"type": "ack", "id": number}
    with pytest.raises(MafiazooError, match="already been made"):
        guest.send(**move | {"text": "Cy is mafia."}, id=3)
    assert [played.move.text for played in party.record.moves if "mafia" in played.move.text] == [
        "Bo is mafia."
    ]


def test_a_move_that_cannot_be_written_is_not_acknowledged(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError("Input/output error")

    party = Party(tmp_path)
    sheriff = party.guests[party.game.roles.index("sheriff")]
    monkeypatch.setattr(os, "fsync", fail)
    sheriff.send(**draw_move(sheriff["decision"], Random(0)), id=1)
    assert [message["type"] for _, message in sheriff.heard if "id" in message] == ["error"]
    assert sheriff["table"]["paused"]
    assert json.loads(next(tmp_path.glob("tables/*.json")).read_bytes())["call"]["moves"] == {}


def test_a_draft_that_a_killed_server_left_is_no_table(tmp_path, caplog):
    party = Party(tmp_path)
    (tmp_path / "tables" / ".0123456789ab.part.json").write_text('{"id": ')
    party.restart()
    assert len(party.tables.tables) == 1
    assert not caplog.text


def test_a_new_connection_replaces_the_same_pages_stalled_one(tmp_path):
    party = Party(tmp_path)
    token = party.guests[0].token
    party.guests[0].leave()
    pages = [Guest(party.table, token, "phone") for _ in range(6)]
    assert [page.closed for page in pages] == [True] * 5 + [False]
    assert pages[-1]["me"]["devices"] == 1


def test_a_reload_at_the_guess_shows_no_answer_and_keeps_the_countdown(tmp_path):
    party = Party(tmp_path, "mini", ["human"] * 2 + ["random"] * 2, hidden=True)
    party.play(Random(0))
    quick, slow = party.guests.values()
    quick.send("guess", bots=[])
    assert slow["clock"]["running"]
    party.clock.wait(5)
    slow.leave()
    party.clock.wait(GRACE - 1)
    slow = Guest(party.table, slow.token)
    assert (slow["table"]["stage"], slow["sitters"]) == ("guessing", None)
    assert slow["left"] == pytest.approx(slow["clock"]["limit"] - 5 - (GRACE - 1), abs=1)
    party.restart(rejoin=False)
    Guest(party.table, quick.token)
    slow = Guest(party.table, slow.token)
    assert slow["sitters"] is None
    party.clock.wait(slow["left"])
    assert slow["table"]["stage"] == "over"


def test_a_game_of_an_earlier_version_goes_on_by_it_and_the_next_game_is_of_todays(tmp_path, monkeypatch):
    with monkeypatch.context() as release:
        release.setattr(
            dealing, "Game", lambda rules, seed, names: Game(as_released(rules), seed, names=names)
        )
        party = Party(tmp_path, "polish-short", ["human"] + ["random"] * 13, options={"max_days": 1})
    party.restart()
    party.play(Random(0))
    assert verify(read_record(party.path)).rules.ruleset.version == 1
    party.host.send("again")
    assert party.game.rules.ruleset.version == 2


def as_released(rules):
    return rules.ruleset.as_of(1).rules(rules.options.given())
