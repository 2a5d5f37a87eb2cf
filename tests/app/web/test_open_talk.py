"""Open talk at the table: people at once, agents at a human pace, and no secret in who speaks when."""

from functools import partial
from itertools import pairwise
from random import Random

import pytest

from mafiazoo.agents import Agent
from mafiazoo.app.web import dealing, floor
from mafiazoo.app.web.config import Config
from mafiazoo.app.web.page_state import PageState
from mafiazoo.evals.records import read_record, verify
from mafiazoo.rules import BUILT_IN, Game, MafiazooError, Move, load_rules
from support import odd_agents
from support.tables import SECRET, TURN, Guest, Party, draw_move

M, A, S, V = "mafia", "angel", "sheriff", "villager"
TALK, PAUSE = 300, 2
PACE = {"talk": TALK, "turn": TURN, "secret": SECRET, "bot": PAUSE}


class Chatter(Agent):
    """Its words never depend on its role, but its note does. It would take the floor at every chance."""

    def bid(self, view):
        return Move("bid", ("high",))

    def act(self, view):
        verbs = [offer.verb for offer in view.decision.offers]
        if "note" in verbs and not view.turn_in_period:
            return Move("note", ({1: 2}.get(view.seat, 1),), text="psst " * len(view.role))
        if "kill" in verbs:
            return Move("kill", (3,))
        return Move("say", text="I have heard you.") if "say" in verbs else self.fall_back(view, "").move


class SlowChatter(Chatter):
    slow = True


@pytest.fixture
def party_of(tmp_path, monkeypatch):
    """Makes a party at its first open talk."""
    for agent in (Chatter, SlowChatter):
        monkeypatch.setattr(odd_agents, agent.__name__, agent, raising=False)
    agents = {"chatter": "python:support.odd_agents:Chatter", "slow": "python:support.odd_agents:SlowChatter"}

    def make(seats, ruleset="plain", folder="", options=None, **setup):
        options = {"talk": "open"} | ({"first": "day"} if ruleset == "plain" else {}) | (options or {})
        config = Config(seed=1, agents=agents)
        return Party(tmp_path / folder, ruleset, seats, options=options, pace=PACE, config=config, **setup)

    return make


def speeches(guest):
    """When each reached the page, and whose it was."""
    lines = ((time, line) for time, message in guest.heard for line in message.get("lines", ()))
    return [(time, line["actor"]) for time, line in lines if line["kind"] == "speech"]


def ready(guest, ready=True):
    guest.send("ready", batch=guest["clock"]["batch"], ready=ready)


def test_a_person_is_heard_at_once_and_the_talk_ends_when_all_are_ready(party_of):
    party = party_of(["human"] * 7)
    for seat in (4, 2, 4, 4):
        party.guests[seat].move("say", text="Well?")
    assert speeches(party.spectator) == [(0, 4), (0, 2), (0, 4), (0, 4)]
    *others, last = party.guests.values()
    for guest in others:
        ready(guest)
    ready(others[0], False)
    ready(last)
    assert party.spectator["ready"] == [1, 2, 3, 4, 5, 6]
    party.restart()
    ready(party.guests[0])
    assert party.spectator["clock"]["topic"] == "vote"
    assert verify(read_record(party.path)).history == party.game.history


def test_the_clock_ends_the_talk_and_silence_is_no_fault(party_of):
    party = party_of(["human"] * 7)
    party.clock.wait(TALK - 1)
    party.guests[0].move("say", text="Anybody?")
    assert party.spectator["clock"]["talk"]
    party.clock.wait(1)
    assert party.spectator["clock"]["topic"] == "vote"
    assert not party.record.faults


def test_a_message_is_delivered_once_and_never_as_another_speech(party_of):
    party = party_of(["human"] * 7, "finnish")
    party.clock.wait(2 * SECRET)
    guest = party.guests[party.game.living[0]]
    message = draw_move(guest["decision"] | {"offers": guest["decision"]["offers"][:1]}, Random(0), "Once.")
    for _ in range(2):
        guest.send(**message, id=1)
    assert [line["said"] for line in party.spectator.lines if "said" in line] == ["Once."]
    party.clock.wait(TALK)
    party.play(Random(0), lambda game: game.topic.id == "defence")
    accused = party.guests[party.game.waiting[0]]
    with pytest.raises(MafiazooError, match="already been made"):
        accused.move("say", text="Meant for the talk.", call=message["call"])


def test_a_flood_is_refused_across_a_seats_pages_and_the_others_talk_on(party_of):
    party = party_of(["human"] * 7)
    for _ in range(floor.POST_BURST):
        party.guests[0].move("say", text="Spam.")
    second = Guest(party.table, party.guests[0].token)
    with pytest.raises(MafiazooError, match="you are writing too fast; send it again in 2 s"):
        second.move("say", text="Spam.")
    party.guests[1].move("say", text="Calm down.")
    party.clock.wait(2)
    second.move("say", text="Sorry.")
    assert [seat for _, seat in speeches(party.spectator)] == [0] * floor.POST_BURST + [1, 0]


def test_agents_speak_at_a_human_pace_fall_silent_and_answer_when_addressed(party_of):
    party = party_of(["human"] + ["chatter"] * 6)
    party.clock.wait(TALK / 2)
    opening = speeches(party.spectator)
    assert {seat for _, seat in opening} == set(range(1, 7))
    assert len(opening) <= 3 * 6
    assert min(later - earlier for (earlier, _), (later, _) in pairwise(opening)) >= 2 * PAUSE
    assert opening[-1][0] < TALK / 2 - 20
    party.guests[0].move("say", text="Fay, what do you say?")
    party.clock.wait(3 * PAUSE)
    (asked, _), (answered, seat) = speeches(party.spectator)[len(opening) :][:2]
    assert party.game.names[seat] == "Fay"
    assert answered - asked >= PAUSE


def test_nobody_waits_for_a_slow_model_and_its_late_words_are_dropped(party_of):
    party = party_of(["human"] * 6 + ["slow"], start=False, beliefs=False)
    party.clock.wait()
    party.clock.stalled = True
    party.host.send("start")
    party.clock.wait(30)
    party.guests[0].move("say", text="Gus is thinking.")
    for guest in party.guests.values():
        ready(guest)
    party.clock.wait(PAUSE)
    assert party.spectator["clock"]["topic"] == "vote"
    party.clock.stalled = False
    party.clock.wait(TURN / 2)
    assert speeches(party.spectator) == [(30, 0)]


def test_a_hidden_table_does_not_show_who_is_ready(party_of):
    party = party_of(["human"] * 2 + ["chatter"] * 5, hidden=True)
    before = len(party.spectator.heard)
    ready(guest := next(iter(party.guests.values())))
    assert guest["me"]["ready"]
    assert len(party.spectator.heard) == before


def twin_day(party_of, monkeypatch, twin):
    """All that a spectator and a Villager hear of a night and a day, among agents whose roles differ."""
    deal = ([V, M, M, V, S, V, V], [V, S, V, V, V, M, M])[twin]
    monkeypatch.setattr(dealing, "Game", partial(Game, deal=deal))
    party = party_of(["human"] + ["chatter"] * 6, "finnish", str(twin), {"mafia_chat": True})
    for words in ("Bo, are you the Mafia?", "Who is the Sheriff?", "Gus is lying."):
        party.clock.wait(90)
        party.guests[0].move("say", text=words)
    party.clock.wait(60)
    assert len(speeches(party.spectator)) > 10
    return party.spectator.heard, party.guests[0].heard


def test_twin_days_have_the_same_speakers_at_the_same_times(party_of, monkeypatch):
    assert twin_day(party_of, monkeypatch, 0) == twin_day(party_of, monkeypatch, 1)


@pytest.mark.parametrize(
    "leak",
    [
        (floor, "usual_bid", lambda view, seen: Move("bid", ("high" if view.role == S else "low",))),
        (floor.DayTalk, "_reading", lambda self, move: PAUSE + len(move.text) / 10),
    ],
    ids=["the Sheriff is eager", "the length of a note"],
)
def test_the_twin_days_catch_a_planted_leak(party_of, monkeypatch, leak):
    monkeypatch.setattr(*leak)
    assert twin_day(party_of, monkeypatch, 0) != twin_day(party_of, monkeypatch, 1)


def twin_night(party_of, messages):
    party = party_of(["human"] * 9, "werewolf", str(messages), short_nights=True)
    wolves = [party.guests[seat] for seat in party.game.members("wolves")]
    outsider = party.guests[party.game.roles.index("villager")]
    for number in range(3):
        party.clock.wait(2)
        if number < messages:
            wolves[number].move("confer", text="Whom?")
    assert len(speeches(wolves[0])) == messages
    for guest in party.guests.values():
        ready(guest)
    assert party.spectator["clock"]["topic"] == "night"
    return party.spectator.heard, outsider.heard


def test_a_teams_thread_is_heard_at_once_and_leaves_no_trace_outside(party_of, monkeypatch):
    """OT-7"""
    assert twin_night(party_of, 0) == twin_night(party_of, 3)
    monkeypatch.setattr(PageState, "_ready", lambda pages: [pages.game.batch])
    assert twin_night(party_of, 1) != twin_night(party_of, 2)


@pytest.mark.parametrize(
    "ruleset", [name for name in BUILT_IN if name not in ("polish-full", "polish-chile")]
)
def test_every_ruleset_is_played_in_open_talk_into_a_record_that_replays(party_of, ruleset):
    party, rng = party_of(["human"] + ["random"] * (len(load_rules(ruleset).seats) - 1), ruleset), Random(0)
    guest = party.guests[0]
    while not party.game.outcome and party.game.period < 3:
        if decision := guest["decision"]:
            guest.send(**draw_move(decision, rng, "Well."))
        if decision and decision.get("open") and guest["clock"]:
            ready(guest)
        party.clock.wait(0 if decision and not decision.get("open") else 20)
        assert not party.host["host"]["trouble"]
    assert not any(move["verb"] in ("give_floor", "end_talk") for move in party.host["host"]["moves"])
    assert {"give_floor", "end_talk"} <= {move.verb for _, move in verify(read_record(party.path)).history}
