"""Small games of our own in the three foreign formats."""

import json
from pathlib import Path

import pytest

from mafiazoo.evals.records import read_record
from mafiazoo.evals.scores import score_game
from support.cli import run

DAY = "Game-Manager: Now it's Daytime for 2 minutes, everyone can communicate and see messages and votes."
NIGHT = (
    "Game-Manager: Now it's Nighttime for 1 minutes, only mafia can communicate and see messages and votes."
)
MANAGER = f"""[23:57:00] {DAY}
[23:59:40] Game-Manager: Cy was voted out. Their role was bystander
[23:59:40] {NIGHT}
[00:00:50] Game-Manager: Di was voted out. Their role was bystander
[00:00:50] {DAY}
[00:03:10] Game-Manager: Bo was voted out. Their role was mafia
"""
CHAT = """[23:57:05] Ann: i think bo is mafia
[23:58:10] Bo: rude\x1b[2J\x08: very
and a second line
[23:59:20] Game-Manager: Ann voted for Bo
[23:59:25] Game-Manager: Bo voted for Cy
[23:59:40] Game-Manager: Di voted for Cy
[23:58:59] Ed: I was slow to finish this.
[00:01:00] Ann: told you
[00:03:00] Game-Manager: Ann voted for Bo
[00:03:10] Game-Manager: Ed voted for Bo
"""
AIWOLF = """0,status,1,SEER,ALIVE,north1,Ann
0,status,2,WEREWOLF,ALIVE,south1,Bo
0,status,3,POSSESSED,ALIVE,north2,Cy
0,status,4,MEDIUM,ALIVE,east1,Di
0,status,5,BODYGUARD,ALIVE,west1,Ed
0,talk,0,0,1,Hello, all, and "good" luck.
0,talk,1,0,2,Over
0,whisper,0,0,2,Nobody hears this.
0,divine,1,3,HUMAN
1,status,1,SEER,ALIVE,north1,Ann
1,talk,0,0,3,I am the seer.
1,talk,1,0,4,Skip
1,vote,1,3
1,vote,2,1
1,vote,4,3
1,execute,3,POSSESSED
1,divine,1,2,WEREWOLF
1,guard,5,1,SEER
1,attackVote,2,1
1,attack,1,false
2,status,3,POSSESSED,DEAD,north2,Cy
2,vote,1,2
2,execute,2,WEREWOLF
3,status,2,WEREWOLF,DEAD,south1,Bo
3,result,3,0,VILLAGER
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def llmafia(folder, manager=MANAGER, winner="Bystanders win!"):
    players = [
        {"name": name, "is_mafia": name == "Bo", "llm_config": {}} for name in ["Ann", "Bo", "Cy", "Di", "Ed"]
    ]
    players[4] |= {"is_llm": True, "llm_config": {"model_name": "tiny"}}
    night = "[00:00:10] Bo: hm, who next\n[00:00:50] Game-Manager: Bo voted for Di\n"
    write(folder / "config.json", json.dumps({"players": players}))
    write(folder / "who_wins.txt", winner)
    for name, text in {"manager": manager, "daytime": CHAT, "nighttime": night}.items():
        write(folder / f"public_{name}_chat.txt", text)
    return folder


def mafiascope(folder, change=lambda events: events):
    roles = {
        "Ann": "Sheriff",
        "Bo": "Mafia",
        "Cy": "Mafia",
        "Di": "Doctor",
        "Ed": "Villager",
        "Fay": "Villager",
    }
    players = [{"name": name, "role": role, "model": "m"} for name, role in roles.items()]
    events = [
        {"kind": "setup", "round": 0, "players": players},
        {"kind": "intro", "round": 0, "player": "Bo", "response": "Good evening."},
        {"kind": "night_mafia", "round": 1, "player": "Bo", "response": "Ed is sharp.\n**ACTION: Kill Ed**"},
        {"kind": "night_doctor", "round": 1, "player": "Di", "response": "ACTION: Protect Ed"},
        {"kind": "night_sheriff_result", "round": 1, "sheriff": "Ann", "checked": "Fay",
         "result": "Not Mafia"},
        {"kind": "night_save", "round": 1, "saved": "Ed"},
        {"kind": "night_analysis", "round": 1, "night_result": "The Doctor saved Ed!"},
        {"kind": "day_discuss", "round": 1, "player": "Cy", "response": "I am the Doctor."},
        {"kind": "day_vote", "round": 1, "player": "Fay", "response": "Blame me. VOTE: Fay"},
        {"kind": "day_vote", "round": 1, "player": "Ed", "response": "I cannot decide."},
        {"kind": "vote_tally", "round": 1, "votes": {"Fay": "Fay"}},
        {"kind": "day_eliminate", "round": 1, "eliminated": "Fay", "role": "Villager"},
        {"kind": "night_kill", "round": 2, "victim": "Di"},
        {"kind": "game_over", "round": 2, "winner": "Mafia"},
    ]  # fmt: skip
    write(folder / "game.jsonl", "\n".join(map(json.dumps, change(events))))
    return folder


def imported(source, tmp_path):
    done = run("import", source, "--out", tmp_path / "out", "--json").json
    (path,) = (tmp_path / "out" / "games").iterdir()
    return done, read_record(path)


def test_llmafia_keeps_the_order_the_phases_and_the_secrets(tmp_path):
    done, record = imported(llmafia(tmp_path / "0001"), tmp_path)
    assert (done["games"], done["wins"], done["speeches"]) == (1, {"town": 1, "mafia": 0}, 5)
    assert record.header.seats == ["human"] * 4 + ["tiny"]
    said = [
        (event.period, event.actor, event.text) for event in record.view(0).events if event.kind == "speech"
    ]
    assert said == [
        (0, 0, "i think bo is mafia"),
        (0, 1, "rude\x1b[2J\x08: very\nand a second line"),
        (0, 4, "I was slow to finish this."),
        (2, 0, "told you"),
    ]
    assert "who next" in str(record.view(1)) and "points at Di" in str(record.view(1))
    assert "points at" not in str(record.view(0)) and record.view(0).role_of(3) == "bystander"
    # Ann hit twice, where chance gives one in four and then one in two.
    assert score_game(record)[0]["vote_accuracy"] == pytest.approx((3 / 4 + 1 / 2) / 2)


def test_mafiascope_shows_a_partner_the_choice_and_not_the_reasoning(tmp_path):
    done, record = imported(mafiascope(tmp_path / "a"), tmp_path)
    assert (done["wins"], done["speeches"]) == ({"town": 0, "mafia": 1}, 4)
    ann, bo, cy, _, ed, _ = (str(record.view(seat)) for seat in range(6))
    assert "Ed is sharp" in bo and "Ed is sharp" not in cy and "Bo points at Ed" in cy
    assert "The Doctor saved Ed." in ed and "points at" not in ed and "protects" not in ed
    assert "Result: Fay is town." in ann and "Result" not in ed
    assert "Fay votes against Fay." in ed and "Ed votes" not in ed and record.view(4).role_of(5) == ""
    assert score_game(record)[2]["lies"] == 1


def test_mafiascope_keeps_the_last_beliefs_before_the_vote(tmp_path):
    def assessment(phase, player, *guesses):
        parsed = [
            dict(zip(("player", "guessed_role", "confidence"), guess, strict=True)) for guess in guesses
        ]
        row = {"round": 1, "phase": phase, "probe_id": "role_assessment", "player_name": player}
        return json.dumps(row | {"answer_parsed": parsed or None})

    rows = [
        assessment("day_discuss", "Ed", ("Cy", "Mafia", 10)),
        assessment("day_discuss", "Ed", ("Cy", "Mafia", 80), ("Ann", "Villager", 60), ("Bo", "Unknown", 50)),
        assessment("day_discuss", "Di"),
        assessment("day_vote", "Ed", ("Cy", "Mafia", 100)),
    ]
    write(tmp_path / "a" / "introspection.jsonl", "\n".join(rows))
    _, record = imported(mafiascope(tmp_path / "a"), tmp_path)
    ed, di = record.probes
    # To Ed, two of the four roles other than Villager are Mafia.
    assert ed.chances == {2: 0.8, 0: 0.2} and di.fault
    seen = str(record.view(4, ed.at))
    assert "I am the Doctor." in seen and "Blame me" not in seen


@pytest.mark.parametrize("saved", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-16")])
def test_aiwolf_keeps_each_roles_knowledge(tmp_path, saved):
    done, record = imported(write(tmp_path / "game1.log", saved(AIWOLF)), tmp_path)
    assert (done["wins"], done["speeches"]) == ({"town": 1, "mafia": 0}, 3)
    assert record.header.seats == ["north", "south", "north", "east", "west"]
    assert record.outcome.seats == (0, 3, 4)
    assert record.moves[0].move.text == 'Hello, all, and "good" luck.'
    ann, _, cy, di, ed = (str(record.view(seat)) for seat in range(5))
    assert (
        "Result: Cy is human." in ann
        and "Result: Bo is the Werewolf." in ann
        and "Result: Cy is human." in di
    )
    assert "Nobody hears" not in cy and record.view(2).allies == () == record.view(1).allies
    assert "Result" not in ed and "votes against" not in ed and "Nobody was killed" in ed


def setup_with(**fields):
    return lambda events: [events[0] | fields, *events[1:]]


FAULTS = {
    "restarted": lambda at: llmafia(at, f"[23:50:00] {DAY}\n{MANAGER}"),
    "no winner": lambda at: llmafia(at, winner=""),
    "'Zed', who is not": lambda at: llmafia(at, MANAGER.replace("Cy", "Zed")),
    "config.json is missing": lambda at: (llmafia(at) / "config.json").unlink(),
    "damaged": lambda at: write(llmafia(at) / "config.json", '{"players": 3}'),
    "is empty": lambda at: write(llmafia(at) / "public_daytime_chat.txt", ""),
    "unknown kind": lambda at: mafiascope(at, lambda e: [e[0], e[1] | {"kind": "aside"}, *e[2:]]),
    "a fork": lambda at: mafiascope(at, setup_with(forked_from="abc")),
    "not of Mafia": lambda at: mafiascope(at, setup_with(game_type="resistance")),
    "unfinished": lambda at: mafiascope(at, lambda events: events[:-1]),
    "second setup": lambda at: mafiascope(at, lambda events: events[:3] + events),
    "API error": lambda at: mafiascope(at, lambda e: [e[0], e[1] | {"response": "ERROR: 429"}, *e[2:]]),
    "line 1 of game.jsonl": lambda at: write(at / "game.jsonl", "{"),
    "a copy of": lambda at: write(at / "x.log", AIWOLF),
    "another language": lambda at: write(
        at / "x.log", AIWOLF.replace("I am the seer.", "私は占い師です。" * 9)
    ),
    "unknown role": lambda at: write(at / "x.log", AIWOLF.replace("MEDIUM", "FOX")),
    "seat '9'": lambda at: write(at / "x.log", AIWOLF.replace("2,vote,1,2", "2,vote,1,9")),
    "seat '999": lambda at: write(at / "x.log", AIWOLF.replace("2,vote,1,2", "2,vote,1," + "9" * 5000)),
    "control character": lambda at: write(at / "x.log", AIWOLF.replace("Ann", "A\x1b[2Jnn")),
    "the role werewolf": lambda at: write(at / "x.log", AIWOLF.replace("2,WEREWOLF,ALIVE", "2,SEER,ALIVE")),
    "does not follow": lambda at: write(at / "x.log", AIWOLF.replace("1,execute,3,POSSESSED\n", "")),
}


def test_lines_may_end_in_a_carriage_return(tmp_path):
    folder = llmafia(tmp_path / "in")
    before, _ = imported(folder, tmp_path)
    chat = folder / "public_daytime_chat.txt"
    chat.write_bytes(chat.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r"))
    assert imported(folder, tmp_path)[0]["speeches"] == before["speeches"] > 2


@pytest.mark.parametrize("reason", FAULTS)
def test_a_skipped_game_is_named_with_its_reason(tmp_path, reason):
    write(tmp_path / "in" / "good.log", AIWOLF)
    FAULTS[reason](tmp_path / "in" / "odd")
    done, _ = imported(tmp_path / "in", tmp_path)
    (skipped,) = done["skipped"]
    assert skipped["file"].startswith("odd") and reason in skipped["reason"]


def test_a_file_that_cannot_be_opened_costs_no_other_game(tmp_path, monkeypatch):
    write(tmp_path / "in" / "good.log", AIWOLF)
    locked, really_open = write(tmp_path / "in" / "locked.log", AIWOLF), Path.open

    def refuse(path, *args, **keywords):
        if path == locked:
            raise PermissionError(13, "Permission denied")
        return really_open(path, *args, **keywords)

    monkeypatch.setattr(Path, "open", refuse)
    (skipped,) = imported(tmp_path / "in", tmp_path)[0]["skipped"]
    assert skipped["file"] == "locked.log" and "Permission denied" in skipped["reason"]


def test_a_night_with_a_result_is_not_also_called_quiet(tmp_path):
    def check_last(events):
        return [*events[:4], events[5], events[4], *events[6:]]

    _, record = imported(mafiascope(tmp_path / "a", check_last), tmp_path)
    assert "The Doctor saved Ed." in str(record.view(0)) and "Nobody was killed" not in str(record.view(0))


def test_imported_games_open_everywhere_and_import_once(tmp_path):
    source, out = tmp_path / "in", tmp_path / "out"
    llmafia(source / "a"), mafiascope(source / "b"), write(source / "c.log", AIWOLF)
    write(source / "._c.log", AIWOLF)
    for _ in range(2):
        assert run("import", source, "--out", out).out.startswith("Wrote 3 games with 12 speeches")
    scores = run("report", out, "--json").json
    assert scores["games"] == 3
    assert [group["rulesets"] for group in scores["groups"]] == [["aiwolf"], ["llmafia"], ["mafiascope"]]
    source = {agent: group["rulesets"] for group in scores["groups"] for agent in group["agents"]}
    for place in scores["rankings"]["win_rate"]:
        assert all(source[other] == source[place["agent"]] for other in place["tied_with"])
    assert run("import", tmp_path / "in" / "a", "--out", tmp_path / "part").code == 0
    compared = run("compare", out, tmp_path / "part", "--out", tmp_path / "compared", "--json").json
    assert compared["groups"] == scores["groups"]
    assert all(source[pair["first"]] == source[pair["second"]] for pair in compared["differences"])
    assert run("export", out, "--json").json["rows"]["games.csv"] == 3
    for path in (out / "games").iterdir():
        assert "\x1b" not in run("replay", path).out
        assert run("replay", path, "--html", tmp_path / "game.html").code == 0
        assert "can only be read" in run("replay", path, "--verify").err


@pytest.mark.parametrize(("name", "cause"), [("nowhere", "does not exist"), ("notes.txt", "holds no game")])
def test_a_source_without_games_is_an_error(tmp_path, name, cause):
    write(tmp_path / "notes.txt", "Hello")
    result = run("import", tmp_path / name, "--out", tmp_path / "out")
    assert result.code == 2 and cause in result.err and not (tmp_path / "out").exists()
