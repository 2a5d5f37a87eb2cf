import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mafiazoo.rules import BUILT_IN, load_rules

ROOT = Path(__file__).parents[1]
LEVELS = {"rules": 0, "envs": 1, "prompts": 1, "agents": 2, "evals": 3, "app": 4}


def imports(path):
    """The dotted paths that a source file imports from within the project."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            assert not any(name.name.startswith("mafiazoo") for name in node.names), path
        elif isinstance(node, ast.ImportFrom):
            assert node.level or not node.module.startswith("mafiazoo"), path
            if node.level:
                base = [
                    *package[: len(package) + 1 - node.level],
                    *filter(None, (node.module or "").split(".")),
                ]
                yield from ([*base, name.name] for name in node.names)


@pytest.mark.parametrize("folder", LEVELS)
def test_imports_point_one_way(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for imported, *_ in imports(path):
            assert imported == folder or LEVELS[imported] < LEVELS[folder], f"{path} imports {imported}"


def test_only_the_registry_of_opponents_names_a_higher_layer():
    found = {
        (str(path.relative_to(ROOT)), named)
        for folder in LEVELS
        for path in (ROOT / folder).rglob("*.py")
        for named in re.findall(r'"(?:mafiazoo|\.+)\.(\w+)[\w.:]*"', path.read_text("utf-8"))
        if LEVELS.get(named, -1) > LEVELS[folder]
    }
    assert found == {("envs/opponents.py", "agents")}


def test_an_environment_needs_the_agents_only_for_a_seat_spec():
    program = """
import sys
from mafiazoo.envs import single_seat_env
from mafiazoo.envs.opponents import OPPONENT_MAKERS, make_opponent
OPPONENT_MAKERS["pair"] = "builtins:slice"
assert make_opponent("pair:x", 0, 0).start == "pair:x"
assert "mafiazoo.agents" not in sys.modules
single_seat_env("mini", opponents="heuristic").reset(seed=0)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


INSIDE_RULES = {
    "core": {"compat"},
    "text": {"compat", "core"},
    "mechanics": {"compat", "core"},
    "analysis": {"compat", "core"},
}


@pytest.mark.parametrize("folder", INSIDE_RULES)
def test_the_engine_imports_no_game(folder):
    for path in (ROOT / "rules" / folder).glob("*.py"):
        for imported in imports(path):
            # `str(view)` is the one way from the core to text, and is imported when it is called.
            assert imported[1] in {folder, *INSIDE_RULES[folder]} or imported[-1] == "describe_view", path


def test_the_engine_and_the_search_name_no_role_and_no_ruleset():
    names = {*BUILT_IN, *(role for name in BUILT_IN for role in load_rules(name).role)}
    paths = [path for folder in ("core", "analysis", "checks") for path in ROOT.glob(f"rules/{folder}/*.py")]
    for path in [*paths, ROOT / "envs" / "search.py"]:
        assert not names & set(re.findall(r'["`]([\w-]+)["`]', path.read_text("utf-8"))), path
