import subprocess
import sys

import pytest

from mafiazoo.rules import BUILT_IN
from support.cli import run


def test_rulesets_lists_them_all():
    assert run("rulesets", "--json").json["rulesets"] == [
        "finnish", "plain", "mini", "notre-dame", "godfather", "clocktower",
        "polish-full", "polish-short", "polish-chile", "werewolf",
    ]  # fmt: skip
    assert len(run("rulesets").out.splitlines()) == 10


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_rulesets_shows_rules_and_options(ruleset):
    shown = run("rulesets", ruleset, "--set", "max_days=5").out
    assert "end of day 5" in shown
    assert "- max_days = 5: " in shown
    assert ": None" not in shown


def test_simulate_counts_wins_and_moves():
    args = ("simulate", "plain", "--games", 30, "--seats", "random", "--set", "players=5", "--set", "mafia=1")
    balance = run(*args, "--json").json
    assert sum(balance["wins"].values()) == balance["games"] == 30
    assert (balance["draws"], balance["truncated"]) == (0, 0)
    assert balance["moves"]["vote"] == 30 * 4
    assert balance == run(*args, "--json").json != run(*args, "--seed", 1, "--json").json
    assert "95% intervals" in run(*args).out


def test_simulate_counts_truncated_games():
    balance = run(
        "simulate", "plain", "--games", 5, "--set", "players=20", "--set", "max_days=1", "--json"
    ).json
    assert (balance["truncated"], balance["draws"], balance["wins"]) == (5, 0, {"town": 0, "mafia": 0})


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("play finish", "did you mean 'finnish'"),
        ("play finnish --set rounds", "KEY=VALUE"),
        ("play finnish --set rounds=1 --set Rounds=2", "set twice"),
        ("play finnish --set mafia=5", "impossible"),
        ("play finnish --set seed=5", "unknown option 'seed'"),
        ("play finnish --seats nobody", "unknown seat"),
        ("simulate mini --set players=9", "players"),
        ("referee nowhere.yaml", "cannot read nowhere.yaml"),
        ("check finnish --set cast=angel,villager", "no Mafia"),
        ("rulesets \x1b[2J", "\\x1b"),
    ],
)
def test_bad_input_exits_2_with_one_message(args, cause):
    result = run(*args.split())
    assert (result.code, result.out) == (2, "")
    assert cause in result.err
    assert len(result.err.splitlines()) == 1


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8", check=False)


def test_help_imports_nothing_heavy():
    shown = python(
        "import atexit, sys; from mafiazoo.app.cli import main\n"
        "atexit.register(lambda: print({'numpy', 'pydantic', 'mafiazoo.rules'} & set(sys.modules)))\n"
        "main(['--help'])"
    )
    assert "referee" in shown.stdout
    assert shown.stdout.endswith("set()\n")


@pytest.mark.parametrize(
    ("modules", "args", "extra"),
    [
        (["fastapi", "uvicorn"], ["serve"], "web"),
        (["torch"], ["train", "mini", "--out", "unused.npz"], "train"),
    ],
)
def test_a_missing_extra_says_what_to_install(modules, args, extra):
    shown = python(
        f"import sys; sys.modules.update(dict.fromkeys({modules}))\n"
        f"from mafiazoo.app.cli import main; main({args})"
    )
    assert shown.returncode == 2
    assert f'".[{extra}]"' in shown.stderr
