"""What users stored with a release opens whole. The release itself wrote each archive, which never changes.

| in `1/data.tar.xz` | is |
| --- | --- |
| `records/` | a game of each ruleset, with the mock model in seat 1 among `heuristic` |
| `study.yaml`, `finished/`, `unfinished/` | a run with the mock model, whole and stopped by `--max-tokens` |
| `policy-run/` | two deals of `policy:default` |
| `web/` | a server's folder, in the middle of a day |
| `trained.npz`, `trained.npz.run/` | `train mini --steps 4000 --seed 1` |
| `expected/` | what the release exported, asked and played next |
"""

import json
import shutil
import tarfile
from pathlib import Path

import pytest

from mafiazoo.evals.records import read_record, verify
from mafiazoo.evals.scores import score_records
from support.cli import run
from support.model_server import ModelServer
from support.serving import Served

RULESETS = (
    "finnish", "plain", "mini", "notre-dame", "godfather", "clocktower",
    "polish-full", "polish-short", "polish-chile",
)  # fmt: skip


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(Path(__file__).parent / "1" / "data.tar.xz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder


@pytest.fixture(autouse=True)
def _in_a_copy(unpacked, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(unpacked, tmp_path / "data"))


def load(path):
    return json.loads(Path(path).read_text("utf-8"))


def chats(path, **wanted):
    keys = ("game", "seat", "purpose", "prompt_version", "reward", "messages")
    lines = map(json.loads, Path(path).read_text("utf-8").splitlines())
    return [{key: chat[key] for key in keys} for chat in lines if wanted.items() <= chat.items()]


def games(folder):
    return {path.name: path.read_bytes() for path in Path(folder, "games").glob("*.jsonl")}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_record_opens_scores_and_exports_its_chats_word_for_word(ruleset):
    path = f"records/{ruleset}.jsonl"
    record = read_record(path)
    assert record.outcome and record.calls
    if record.rules.ruleset.version == record.header.ruleset_version:
        verify(record)
    assert set(score_records([record])["agents"]) == {"heuristic", "llm:mock"}
    assert run("replay", path, "--html", "game.html").code == 0
    assert run("export", path, "--out", "out", "--json").json["rows"]["chats.jsonl"]
    assert chats("out/chats.jsonl") == chats("expected/records-chats.jsonl", game=ruleset)


def test_a_finished_run_keeps_its_scores_and_chats():
    before = load("finished/scores.json")["agents"]
    after = run("report", "finished", "--json").json["agents"]
    assert set(after) == set(before)
    for name, sheet in before.items():
        assert set(sheet) <= set(after[name])
        for score in ("win_rate", "deduction", "deception"):
            assert after[name][score]["value"] == pytest.approx(sheet[score]["value"])
    assert run("export", "finished", "--out", "out").code == 0
    assert chats("out/chats.jsonl") == chats("expected/finished-chats.jsonl")


def test_the_command_of_a_finished_run_plays_nothing_more():
    before = games("finished")
    assert run("eval", "study.yaml", "--out", "finished").code == 0
    assert games("finished") == before


def test_an_unfinished_run_resumes_with_its_own_prompts_and_panel(monkeypatch):
    before = games("unfinished")
    with ModelServer(keep=True) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        result = run("eval", "study.yaml", "--out", "unfinished")
    assert result.code == 0, result.err
    assert server.requests[0]["messages"] == load("expected/next-request.json")
    after = games("unfinished")
    assert set(after) == set(games("finished"))
    assert all(after[name].startswith(data) for name, data in before.items())
    for name in after:
        record = read_record(f"unfinished/games/{name}")
        assert record.sealed and record.header.track == "acts" and "bayes" in record.header.seats
        assert {call.prompt_version for _, call in record.calls} <= {"1"}


def test_a_run_of_the_shipped_policy_goes_on_with_that_policy():
    lost = "policy-run/games/000001-policy_default-335e7c7a.jsonl"
    before = read_record(lost)
    Path(lost).unlink()
    flags = "--ruleset finnish --agents policy:default --deals 2 --workers 1 --out policy-run"
    result = run("eval", *flags.split())
    assert result.code == 0, result.err
    assert read_record(lost).moves == before.moves


def test_a_policy_plays_as_it_did():
    assert run("play", "mini", "--seed", 4, "--seats", "policy:trained.npz", "--out", "now.jsonl").code == 0
    now, then = read_record("now.jsonl"), read_record("expected/policy-game.jsonl")
    assert [played.move[:3] for played in now.moves] == [played.move[:3] for played in then.moves]


@pytest.mark.full
def test_a_training_folder_goes_on():
    curve = Path("trained.npz.run/curve.csv").read_text("utf-8").splitlines()
    done = run("train", "mini", "--steps", 8000, "--seed", 1, "--out", "trained.npz", "--json").json
    assert done["steps"] >= 8000
    assert len(Path("trained.npz.run/curve.csv").read_text("utf-8").splitlines()) > len(curve)
    assert run("play", "mini", "--seats", "policy:trained.npz").code == 0


def test_a_web_table_goes_on_with_the_same_links():
    table = load("expected/web.json")
    (path,) = Path("web/games").glob("*.jsonl")
    played = len(read_record(path).moves)

    def until(connection, wanted):
        state = {}
        while not wanted(state):
            state |= json.loads(connection.recv(60))
        return state

    with Served(Path("web").resolve()) as server, server.socket(table["table"]) as connection:
        connection.send(json.dumps({"token": table["guests"]["0"]["token"]}))
        state = until(connection, lambda state: state.get("decision"))
        assert state["me"]["seat"] == 0
        turn = state["decision"]["turn"]
        connection.send(json.dumps({"type": "move", "turn": turn, "verb": "say", "text": "Still here."}))
        until(connection, lambda state: "Still here." in json.dumps(state.get("lines", [])))
    assert read_record(path).moves[played].move.text == "Still here."
