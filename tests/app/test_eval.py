import json

import pytest

from support.cli import run
from support.model_server import ModelServer
from support.odd_agents import spec

MINI = "eval", "--ruleset", "mini", "--deals", 4, "--workers", 1


def test_eval_writes_its_folder_and_prints_the_scores(tmp_path):
    command = *MINI, "--agents", f"random,heuristic,{spec('Nonsense')}", "--seed", 1, "--out", tmp_path
    scores = run(*command, "--json").json
    assert scores == json.loads((tmp_path / "scores.json").read_bytes())
    assert len(list(tmp_path.glob("games/*.jsonl"))) == 12 and (tmp_path / "report.html").is_file()
    assert scores["run"]["panel"][0]["name"] == "reference" and scores["track"] == "acts"
    random, heuristic, nonsense = scores["agents"].values()
    for name in ("win_rate", "deduction", "deception"):
        assert list(heuristic[name]) == ["value", "low", "high"]
    assert random["deduction"] is None
    # Two speeches, a probe and a vote in each game.
    assert (random["faults"], nonsense["faults"]) == (0, 4 * 4)
    again = run(*command)
    assert "12 of 12 games finished, 16 faults" in again.err and "win rate" in again.out


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--agents", "random,heuristc"], "unknown seat 'heuristc'; did you mean 'heuristic'?"),
        (["--agents", "random", "--panel", "python:nowhere:X"], "cannot load nowhere:X"),
        (["--agents", "random,Random"], "the agent Random is listed twice"),
        (["--agents", "llm:m@http://me:SECRET@127.0.0.1:9/v1"], "cannot hold credentials"),
        (["--agents", "random", "--score", "nowhere:score"], "cannot load nowhere:score"),
        (["--agents", "lm:" + "m" * 40 + "@http://me:SECRET@127.0.0.1:9/v1"], "cannot hold credentials"),
        (
            ["--agents", "random", "--track", "words"],
            "track cannot be 'words': it should be 'acts', 'text' or 'prose'",
        ),
        (["--agents", "random", "--set", "players=9"], "option players cannot be '9'"),
        (["--agents", "random", "--deals", 0], "deals cannot be '0'"),
        (["--agents", "random", "--mode", "round-robin"], "needs at least two agents"),
        (["--agents", "random", "absent.yaml"], "cannot read absent.yaml"),
        ([], "no agents are given"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, args, message):
    result = run(*MINI, "--out", tmp_path / "run", *args)
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err and "SECRET" not in result.err
    assert not (tmp_path / "run").exists()


def test_eval_needs_a_folder(tmp_path):
    (tmp_path / "file").write_bytes(b"notes")
    assert "use --out" in run(*MINI, "--agents", "random").err
    assert "is a file, not a folder" in run(*MINI, "--agents", "random", "--out", tmp_path / "file").err


def test_parked_games_are_told_and_give_their_own_exit_code(tmp_path):
    result = run(*MINI, "--agents", spec("Away"), "--patience", 0, "--out", tmp_path, "--json")
    assert (result.code, json.loads(result.out)) == (3, {"agents": {}})
    assert "0 of 4 games finished" in result.err and "are parked: the line is dead" in result.err


def test_a_dry_run_and_a_cap(tmp_path):
    with ModelServer() as server:
        command = *MINI, "--agents", server.spec(), "--panel", "random", "--out", tmp_path / "run"
        assert run(*command, "--dry-run", "--json").json["calls"] == 4 * 3 + 2
        assert "prompt tokens" in run(*command, "--dry-run").out and not server.counts
        result = run(*command, "--max-tokens", 1)
    assert (result.code, server.counts["replies"]) == (0, 1)
    assert "the cap max_tokens of 1 is reached" in result.err


def test_a_terminal_gets_a_progress_bar(tmp_path, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "Playing" in run(*MINI, "--agents", spec("Away"), "--patience", 0, "--out", tmp_path).err
