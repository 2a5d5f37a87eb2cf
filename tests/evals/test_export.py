import csv
import json

import pytest

from mafiazoo.agents import make_agent
from mafiazoo.evals.export import TABLES, as_cell
from mafiazoo.evals.play.match import Match
from mafiazoo.evals.records import Header, Recorder
from mafiazoo.rules import Game
from support.cli import run
from support.model_server import BAD, ModelServer
from support.odd_agents import Talker, spec
from support.tournaments import model, play, records


def table(folder, name):
    with (folder / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    out = tmp_path_factory.mktemp("run")
    with ModelServer(keep=True, failing=0.3, ways=BAD) as server:
        play(out, agents=model(server, persona="You are a pirate."), panel="heuristic")
    played = records(out)
    (out / "games" / "torn.jsonl").write_bytes(b'{"type":"hea')
    assert run("export", out, "--json").json["unfinished"] == 1
    return out / "export", played, server


def test_the_tables_are_tidy_and_complete(exported):
    out, played, server = exported
    rows = {name: table(out, name) for name in TABLES}
    assert (len(rows["games"]), len(rows["seats"])) == (4, 4 * 4)
    assert [row["winners"] for row in rows["games"]] == [record.outcome.winners[0] for record in played]
    assert [row["agent"] for row in rows["seats"] if row["candidate"] == "1"] == ["m"] * 4
    assert [row["topic"] for row in rows["moves"][:9]] == ["speech"] * 6 + ["vote"] * 3
    assert len(rows["events"]) == sum(len(record.log) for record in played)
    assert sum(int(row["prompt_tokens"]) for row in rows["calls"]) == server.counts["prompt_tokens"]
    sides = {(row["game"], row["seat"]): row["side"] for row in rows["seats"]}
    answered = [row for row in rows["beliefs"] if not row["fault"]]
    assert answered and all(
        row["hidden"] == str(int(sides[row["game"], row["about"]] == "mafia")) for row in answered
    )


def test_chats_are_the_prompts_that_were_sent_with_their_reward(exported):
    out, played, server = exported
    chats = [json.loads(line) for line in (out / "chats.jsonl").read_bytes().splitlines()]
    sent, taught = [request["messages"] for request in server.requests], 0
    for chat in chats:
        record = played[int(chat["game"][:6])]
        assert chat["reward"] == (1 if chat["seat"] in record.outcome.seats else -1)
        plain = [{"role": message["role"], "content": message["content"]} for message in chat["messages"]]
        for place, message in enumerate(chat["messages"]):
            if message.get("weight"):
                assert plain[:place] in sent
                taught += 1
    assert taught == server.counts["replies"] - server.counts["bad_replies"] < server.counts["replies"]


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def test_each_usable_reply_is_one_pair_and_nothing_is_empty(exported):
    out, _, server = exported
    pairs, sent = lines(out / "pairs.jsonl"), [request["messages"] for request in server.requests]
    assert len(pairs) == server.counts["replies"] - server.counts["bad_replies"]
    assert all(
        pair["prompt"] in sent and json.loads(pair["completion"][0]["content"].strip()) for pair in pairs
    )
    for chat in lines(out / "chats.jsonl"):
        assert any(message.get("weight") for message in chat["messages"])
        assert all(message["content"] for message in chat["messages"])
        assert chat["messages"][-1]["role"] == "assistant"


def test_filters_keep_the_seats_that_pass_them_all(exported, tmp_path):
    out, everything = exported[0], lines(exported[0] / "pairs.jsonl")
    for side in ("mafia", "town"):
        for result, reward in (("won", 1), ("Lost", -1)):
            run("export", out.parent, "--out", tmp_path, "--agent", "M", "--side", side, "--result", result)
            wanted = [pair for pair in everything if (pair["side"], pair["reward"]) == (side, reward)]
            assert lines(tmp_path / "pairs.jsonl") == wanted
            seats = table(tmp_path, "seats")
            assert all(
                (row["agent"], row["side"], float(row["reward"])) == ("m", side, reward) for row in seats
            )
            assert [row["game"] for row in table(tmp_path, "games")] == [row["game"] for row in seats]
    for flag, message in (
        ("--agent", "choose from heuristic, m"),
        ("--side", "mafia, town"),
        ("--result", "won"),
    ):
        result = run("export", out.parent, "--out", tmp_path, flag, "xyz")
        assert result.code == 2 and message in result.err


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1+2", "@SUM(A1)", "\t=1", "\r=1", "  =1", "\ufeff=1", "＝1"]
)
def test_a_formula_is_made_text(text):
    assert as_cell(text) == f"'{text}"


def test_names_and_speech_cannot_run_as_formulas(tmp_path, monkeypatch):
    monkeypatch.setattr(Talker, "line", '=HYPERLINK("x"),\n=2')
    game = Game("mini", 1, names=["=A1", "+B", "@C", "مافیا"])
    recorder = Recorder(Header.of(game, ["-agent"] * 4), tmp_path / "=game.jsonl")
    Match(game, dict.fromkeys(range(4), make_agent(spec("Talker"))), recorder).play()
    assert run("export", recorder.path, "--out", tmp_path / "out").code == 0
    cells = {cell for name in TABLES for row in table(tmp_path / "out", name) for cell in row.values()}
    assert {"'=A1", "'-agent", "'=game", "مافیا", '\'=HYPERLINK("x"),\n=2', "-1.0"} <= cells
    assert all(float(cell) < 0 for cell in cells if cell.startswith(("=", "+", "-", "@")))


def test_a_failed_export_keeps_the_last_one(exported, tmp_path):
    before = {path: path.read_bytes() for path in exported[0].iterdir()}
    (tmp_path / "bad.jsonl").write_bytes(b'{"type":"header"}\n')
    for source, message in (
        (tmp_path, "line 1"),
        (tmp_path / "absent", "cannot read"),
        (exported[0], "no record"),
    ):
        result = run("export", source, "--out", exported[0])
        assert result.code == 2 and message in result.err
    assert {path: path.read_bytes() for path in exported[0].iterdir()} == before


def test_the_prompts_of_another_version_are_not_made_up(exported, tmp_path):
    data = min((exported[0].parent / "games").iterdir()).read_bytes()
    data = data.replace(b'"prompt_version":"', b'"prompt_version":"old').replace(b'"prompt":', b'"lost":')
    (tmp_path / "old.jsonl").write_bytes(data)
    done = run("export", tmp_path, "--json").json
    assert (done["rows"]["games.csv"], done["rows"]["chats.jsonl"], done["other_prompts"]) == (1, 0, 1)
