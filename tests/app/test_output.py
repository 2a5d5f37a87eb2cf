"""Agents that print or hang, and writes that fail."""

import json
import logging
import os
import subprocess
import sys
import threading

import pytest

from mafiazoo.agents import Agent, watchdog
from mafiazoo.evals.play import processes
from mafiazoo.evals.play.asking import ask_move
from mafiazoo.rules.text.files import WriteError, replacing, write_file
from support.cli import run
from support.model_seats import sheriff_at_night

NOISY = """
import atexit, os
print("imported")
atexit.register(print, "leaving")

class Noisy:
    def __init__(self):
        print("made")

    def act(self, view):
        print("thinking")
        os.write(1, b"from a library")
        return view.legal_moves[0]
"""


@pytest.mark.parametrize("command", ["simulate mini --games 2", "play mini"])
def test_json_is_all_that_reaches_standard_output(command, tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY, "utf-8")
    args = [sys.executable, "-m", "mafiazoo.app", *command.split(), "--seats", "python:noisy:Noisy", "--json"]
    done = subprocess.run(args, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["faults"] == 0
    assert all(word in done.stderr for word in ("imported", "made", "thinking", "a library", "leaving"))


def test_an_agent_that_hangs_is_named_with_its_place(monkeypatch, caplog):
    told = threading.Event()

    class Stuck(Agent):
        def act(self, view):
            assert told.wait(60)
            return "check Bo"

    monkeypatch.setattr(watchdog, "TICK", 0.01)
    monkeypatch.setattr(
        logging.getLogger("mafiazoo"), "handlers", [caplog.handler, handler := logging.Handler()]
    )
    handler.emit = lambda record: "Stuck" in record.getMessage() and told.set()
    assert not ask_move(Stuck(), sheriff_at_night()).fault
    assert "for the agent Stuck in seat 0 (" in caplog.text


def test_a_failed_write_names_the_file_and_leaves_the_old_one(tmp_path):
    path = tmp_path / "report.html"
    write_file(path, "old")
    with pytest.raises(WriteError, match=r"report\.html: No space left"), replacing(path) as draft:
        draft.write_bytes(b"ne")
        raise OSError(28, "No space left on device")
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]
    for bad in (tmp_path, tmp_path / "absent" / "page.html"):
        with pytest.raises(WriteError, match=bad.name):
            write_file(bad, "new")


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    (file := tmp_path / ("long" * 63)).touch(0o600)
    (link := tmp_path / "link").symlink_to(file)
    write_file(link, "new")
    assert (link.is_symlink(), file.read_bytes(), file.stat().st_mode & 0o777) == (True, b"new", 0o600)


def test_the_viewer_names_the_file_that_it_cannot_write(tmp_path):
    run("play", "mini", "--out", tmp_path / "game.jsonl")
    result = run("replay", tmp_path / "game.jsonl", "--html", tmp_path / "absent" / "page.html")
    assert result.code == 2 and "cannot write" in result.err and "page.html" in result.err


def test_windows_gets_no_more_workers_than_it_can_wait_on(monkeypatch):
    monkeypatch.setattr(processes, "ProcessPoolExecutor", lambda workers, *_: workers)
    monkeypatch.setattr(sys, "platform", "win32")
    assert [processes.process_pool(workers) for workers in (8, 128)] == [8, 61]
