"""The example package, found through its entry points. tests/test_installation.py installs it with pip."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from mafiazoo.evals.records import read_record
from mafiazoo.rules import Game, baseline, describe_rules, load_rules
from mafiazoo.rules.core import plugins
from support.cli import run
from support.scenes import Scene

EXAMPLE = Path(__file__).parents[1] / "examples" / "witch_and_hunter"
CAST = "Ann: mafia, Bo: witch, Cy: hunter, Di: angel, Ed: villager, Fay: villager, Gus: mafia"


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    groups = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]["entry-points"]
    groups["mafiazoo.agents"] = {"dice": "mafiazoo.agents.random_agent:RandomAgent"}
    info = tmp_path / "witch_and_hunter-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: witch-and-hunter\nVersion: 1.0\n", "utf-8")
    lines = [
        f"[{group}]\n" + "".join(f"{k} = {v}\n" for k, v in points.items())
        for group, points in groups.items()
    ]
    (info / "entry_points.txt").write_text("".join(lines), "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.syspath_prepend(EXAMPLE)
    plugins._entry_points.cache_clear()
    yield
    plugins._entry_points.cache_clear()


def test_the_witch_heals_once_and_poisons_past_the_angel():
    moves = """
        night 1: {Ann: kill Ed, Bo: heal Ed}
        night 2: {Bo: poison Ann, Di: save Ann}
        night 3: {Bo: heal Ed}
    """
    scene = Scene("finnish", CAST, moves, unused=True)
    assert scene.dead == {"Ann"}
    assert scene.unused == ["night 3, Bo: heal Ed"]
    assert 0 < baseline(scene.view("Ed"))[6] < 2 / 5


def test_the_hunter_shoots_before_the_win_is_checked():
    cast = "Ann: mafia, Cy: hunter, Ed: villager"
    assert Scene("finnish", cast, "night 1: {Ann: kill Cy, Cy: shoot Ann}").winners == ["town"]
    assert Scene("plain", cast, "day 1: {Ann: vote Cy, Cy: shoot Ann}").winners == ["town"]


def test_the_ruleset_is_listed_described_and_checked():
    assert run("rulesets", "--json").json["rulesets"][-1] == "village"
    assert "`poison X`: Once a game" in describe_rules(load_rules("village"))
    assert run("check", "village", "--games", 3, "--json").json["passed"]


def test_import_paths_work_in_the_examples_folder_with_nothing_installed(tmp_path):
    def call(*args):
        """In a new process, which the fixture does not reach."""
        command = [sys.executable, "-P", "-B", "-m", "mafiazoo.app", *map(str, args)]
        return subprocess.run(command, cwd=EXAMPLE, capture_output=True, text=True)

    assert "unknown ruleset 'village'" in call("play", "village").stderr
    played = call("play", "witch_and_hunter:VILLAGE", "--seed", 1, "--out", tmp_path / "game.jsonl")
    assert played.returncode == 0, played.stderr
    assert read_record(tmp_path / "game.jsonl").replay().roles == Game("village", 1).roles


def test_roles_are_found_by_import_path():
    cast = "cast=mafia,witch_and_hunter:WITCH,witch_and_hunter:HUNTER,villager,villager"
    assert run("check", "plain", "--set", cast, "--games", 2, "--json").json["passed"]


def test_it_is_played_and_scored(tmp_path):
    args = ("--ruleset", "village", "--agents", "heuristic,dice", "--deals", 7, "--out", tmp_path / "run")
    agents = run("eval", *args, "--json").json["agents"]
    assert agents["heuristic"]["deduction"]["value"] < 1
    assert agents["dice"]["faults"] == 0


def test_check_reports_a_bug_and_exits_1(tmp_path):
    (tmp_path / "buggy.py").write_text(
        "from dataclasses import replace\nfrom witch_and_hunter import HUNTER\n"
        "ROLE = replace(HUNTER, on_exit=lambda table, leaver: 1 / 0)\n",
        "utf-8",
    )
    result = run("check", "plain", "--set", "cast=mafia,buggy:ROLE,buggy:ROLE", "--games", 1)
    assert result.code == 1
    assert "ZeroDivisionError" in result.out
    assert "buggy.py, line 3" in result.out


def test_check_fails_a_seer_whose_results_go_to_everyone(tmp_path):
    (tmp_path / "loud.py").write_text(
        "from mafiazoo.rules.core import *\n"
        "def see(table, intent): table.tell_finding(EVERYONE, table.sides[intent.target], intent.target)\n"
        "SEE = Ability('see', 'S', '', when=(NIGHT_MOVE,), purpose='inform', effect=see,\n"
        "              aims=(aims.ANOTHER,))\n"
        "SEER = Role('seer', 'town', 'S', '', (SEE,))\n",
        "utf-8",
    )
    result = run("check", "plain", "--set", "cast=mafia,loud:SEER,villager,villager", "--games", 1)
    assert result.code == 1
    assert "FAILED secret moves" in result.out
    assert "everyone is told 'Result: " in result.out


def test_check_says_what_it_did_not_cover():
    out = run("check", "finnish", "--set", "cast=mafia,witch,villager,villager", "--games", 1).out
    assert "Not covered: roles outside this cast: angel, sheriff." in out
    assert "Not covered: secret moves that never came up: check, save." in out
    assert "no row of their own: heal, poison." in out
