"""How many small faults in rules/ the tests catch, on a seeded sample.

    python benchmarks/mutation.py --mutants 200 --seed 1 [PATH ...]

Each mutant changes one comparison, operator, constant or condition, or drops one statement, in a copy of
rules/. Golden playthroughs are left out, since they only detect change. Survivors are listed: read each
to see whether it changes behaviour, and if so turn it into a test. This needs a system that can fork.
"""

import argparse
import ast
import importlib
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
from pathlib import Path
from random import Random

import pytest

ROOT = Path(__file__).resolve().parents[1]
TESTS = ROOT / "tests"
SWAPS = {
    ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt,
    ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.IsNot, ast.IsNot: ast.Is,
    ast.And: ast.Or, ast.Or: ast.And, ast.Add: ast.Sub, ast.Sub: ast.Add,
}  # fmt: skip


def variants(node):
    """What a node can be replaced with."""
    match node:
        case ast.Compare(ops=[op, *rest]):
            yield ast.Compare(node.left, [SWAPS[type(op)](), *rest], node.comparators)
        case ast.BoolOp():
            yield ast.BoolOp(SWAPS[type(node.op)](), node.values)
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            yield ast.BinOp(node.left, SWAPS[type(node.op)](), node.right)
        case ast.UnaryOp(op=ast.Not()):
            yield node.operand
        case ast.Constant(value=bool()):
            yield ast.Constant(not node.value)
        case ast.Constant(value=int()):
            yield ast.Constant(node.value + 1)
        case ast.Expr(value=ast.Call()):
            yield ast.Pass()


def mutants(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        for variant in variants(node):
            written = ast.unparse(variant)
            yield path, node, written if isinstance(node, ast.stmt) else f"({written})"


def mutated(path, node, written):
    lines = path.read_bytes().splitlines(keepends=True)
    before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
    return (
        before
        + written.encode()
        + lines[node.end_lineno - 1][node.end_col_offset :]
        + b"".join(lines[node.end_lineno :])
    )


def tests_for(path):
    """A ruleset's own tests; for the engine, the quickest first and then all that use it."""
    family = path.relative_to(ROOT / "rules").parts[0]
    if family != "core" and (TESTS / "rules" / family).is_dir():
        return [TESTS / "rules" / family]
    first = [TESTS / "rules" / "core", *sorted((TESTS / "rules").glob("test_*.py"))]
    families = [
        folder for folder in sorted((TESTS / "rules").iterdir()) if folder.is_dir() and folder not in first
    ]
    return [*first, *families, TESTS / "test_extension.py", TESTS / "agents" / "test_heuristic.py"]


class Watchdog:
    """Ends the process when one test, or collecting them, has taken so much CPU time that it has hung."""

    def pytest_collection(self):
        signal.setitimer(signal.ITIMER_VIRTUAL, 20)

    pytest_runtest_setup = pytest_collection


def run_tests(copy, tests):
    sys.path.insert(0, str(copy))
    sys.dont_write_bytecode = True
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    for test in tests:
        quiet = ["-xq", "-p", "no:cacheprovider", "--tb=no"]
        code = pytest.main([*quiet, "-m", "not full", "-k", "not golden", str(test)], [Watchdog()])
        if code not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
            sys.exit(1)
    assert Path(sys.modules["mafiazoo.rules"].__file__).is_relative_to(copy)


def passes(copy, tests):
    child = multiprocessing.get_context("fork").Process(target=run_tests, args=(copy, tests))
    child.start()
    child.join()
    return child.exitcode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT / "rules"])
    parser.add_argument("--mutants", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--green", action="store_true", help="the tests are known to pass without a mutant")
    args = parser.parse_args()
    for library in ("hypothesis", "jinja2", "numpy", "pettingzoo", "pydantic", "typer", "yaml"):
        importlib.import_module(library)  # once here, and not in each child
    files = sorted(
        file.resolve() for path in args.paths for file in ([path] if path.is_file() else path.rglob("*.py"))
    )
    every = [mutant for file in files for mutant in mutants(file)]
    sample = Random(args.seed).sample(every, min(args.mutants, len(every)))
    sources = [mutated(*mutant) for mutant in sample]
    survivors = 0
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder).resolve()
        shutil.copytree(ROOT / "rules", copy / "mafiazoo" / "rules")
        for tests in {tuple(tests_for(path)) for path, _, _ in sample}:
            if not args.green and not passes(copy, tests):
                sys.exit(f"the tests fail without a mutant: {tests[0]}")
        for (path, node, written), source in zip(sample, sources, strict=True):
            target = copy / "mafiazoo" / path.relative_to(ROOT)
            original = target.read_bytes()
            target.write_bytes(source)
            if passes(copy, tests_for(path)):
                survivors += 1
                print(
                    f"{path.relative_to(ROOT)}:{node.lineno}: {ast.unparse(node)}  ->  {written}", flush=True
                )
            target.write_bytes(original)
            print(".", end="", file=sys.stderr, flush=True)
    killed = len(sample) - survivors
    print(f"{killed} of {len(sample)} mutants killed ({killed / len(sample):.1%}), sampled from {len(every)}")


if __name__ == "__main__":
    main()
