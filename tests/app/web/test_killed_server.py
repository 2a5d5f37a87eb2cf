"""The real server is killed right after it has acknowledged each kind of decision."""

import json
import time
from contextlib import ExitStack
from random import Random

import pytest

from mafiazoo.evals.records import read_record, verify
from support.serving import Served
from support.tables import Party, draw_move


class Page:
    def __init__(self, socket, token):
        self.socket, self.state = socket, {}
        socket.send(json.dumps({"token": token}))

    def ask(self, message, answer="ack"):
        self.socket.send(json.dumps(message | {"id": 1}))
        while (news := json.loads(self.socket.recv(60)))["type"] != answer:
            assert "reason" not in news
            self.state |= news


def next_message(state, rng):
    """The kind of what this page has to do now, and a message that does it."""
    me, clock = state["me"], state["clock"]
    if state["ending"]:
        return state["ending"]["guess"] is None and ("guess", {"type": "guess", "bots": [0, 1]})
    if me["belief_due"]:
        return "belief", {"type": "believe", "chances": dict.fromkeys(range(5), 0.5)}
    if state["decision"]:
        return clock["topic"], draw_move(state["decision"], rng, "Words.")
    if me["in_call"] and not (me["answered"] or me["ready"]):
        return "ready", {"type": "ready", "batch": clock["batch"]}
    return None


@pytest.mark.full
def test_nothing_acknowledged_is_lost_or_asked_again(tmp_path):
    pace, options = {"turn": 3600, "secret": 3600, "bot": 0}, {"players": 5, "rounds": 1}
    party = Party(tmp_path, seats=["human"] * 5, options=options, pace=pace, hidden=True, short_nights=True)
    rng, killed_at, sent = Random(0), set(), []

    def play_to_a_new_kind(pages):
        while True:
            time.sleep(0.2)  # within the limit on messages
            for page in pages.values():
                page.ask({"type": "ping"}, "pong")
            if not all(page.state for page in pages.values()):
                continue
            if pages[0].state["table"]["stage"] == "over":
                return False
            for seat, page in pages.items():
                if due := next_message(page.state, rng):
                    page.ask(due[1])
                    sent.append((seat, due[1]))
                    if due[0] not in killed_at:
                        killed_at.add(due[0])
                        return True
                    break

    going = True
    while going:
        with ExitStack() as sockets, Served(tmp_path) as server:
            connections = {
                seat: sockets.enter_context(server.socket(party.table.saved.id)) for seat in party.guests
            }
            going = play_to_a_new_kind(
                {s: Page(connections[s], guest.token) for s, guest in party.guests.items()}
            )

    assert killed_at == {
        "night",
        "ready",
        "notes",
        "speech",
        "belief",
        "nomination",
        "defence",
        "verdict",
        "guess",
    }
    record = read_record(party.path)
    assert verify(record).outcome
    kept = {
        "move": [(seat, move.verb, list(move.args)) for seat, move, _ in record.moves],
        "believe": [(probe.seat, None, None) for probe in record.probes],
        "guess": [(line["seat"], None, None) for line in record.extras],
    }
    for kind, found in kept.items():
        wanted = [(seat, it.get("verb"), it.get("args")) for seat, it in sent if it["type"] == kind]
        assert sorted(found, key=str) == sorted(wanted, key=str)
    ready = [(seat, message["batch"]) for seat, message in sent if message["type"] == "ready"]
    assert len(ready) == len(set(ready))
