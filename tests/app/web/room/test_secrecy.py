"""Twin games in a room: what can be heard, seen or timed there must not depend on a secret."""

import json
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import pytest

from mafiazoo.app.web.room import night
from support.rooms import ANN, BO, CY, DI, ED, FAY, GUS, HAL, IDA, JO, KAI, Evening


def follow(folder, ruleset, cast, moves, nights, watcher):
    """Play to the day after some nights, with no hands raised and always the same slips.

    `moves` has, by night and title, a call's verb and arguments. Returns what each channel carried.
    """
    evening = Evening(Path(mkdtemp(dir=folder)), ruleset, cast)
    start, heard, shown = len(evening.screen.heard), [], []
    phone = evening.room.pages._own
    while evening.screen["period"] != ["day", nights] or evening.step["key"] == "announce":
        step, (_, number) = evening.step, evening.screen["period"] or ("", 0)
        heard.append((evening.text(), step["pause"]))
        shown.append((evening.told().get(watcher), phone(watcher)))
        move = moves.get((number, step["title"]))
        if move and step["choices"]:
            evening.move(step["choices"][0][0], *move)
        elif step["buttons"]:
            evening.go()
        else:
            voter = step["choices"][0][0]
            evening.move(voter, "nominate", *[seat for seat in (IDA, DI, CY) if seat != voter][:2])
    return {"screen": evening.screen.heard[start:], "heard": heard, "shown": shown}


def finnish_twins(folder, victims):
    """The first victim has each of these roles in turn."""
    moves = {
        (1, "Mafia"): ("kill", GUS), (1, "Angel"): ("save", ANN), (1, "Sheriff"): ("check", ANN),
        (2, "Mafia"): ("kill", HAL), (2, "Angel"): ("save", BO), (2, "Sheriff"): ("check", BO),
    }  # fmt: skip
    others = {"villager": "angel sheriff", "angel": "villager sheriff", "sheriff": "angel villager"}
    casts = [f"mafia mafia villager villager {others[role]} {role} villager villager" for role in victims]
    return [follow(folder, "finnish", cast, moves, 2, CY) for cast in casts]


def test_fi_6_nothing_shows_whether_the_angel_and_the_sheriff_live(tmp_path):
    first, *others = finnish_twins(tmp_path, ["villager", "angel", "sheriff"])
    assert all(other == first for other in others)
    assert sum(text.startswith(("Angel, open", "Sheriff, open")) for text, _ in first["heard"]) == 4
    assert all(pause >= 5 for text, pause in first["heard"] if "open your eyes. " in text and pause)


def test_the_twins_catch_a_call_that_is_left_out(tmp_path, monkeypatch):
    wake = night.Night._wake

    def only_the_living(self, call, *rest):
        if call.team or self.game.table.with_role(call.roles[0]):
            yield from wake(self, call, *rest)

    monkeypatch.setattr(night.Night, "_wake", only_the_living)
    first, last = finnish_twins(tmp_path, ["villager", "sheriff"])
    assert first["heard"] != last["heard"] and first["screen"] != last["screen"]


def test_kane_and_the_blocked_cannot_tell_whether_later_roles_have_a_move(tmp_path):
    """Hal, who is shot on night 1, is Constantine or a Citizen."""
    moves = {
        (1, "Mafia"): ("shoot", HAL), (2, "Mafia"): ("shoot", IDA), (2, "Matador"): ("block", DI),
        (2, "Kane"): ("expose", JO),
    }  # fmt: skip
    head = "godfather matador saul watson leon kane"
    casts = [
        f"{head} {pair} citizen citizen sherlock" for pair in ("constantine citizen", "citizen constantine")
    ]
    for watcher in (FAY, DI):
        one, other = (follow(tmp_path, "godfather", cast, moves, 3, watcher) for cast in casts)
        assert one == other and any(told for told, _ in one["shown"])


def test_a_wrong_guess_of_sherlocks_and_a_block_leave_no_trace(tmp_path):
    cast = "godfather matador saul watson leon kane constantine citizen citizen citizen sherlock"
    quiet = {(1, "Mafia"): ("shoot", KAI)}
    busy = quiet | {
        (1, "Sherlock"): ("guess", ANN, "leon"),
        (1, "Matador"): ("block", HAL),
        (1, "Leon"): ("shoot", ANN),
    }
    assert follow(tmp_path, "godfather", cast, quiet, 2, JO) == follow(
        tmp_path, "godfather", cast, busy, 2, JO
    )


def test_the_demons_victim_may_be_the_watchman_or_the_mutant(tmp_path):
    moves = {
        (1, "Devil's Advocate"): ("shield", ANN),
        (2, "Devil's Advocate"): ("shield", BO),
        (2, "Demon"): ("kill", CY),
    }
    casts = [
        f"demon devils_advocate {pair} warden coroner duellist alderman"
        for pair in ("mutant watchman", "watchman mutant")
    ]
    one, other = (follow(tmp_path, "clocktower", cast, moves, 2, HAL) for cast in casts)
    assert one == other


def test_the_wolves_victim_may_be_a_hunter_who_holds_fire_or_the_seer(tmp_path):
    moves = {(1, "Werewolves"): ("kill", ED), (1, "Seer"): ("check", ANN)}
    casts = [
        f"werewolf werewolf {three} villager villager" for three in ("seer witch hunter", "hunter witch seer")
    ]
    one, other = (follow(tmp_path, "werewolf", cast, moves, 1, FAY) for cast in casts)
    assert one == other and any("last shot" in text for text, _ in one["heard"])


def test_the_screen_and_the_phones_get_nothing_in_the_night_or_before_the_host_has_spoken(tmp_path):
    evening = Evening(tmp_path).until("nightfall")
    pages = [evening.screen, *map(evening.phone, range(7))]
    before = [len(page.heard) for page in pages]
    evening.play(Random(1), lambda step: step["key"] == "announce")
    evening.control("undo")
    evening.go()
    assert [len(page.heard) for page in pages] == before
    evening.go()
    sheriff = evening.game.roles.index("sheriff")
    assert [seat for seat, page in enumerate(pages[1:]) if page["news"]] == [sheriff]
    assert evening.screen["announced"]


def test_no_other_page_is_sent_the_seed_a_token_or_the_hosts_part(tmp_path):
    evening = Evening(tmp_path, "werewolf")
    phone = evening.phone(0)
    tokens = [evening.host.token, *(link["token"] for link in evening.host["host"]["links"])]
    evening.play(Random(2), lambda step: evening.game.outcome)
    for page in (evening.screen, phone):
        sent = json.dumps(page.heard)
        assert not any(secret in sent for secret in (*tokens, str(evening.game.seed), '"host"', "Awake"))
        assert page["ending"] is None
    assert "card" not in evening.screen.state and phone["card"]["roles"] == evening.game.roles[:1]


def test_a_phone_that_is_passed_round_holds_one_card_and_no_way_back(tmp_path):
    evening = Evening(tmp_path, deal="pass").go()
    for seat, role in enumerate(evening.game.roles):
        assert set(evening.host["host"]) == {"revision", "step"} and not evening.lines("card")
        assert [line["card"]["roles"] for line in evening.go().lines("card")] == [[role]]
        assert evening.lines("card")[0]["card"]["seat"] == seat and evening.screen["scene"] is None
        evening.go()
        with pytest.raises(ValueError, match="nothing to undo"):
            evening.control("undo")
