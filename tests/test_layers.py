import ast
import re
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


def test_the_core_imports_no_ruleset_and_names_no_role():
    roles = {role for name in BUILT_IN for role in load_rules(name).role}
    for path in (ROOT / "rules" / "core").glob("*.py"):
        assert {imported[1] for imported in imports(path)} <= {"core", "text", "compat"}, path
        assert not roles & set(re.findall(r'"(\w+)"', path.read_text("utf-8"))), path
