"""A game over days, in Warsaw, whose clocks went forward in the night to 29 March 2026."""

from copy import deepcopy
from functools import partial
from random import Random

import pytest

from mafiazoo.app.web import ahead, dealing
from mafiazoo.app.web.page_state import PageState
from mafiazoo.app.web.timing import WallClock
from mafiazoo.evals.records import read_record, verify
from mafiazoo.evals.records.people import LATE, STAND_IN, holder
from mafiazoo.rules import FORFEIT, Game, MafiazooError, Move, load_rules
from support.tables import Clockwork, Guest, Party, draw_move, utc

HOUR = 3600
BEGUN, DUSK, DAWN = map(utc, ("2026-03-28 09:00", "2026-03-28 20:00", "2026-03-29 07:00"))
CHARACTERS = (
    "phoebus",
    "esmeralda",
    "frollo",
    "clopin",
    "jehan",
    "fleur_de_lys",
    "louis",
    "gringoire",
    "cousin",
)
STATUSES = "citizen", "mafia", "mafia", "doctor", "jailer", "citizen", "citizen", "citizen", "citizen"


def over_days(folder, ruleset, seats=None, **setup):
    seats = seats or ["human"] * len(load_rules(ruleset, **setup.get("options", {})).seats)
    return Party(folder, ruleset, seats, timetable={"zone": "Europe/Warsaw"}, begun=BEGUN, **setup)


def wait_until(party, moment):
    party.clock.wait(moment - party.clock.wall())


@pytest.fixture
def paris(tmp_path, monkeypatch):
    """Makes a game of notre-dame in which a missed vote is only warned. Seat 0 is Phoebus."""

    def make(folder="", statuses=STATUSES, **setup):
        deal = [f"{character}+{status}" for character, status in zip(CHARACTERS, statuses, strict=True)]
        monkeypatch.setattr(dealing, "Game", partial(Game, deal=deal))
        return over_days(
            tmp_path / folder, "notre-dame", options={"players": 9, "missed_vote": "warn"}, **setup
        )

    return make


def remarks(guest):
    return [line["remark"] for line in guest.lines if "remark" in line]


def test_the_clock_runs_with_nobody_connected_and_no_stand_in_moves(paris):
    party = paris()
    assert party.spectator["deadline"]["ends"] == DUSK
    for guest in (party.host, party.spectator, *party.guests.values()):
        guest.leave()
    wait_until(party, DUSK - 1)
    assert party.game.phase == "day"
    wait_until(party, DAWN - 1)
    assert party.game.phase == "night"
    wait_until(party, DAWN)
    assert (party.game.phase, party.game.number) == ("day", 2)
    assert not any(STAND_IN in played.fault for played in party.record.moves)
    guest = Guest(party.table, party.guests[5].token)
    assert guest["deadline"]["ends"] == utc("2026-03-29 19:00")
    assert guest["missed"]["moves"][0]["verb"] == "forfeit"
    with pytest.raises(MafiazooError, match="cannot be done"):
        guest.send("away", away=True)


def test_a_night_move_can_be_changed_and_a_deadline_that_passes_in_an_outage_loses_none(paris):
    party = paris()
    wait_until(party, DUSK + HOUR)
    gunman, jailer, doctor = (party.guests[seat] for seat in (1, 4, 3))
    for victim in (5, 6):
        gunman.send_ahead("night 1", "shoot", victim, 1)
    gunman.move("confer", text="I have sent it.")
    assert party.guests[2].lines[-1]["said"] == "I have sent it."
    jailer.send_ahead("night 1", "check", 7)
    doctor.send_ahead("night 1", "heal", 5)
    party.restart(down=HOUR)
    assert party.guests[1].due("night 1")["sent"]["args"] == [6, 1]
    in_doubt = {"turn": 0, "call": gunman.due("night 1")["call"], "slot": "night 1", "verb": "shoot", "id": 1}

    party.restart(down=12 * HOUR, rejoin=False)
    assert (party.game.phase, party.game.number, party.game.status.index("dead")) == ("day", 2, 6)
    party.restart()
    assert party.spectator["deadline"]["ends"] == utc("2026-03-29 19:00")
    assert {(4, Move("check", (7,)), ""), (3, Move("heal", (5,)), "")} <= set(party.record.moves)
    party.guests[1].send("move", **in_doubt, args=[6, 1])
    assert party.guests[1].heard[-1][1] == {"type": "ack", "id": 1}
    with pytest.raises(MafiazooError, match="the deadline for that move has passed"):
        party.guests[1].send("move", **in_doubt, args=[5, 1])
    assert verify(read_record(party.path)).history == party.game.history


def test_a_kill_between_the_record_and_the_state_plays_no_move_twice(paris):
    party = paris()
    party.guests[0].send_ahead("vote 1", "vote", 1)
    (path,) = party.folder.glob("tables/*.json")
    state = path.read_bytes()
    wait_until(party, DUSK)
    path.write_bytes(state)
    party.restart()
    assert (party.game.phase, party.spectator["deadline"]["ends"]) == ("night", DAWN)
    assert party.game.history.count((0, Move("vote", (1,)))) == 1
    assert not remarks(party.guests[0])


def test_a_vote_is_final_in_notre_dame_and_can_be_changed_in_werewolf(paris, tmp_path, monkeypatch):
    """ND-2, WW-10"""
    voter = paris().guests[0]
    voter.send_ahead("vote 1", "vote", 1)
    with pytest.raises(MafiazooError, match="your vote is final"):
        voter.send_ahead("vote 1", "vote", 2)

    monkeypatch.setattr(dealing, "Game", Game)
    party = over_days(tmp_path / "wolves", "werewolf")
    while party.spectator["clock"]["topic"] != "bidding":
        wait_until(party, party.spectator["deadline"]["ends"])
    seat, first, second = party.game.living[:3]
    for target in (first, second):
        party.guests[seat].send_ahead("vote 1", "vote", target)
    wait_until(party, party.spectator["deadline"]["ends"])
    assert (party.game.topic.id, party.game.waiting) == ("last_words", (second,))
    party.guests[second].move("say", text="Farewell.")
    assert party.spectator.lines[-2]["said"] == "Farewell."


@pytest.mark.parametrize(("slot", "dead"), [("dying_shot 1", [0, 2]), ("jailed_shot 1", [5])])
def test_a_last_shot_is_sent_in_advance_in_case_it_is_wanted(paris, slot, dead):
    """ND-18, ND-19"""
    party = paris()
    if slot == "jailed_shot 1":
        party.guests[5].send_ahead("vote 1", "vote", 0)
    wait_until(party, DUSK)
    party.guests[1].send_ahead("night 1", *(["shoot", 0, 1] if slot == "dying_shot 1" else ["pass"]))
    for seat, verb in ((3, "heal"), (4, "check")):
        party.guests[seat].send_ahead("night 1", verb, 8)
    party.guests[0].send_ahead(slot, "last_shot", dead[-1])
    wait_until(party, DAWN)
    assert [seat for seat, status in enumerate(party.game.status) if status == "dead"] == dead


def test_a_polish_vote_counts_half_in_the_real_last_half_hour(tmp_path):
    """PL-3, PL-4, PL-5"""
    party = over_days(tmp_path, "polish-full", ["human"] * 27, start=False)
    for seat, guest in party.guests.items():
        if seat > 4:
            guest.leave()
    party.host.send("start")
    assert party.spectator["deadline"]["late_from"] == DUSK - HOUR / 2
    for seat, moment in enumerate([DUSK - HOUR / 2 - 1, DUSK - HOUR / 2, DUSK - 1]):
        wait_until(party, moment)
        party.guests[seat].move("vote", 9)
        assert party.spectator["seats"][9]["votes"] == seat + 1
        assert party.spectator["deadline"]["late"] == (seat > 0)
        with pytest.raises(MafiazooError, match="not offered"):
            party.guests[seat].move("vote", 8)
    party.guests[3].move("say", text="There is still time to talk.")
    party.guests[3].send_ahead("stories 1", "story", text="It was a dark night.")
    wait_until(party, DUSK)
    assert [party.game.marks["vote_cast", seat] for seat in range(3)] == [(9, 1), (9, 0.5), (9, 0.5)]
    assert [move["verb"] for move in party.guests[3]["missed"]["moves"]] == ["pass"], "the vote, and no order"
    assert any(line.get("said") == "It was a dark night." for line in party.spectator.lines)
    assert (party.spectator["clock"]["topic"], party.spectator["deadline"]["ends"]) == ("count", DUSK + HOUR)


def test_a_polish_player_cannot_talk_their_vote_away(tmp_path):
    """PL-3, OT-5"""
    party = over_days(tmp_path, "polish-short", options={"talk": "open", "speeches": 2}, start=False)
    talker, voter, *others = party.guests.values()
    for guest in others:
        guest.leave()
    party.host.send("start")
    talker.move("say", text="Listen.")
    with pytest.raises(MafiazooError, match="kept for your vote"):
        talker.move("say", text="And another thing.")
    talker.move("vote", 5)
    voter.move("vote", 5)
    voter.move("say", text="I have voted.")
    assert party.spectator["seats"][5]["votes"] == 2
    assert party.spectator.lines[-1]["said"] == "I have voted."


def test_a_move_that_has_become_impossible_is_reported_to_its_maker_alone(tmp_path):
    """ND-3: the target misses the vote, and is removed before the day's abilities are used."""
    party = over_days(tmp_path, "notre-dame", host_sees_all=True)
    user = next(guest for guest in party.guests.values() if len(guest["ahead"]) > 1)
    move = draw_move(user.due("day_ability 1"), Random(0))
    user.send(**move)
    for seat, guest in party.guests.items():
        if seat != move["args"][0]:
            guest.send_ahead("vote 1", "vote", move["args"][0])
    wait_until(party, DUSK)
    assert (move["args"][0], FORFEIT, LATE) in party.record.moves
    (told,) = remarks(user)
    assert f"{move['verb']} {party.game.names[move['args'][0]]}" in told
    assert [guest for guest in (party.spectator, *party.guests.values()) if remarks(guest)] == [user]
    assert remarks(party.host) == [f"(to {party.game.names[user['me']['seat']]}) {told}"]


def test_the_host_extends_a_deadline_and_adds_a_story_to_the_morning(paris):
    party = paris()
    wait_until(party, DUSK)
    party.host.send("extend", minutes=90)
    for text in ("A draft.", "The bells rang <b>twice</b>."):
        party.host.send("story", text=text)
    with pytest.raises(MafiazooError, match="only the host"):
        party.guests[0].send("extend", minutes=90)
    party.restart()
    wait_until(party, DAWN + 1.5 * HOUR - 1)
    assert remarks(party.spectator) == ["The host has extended the deadline by 1 h 30 min."]
    party.clock.wait(1)
    party.guests[5].move("say", text="Good morning.")
    lines = party.spectator.lines
    assert [line["kind"] for line in lines[-3:]] == ["period", "story", "speech"]
    assert lines[-2]["remark"] == "The bells rang <b>twice</b>."
    party.restart()
    assert party.spectator.lines == lines


def test_a_deadline_that_comes_during_a_pause_is_set_anew(paris):
    party = paris()
    party.host.send("pause")
    wait_until(party, DUSK + HOUR)
    party.host.send("resume")
    assert (party.game.phase, party.spectator["deadline"]["ends"]) == ("day", utc("2026-03-29 19:00"))


def test_a_new_player_takes_over_the_story_and_the_moves_that_were_sent(paris):
    party = paris()
    leaver = party.guests[4]
    leaver.send("caught_up", lines=10**6)
    assert leaver["me"]["read"] == len(leaver.lines)
    wait_until(party, DUSK)
    leaver.send_ahead("night 1", "check", 1)
    assert party.host["host"]["chairs"][4]["last_day"] == 1
    party.host.send("replace", chair=4, agent="human", name="Kim")
    heir = Guest(party.table, party.host["host"]["chairs"][4]["token"])
    assert leaver.closed
    assert (heir.lines, heir["me"]["read"], heir.due("night 1")["sent"]["args"]) == (leaver.lines, 0, [1])
    heir.send_ahead("night 1", "check", 2)
    wait_until(party, DAWN)
    assert party.game.status[1:3] == ["alive", "jailed"]
    assert holder(party.record, 4, len(party.record.moves)) == "human:Kim"


def test_a_night_can_end_once_everyone_has_confirmed(paris):
    party = paris(short_nights=True)
    wait_until(party, DUSK + HOUR)
    with pytest.raises(MafiazooError, match="you have a move to make"):
        party.guests[3].send("ready", batch=party.spectator["clock"]["batch"])
    for guest in party.guests.values():
        assert party.game.phase == "night"
        for due in guest["ahead"]:
            if not due["optional"]:
                guest.send_ahead(due["slot"], due["offers"][0]["verb"], 8)
        guest.send("ready", batch=guest["clock"]["batch"])
    assert (party.game.phase, party.spectator["deadline"]["ends"]) == ("day", utc("2026-03-29 19:00"))


def twin(paris, number):
    """All that Phoebus and a spectator hear of two nights that look alike to them.

    In the second twin other seats have the statuses, they come and go and write at other hours, and the
    Mafia's first shot dooms Phoebus to die in the second night (ND-21).
    """
    others = "citizen", "citizen", "citizen", "mafia", "mafia", "citizen", "doctor", "jailer", "citizen"
    party = paris(f"{number}", (STATUSES, others)[number])
    guests, heard = party.guests, [party.guests[0].heard, party.spectator.heard]
    wait_until(party, DUSK + HOUR + number * HOUR)
    writer, gunman = party.game.members("mafia")
    for _ in range(1 + 2 * number):
        guests[writer].move("confer", text="Him?")
    guests[5].send_ahead("night_ability 1", "inject", 8 - 8 * number)
    guests[gunman].send_ahead("night 1", *(["shoot", 0, gunman] if number else ["pass"]))
    for role, verb in (("doctor", "heal"), ("jailer", "check")):
        guests[party.game.roles.index(role)].send_ahead("night 1", verb, 8)
    guests[writer].leave()
    wait_until(party, DAWN - HOUR)
    party.restart()
    wait_until(party, DAWN + 23 * HOUR)
    heard = deepcopy([*heard, party.guests[0].heard, party.spectator.heard])
    party.clock.wait(HOUR)
    assert party.game.alive(0) != number
    return heard


def test_twin_games_over_days_tell_an_outsider_the_same_at_the_same_times(paris):
    assert twin(paris, 0) == twin(paris, 1)


@pytest.mark.parametrize(
    "leak",
    [(ahead, "SUPPOSED", {}), (PageState, "_waiting", lambda pages: pages.present)],
    ids=["a last shot only for the doomed", "who looks in"],
)
def test_the_twins_catch_a_planted_leak(paris, monkeypatch, leak):
    monkeypatch.setattr(*leak)
    assert twin(paris, 0) != twin(paris, 1)


@pytest.mark.parametrize("ruleset", ["finnish", "werewolf", "notre-dame", "polish-short"])
def test_people_and_bots_play_on_to_the_hours_of_the_timetable(tmp_path, ruleset):
    seats = ["human"] * 3 + ["random"] * (len(load_rules(ruleset).seats) - 3)
    party, rng, hours = over_days(tmp_path, ruleset, seats, pace={"bot": 2}), Random(0), []
    while (deadline := party.spectator["deadline"]) and party.game.period < 4:
        hours += [deadline["ends"]] * (deadline["main"] and not deadline["passed"])
        for guest in party.guests.values():
            for due in filter(None, [guest["decision"], *guest["ahead"]]):
                guest.send(**draw_move(due, rng, "Well."))
        party.clock.wait(1 if deadline["passed"] else deadline["ends"] - party.clock.wall())
    assert {(hour - DAWN) % (12 * HOUR) for hour in hours if hour >= DAWN} == {0}
    assert not any(STAND_IN in played.fault for played in party.record.moves)
    assert verify(read_record(party.path)).history == party.game.history
    assert Move("end_talk") in [move for _, move in party.game.history]


@pytest.mark.parametrize(
    ("ruleset", "options", "reason"),
    [("godfather", {}, "its votes are cast one at a time"), ("plain", {"talk": "turns"}, "has open talk")],
)
def test_what_cannot_be_played_over_days_is_refused(tmp_path, ruleset, options, reason):
    with pytest.raises(MafiazooError, match=reason):
        over_days(tmp_path, ruleset, options=options)


def test_a_deadline_is_kept_when_the_machine_has_slept():
    clock, rung = Clockwork(), []
    WallClock(clock).at(10 * HOUR, lambda: rung.append(clock.time))
    clock.begun += 11 * HOUR
    clock.wait(clock.glance)
    assert rung == [clock.glance]


def test_a_host_who_sees_all_gets_a_past_remark_in_its_place(paris):
    party = paris(host_sees_all=True)
    party.host.send("extend", minutes=90)
    party.guests[5].move("say", text="Thank you.")
    lines = party.host.lines
    party.restart()
    assert party.host.lines == lines
    assert [line["kind"] for line in lines if not line["private"]][-2:] == ["deadline", "speech"]
