import io
import re
import tempfile

import pytest

from mafiazoo.evals.records import read_record, verify
from mafiazoo.rules import HOST
from support.cli import run
from support.model_server import ModelServer
from support.odd_agents import spec

MINI = "play", "mini", "--seed", 1


@pytest.fixture
def out(tmp_path):
    return tmp_path / "new" / "game.jsonl"


def test_play_narrates_and_records(out):
    told = run(*MINI, "--out", out)
    record = read_record(out)
    assert told.code == 0 and "Roles: " in told.out and verify(record).outcome
    assert run(*MINI, "--json").json == {"winners": list(record.outcome.winners), "faults": 0, "seed": 1}


def test_the_same_command_leaves_its_record_as_it_is(out):
    first, data = run(*MINI, "--out", out), out.read_bytes()
    assert run(*MINI, "--out", out).out == first.out and out.read_bytes() == data


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (["mini", "--seed", 2], "the seed 1, not 2"),
        (["mini"], "a finished game"),
        (["plain", "--seed", 1], "the ruleset mini, not plain"),
        (["mini", "--seed", 1, "--seats", "random"], "has the seats"),
    ],
)
def test_another_games_record_is_left_alone(out, args, reason):
    run(*MINI, "--out", out)
    data, result = out.read_bytes(), run("play", *args, "--out", out)
    assert result.code == 2 and reason in result.err and out.read_bytes() == data


@pytest.mark.parametrize("data", [b"my notes", b"my notes\nand more", b'{"format": 1}\n'])
def test_a_file_that_is_no_record_is_left_alone(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    result = run(*MINI, "--out", tmp_path / "file")
    assert result.code == 2 and "left as it is" in result.err and (tmp_path / "file").read_bytes() == data


def test_an_empty_file_is_used_and_a_folder_is_not(tmp_path):
    (tmp_path / "file").touch()
    assert run(*MINI, "--out", tmp_path / "file").code == 0
    assert run(*MINI, "--out", tmp_path).code == 2


def test_a_bad_seat_leaves_no_file(out):
    assert run(*MINI, "--seats", "random,nobody", "--out", out).code == 2 and not out.exists()


def test_a_parked_game_says_how_to_go_on_and_buys_nothing_twice(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with ModelServer(script=["ok"] * 3 + ["server_error"]) as server:
        (tmp_path / "run.yaml").write_text(
            f"agents: {{m: {{seat: '{server.spec()}', attempts: 1}}}}", "utf-8"
        )
        command = "play", "mini", "--seats", "m", "--config", tmp_path / "run.yaml", "--json"
        parked = run(*command)
        assert parked.code == 3 and "the game is parked, and no move was made" in parked.err
        path = re.search(r"--out (.*)", parked.err)[1]
        assert len(read_record(path).moves) == 3
        assert run(*command, "--out", path).json["faults"] == 0
    # Three survivors speak twice and vote.
    assert server.counts["replies"] == len(read_record(path).calls) == 9


def test_a_person_can_leave_and_come_back(out, monkeypatch):
    command = *MINI, "--seats", "human", "--out", out
    monkeypatch.setattr("sys.stdin", io.StringIO("pass\n" * 2))
    assert "the input ended" in run(*command).err
    monkeypatch.setattr("sys.stdin", io.StringIO("pass\n"))
    assert "holds the start of this game" in run(*command).err and len(read_record(out).moves) == 3


def test_a_users_agent_gets_a_clear_error_or_faults():
    raised = run(*MINI, "--seats", spec("Raises"))
    assert raised.code == 2 and re.fullmatch(r"mafiazoo: the agent Raises .* line \d+\)\n", raised.err)
    assert run(*MINI, "--seats", spec("Nonsense"), "--json").json["faults"] == 9
    assert run(*MINI, "--seats", spec("Nonsense"), "--probes", "--json").json["faults"] == 12


def test_a_model_can_be_the_host(out):
    with ModelServer() as server:
        table = "--seats", spec("Talker"), "--host", server.spec(), "--set", "max_days=1"
        result = run("play", "clocktower", "--seed", 1, *table, "--out", out)
    record = read_record(out)
    assert result.code == 0 and record.header.host == server.spec()
    assert {seat for seat, _ in record.calls} == {HOST} and verify(record).outcome
