"""Everything that is sent to a seat, a spectator and a host who plays, with the time of sending."""

import itertools
import json
from functools import partial
from random import Random

import pytest

from mafiazoo.app.web import dealing, page_state
from mafiazoo.app.web.config import Config
from mafiazoo.app.web.wording import NAMES
from mafiazoo.rules import BUILT_IN, Game, load_rules
from support.tables import SECRET, Party

M, A, S, V = "mafia", "angel", "sheriff", "villager"
# Seats 3, 4 and 5 die in turn: the Angel and the Sheriff in one deal, nobody of note in the other.
TWINS = ([V, M, M, A, S, V, V, V, V], [V, S, V, V, V, V, M, M, A])


def play_twin(folder, monkeypatch, twin):
    """Two nights and a day that look alike from seat 0, while all that is hidden from it differs."""
    monkeypatch.setattr(dealing, "Game", partial(Game, deal=TWINS[twin]))
    options = {"players": 9, "rounds": 1}
    party = Party(folder, seats=["human"] * 9, host_seat=0, options=options, config=Config(seed=twin))
    guests = party.guests

    def night(victim):
        for _call in range(2):
            party.clock.wait(3 + 9 * twin)
            for guest in guests.values():
                verb = guest["decision"] and guest["decision"]["offers"][0]["verb"]
                # The second twin's Sheriff sleeps through it, and the stand-in must check.
                if verb and not (verb == "check" and twin):
                    guest.move(verb, victim if verb == "kill" else 0 if victim == 3 else 6)
            party.clock.wait(SECRET - 3 - 9 * twin)

    night(3)
    living = [seat for seat in range(9) if seat != 3]
    for seat in living:
        if seat == 1:
            guests[1].move("note", 2, text=f"secret {twin}", acts=[["claim", [TWINS[twin][1]]]])
        else:
            guests[seat].move("pass")
    guests[2].send("believe", chances=dict.fromkeys(living, twin))
    for seat in living:
        guests[seat].move("say", text="Good morning.")
    for seat in living:
        guests[seat].move(
            "nominate", *{4: (5, 7 + twin), 5: (4, 1 + twin), 6: (4, 2 - twin)}.get(seat, (4, 5))
        )
    for seat in (4, 5):
        guests[seat].move("pass")
    for seat in living:
        guests[seat].move("vote", 5 if seat == 4 else 4)
    night(5)
    assert [seat["status"] for seat in party.spectator["seats"]].count("dead") == 3
    assert party.spectator["period"] == ["day", 2]
    # From the start of play: before it, the host's messages hold links, which are drawn by lot.
    state, *updates = party.host.heard
    return party.spectator.heard, state[1] | {"host": None}, updates[9:]


def test_twin_games_send_outsiders_the_same_messages_at_the_same_times(tmp_path, monkeypatch):
    """FI-6"""
    one, other = (play_twin(tmp_path / str(twin), monkeypatch, twin) for twin in (0, 1))
    assert one == other
    assert len(one[0]) > 40


@pytest.mark.parametrize(
    "leak",
    [
        ("_waiting", lambda self: tuple(self.live.answers)),
        ("_public_view", lambda self: self.game.view(2)),
        ("_sitters", lambda self: [len(self.game.log)]),
    ],
    ids=["who has answered", "another's view", "the length of the log"],
)
def test_the_twins_catch_a_planted_leak(tmp_path, monkeypatch, leak):
    monkeypatch.setattr(page_state.PageState, *leak)
    assert play_twin(tmp_path / "0", monkeypatch, 0) != play_twin(tmp_path / "1", monkeypatch, 1)


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_nothing_sent_holds_a_secret_of_another_seat(tmp_path, ruleset):
    seats = len(load_rules(ruleset).seats)
    people = min(seats, 7)
    party = Party(tmp_path, ruleset, ["human"] * people + ["random"] * (seats - people), host_seat=0)
    numbers = itertools.count()
    party.play(Random(1), lambda game: game.period > 3, lambda seat: f"canary-{next(numbers)}-")
    game = party.game
    spoken = [(to, event.text) for to, event in game.log if event.text.startswith("canary")]
    assert spoken
    # No event names seat 99, so it hears only what everyone does.
    for seat, guest in [*party.guests.items(), (99, party.spectator)]:
        before_end = [message for _, message in guest.heard if not message.get("ending")]
        sent = json.dumps(before_end)
        owed = [event for to, event in game.log if to >> seat & 1]
        assert str(game.seed) not in json.dumps(guest.heard)
        for _, text in spoken:
            assert (text in json.dumps(guest.heard)) == any(event.text == text for event in owed)
        for other in party.guests.values():
            assert other.token not in sent or guest is party.host
        told = {(event.targets[0], event.word.replace("_", " ")) for event in owed if event.targets}
        for message in before_end:
            for other, shown in enumerate(message.get("seats", ())):
                known = [tag["text"] for tag in shown["tags"] if tag["tone"] in ("hidden", "plain")]
                assert all((other, word.removeprefix("seen: ")) in told for word in known)
        assert sum(line["private"] for line in guest.lines) <= sum(not event.public for event in owed)
    # A spectator hears nothing between the two ends of a secret call, and they are always as far apart.
    for (opened, message), (closed, following) in itertools.pairwise(party.spectator.heard):
        if message.get("clock") and message["clock"]["secret"]:
            assert closed - opened == pytest.approx(SECRET, abs=0.01)
            assert "clock" in following


def test_only_a_host_who_does_not_play_can_see_all(tmp_path):
    party = Party(tmp_path, host_sees_all=True)
    assert [seat["tags"][0]["text"] for seat in party.host["seats"]] == party.game.roles
    assert party.guests[0]["table"]["host_sees_all"]
    assert not any(seat["tags"] for seat in party.spectator["seats"])
    assert not any(seat["tags"] for seat in Party(tmp_path).host["seats"])
    with pytest.raises(ValueError, match="a host who plays cannot see"):
        Party(tmp_path, host_sees_all=True, host_seat=0)


def test_a_host_who_sees_all_reads_who_was_told_each_private_line(tmp_path, monkeypatch):
    monkeypatch.setattr(dealing, "Game", partial(Game, deal=TWINS[0]))
    options = {"players": 9, "mafia_chat": True}
    party = Party(tmp_path, seats=["human"] * 9, options=options, host_sees_all=True)
    party.play(Random(0), lambda game: game.phase == "day", lambda seat: "Psst.")
    private = [line for line in party.host.lines if line["private"] and line["kind"] != "ruling"]
    assert all(line["text"].startswith("(to ") for line in private)
    talk = {line["text"].partition(") ")[0] for line in private if line["kind"] == "speech"}
    assert talk == {f"(to {NAMES[1]} and {NAMES[2]}"}
    assert "(to " not in json.dumps(party.guests[1].lines)


def test_a_travellers_given_side_stays_with_a_host_who_does_not_play(tmp_path):
    """CT-10"""

    def party(side, **setup):
        options = {"travellers": f"herald+{side}@1"}
        return Party(tmp_path / side, "clocktower", ["human"] * 9, options=options, **setup)

    assert party("good").spectator.heard == party("evil").spectator.heard
    with pytest.raises(ValueError, match="cannot fix a secret in travellers"):
        party("evil", host_seat=0)


def test_no_file_holds_a_token_and_a_used_link_is_not_shown_again(tmp_path):
    party = Party(tmp_path)
    party.play(Random(0))
    kept = "".join(path.read_text("utf-8") for path in tmp_path.rglob("*.json*"))
    tokens = {guest.token for guest in (party.host, *party.guests.values())}
    assert len(tokens) == 8
    assert all(len(token) >= 32 and token not in kept for token in tokens)
    assert party.table.saved.id not in next(tmp_path.glob("games/*")).read_text("utf-8")
    assert not any(chair["token"] for chair in party.host["host"]["chairs"])


def test_who_is_human_stays_hidden_until_everyone_has_guessed(tmp_path):
    people = [{"name": "Zsofia"}, {"name": "Yusuf"}]
    pace = {"turn": 60, "secret": SECRET, "bot": 1}
    party = Party(tmp_path, seats=people + ["heuristic"] * 5, host_seat=0, hidden=True, pace=pace)
    party.play(Random(0))
    (_, first), (other, second) = party.guests.items()
    assert first["table"]["stage"] == "guessing"
    for guest in (party.spectator, first):
        assert not any(word in json.dumps(guest.heard) for word in ("Zsofia", "heuristic"))
        assert all(len(message.get("waiting", ())) < 2 for _, message in guest.heard)
    assert all("seat" not in chair for chair in party.host["host"]["chairs"])
    bots = [seat for seat in range(7) if seat not in party.guests]
    second.send("guess", bots=bots)
    assert party.spectator["sitters"] is None
    first.send("guess", bots=[other])
    assert [seat for seat, sitter in enumerate(first["sitters"]) if sitter["kind"] == "bot"] == bots
    assert {"type": "guess", "seat": other, "bots": bots} in party.record.extras
