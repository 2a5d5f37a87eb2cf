"""Files as format 1 wrote them. They are never made again: a later format adds a folder beside this one."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from mafiazoo.agents import Call
from mafiazoo.agents.policy import Header as PolicyHeader
from mafiazoo.agents.policy import Policy
from mafiazoo.evals.export import TABLES
from mafiazoo.evals.records import Header, read_record
from mafiazoo.evals.scores import score_run
from mafiazoo.evals.tournament import read_run
from mafiazoo.evals.tournament.config import RunConfig
from mafiazoo.evals.tournament.run_file import Run
from mafiazoo.rules import MafiazooError
from support.cli import run

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
DOCS = Path(__file__).parents[2] / "docs"


def test_a_record_opens():
    record = read_record(FIXTURES / "game.jsonl")
    assert (record.header.seats[1], record.view(1).role, record.view(2).role) == (
        "mock",
        "mafia",
        "detective",
    )
    assert (len(record.moves), len(record.probes), len(record.calls), record.faults) == (9, 3, 5, 1)
    assert record.outcome.winners == ("town",)


def test_a_run_folder_opens():
    settings = read_run(FIXTURES / "run")
    assert (settings.ruleset, settings.deals, settings.panel[0].seat) == ("mini", 2, "heuristic")
    scores = score_run(FIXTURES / "run")["agents"]["heuristic"]
    assert scores["win_rate"]["value"] == 0.5 and scores["deception"] is not None


def test_a_policy_opens():
    policy = Policy.load(FIXTURES / "policy.npz")
    assert (policy.header.ruleset, policy.shape) == ("mini", (2, 2, 1)) and policy.weights


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("run/games/000000-heuristic-3ebd2249.jsonl", "report"),
        ("run/games/000000-heuristic-3ebd2249.jsonl", "export"),
        ("run/run.json", "report"),
        ("run/run.json", "export"),
    ],
)
def test_a_newer_format_says_to_upgrade(tmp_path, file, command):
    path = Path(shutil.copytree(FIXTURES, tmp_path / "copy"), file)
    path.write_bytes(re.sub(rb'"format": ?1', b'"format":2', path.read_bytes()))
    result = run(command, tmp_path / "copy" / "run")
    assert result.code == 2 and re.search("has format 2, newer .* upgrade", result.err)


def test_a_newer_policy_says_to_upgrade(tmp_path):
    np.savez(tmp_path / "new.npz", header=np.array('{"format": 2}'))
    with pytest.raises(MafiazooError, match=r"format 2, newer .* upgrade"):
        Policy.load(tmp_path / "new.npz")


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("formats.md", [name for model in (Header, Call, Run, PolicyHeader) for name in model.model_fields]),
        ("tournaments.md", [*RunConfig.model_fields, *(f"{table}.csv" for table in TABLES)]),
    ],
)
def test_every_field_is_documented(page, names):
    text = (DOCS / page).read_text(encoding="utf-8")
    assert [name for name in names if f"`{name}`" not in text] == []
