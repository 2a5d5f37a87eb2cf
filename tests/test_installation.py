"""The package as a stranger gets it: in a clean environment, away from the checkout."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCES = (
    "rules",
    "envs",
    "prompts",
    "agents",
    "evals",
    "app",
    "docs/rulebooks",
    "examples",
    "pyproject.toml",
    "README.md",
    "LICENSE",
)
pytestmark = pytest.mark.full


def call(*args, cwd):
    # An ASCII locale shows up any file that is read or written without an encoding.
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONPATH": ""}
    done = subprocess.run(
        args, cwd=cwd, env=os.environ | plain, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that changes not yet committed are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    listed = call("git", "ls-files", "--cached", "--others", "--exclude-standard", *SOURCES, cwd=ROOT)
    for name in listed.splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for command in (("init",), ("add", "."), ("commit", "-m", "All")):
        call("git", *author, *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(sys.executable, "-m", "build", "--outdir", folder, repository, cwd=folder)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def scripts(wheel):
    call(sys.executable, "-m", "venv", "env", cwd=wheel.parent)
    scripts = wheel.parent / "env" / ("Scripts" if os.name == "nt" else "bin")
    source = f"mafiazoo[web] @ {wheel.as_uri()}"
    call(scripts / "python", "-m", "pip", "install", "--no-compile", source, cwd=wheel.parent)
    return scripts


def test_git_installs_the_very_files_of_the_wheel(wheel, repository, tmp_path):
    def contents(path):
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/RECORD")}

    source = f"git+{repository.as_uri()}".replace("///", "//localhost/")  # older pips want a host
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", f"mafiazoo @ {source}", cwd=tmp_path)
    assert contents(tmp_path / wheel.name) == contents(wheel)


def test_eval(scripts, tmp_path):
    args = ("--ruleset", "finnish", "--agents", "heuristic", "--deals", "7", "--out", "run", "--json")
    assert json.loads(call(scripts / "mafiazoo", "eval", *args, cwd=tmp_path))["games"] == 7
    assert "Leaderboard" in (tmp_path / "run" / "report.html").read_text("utf-8")


def test_the_rulebooks_are_shipped(scripts, tmp_path):
    assert call(scripts / "mafiazoo", "rulesets", "FI-16", cwd=tmp_path).startswith("FI-16 The town wins")


def test_the_shipped_policy_plays_without_torch(scripts, tmp_path):
    assert "torch" not in call(scripts / "python", "-m", "pip", "list", cwd=tmp_path)
    played = call(
        scripts / "mafiazoo", "play", "finnish", "--seats", "policy:default", "--json", cwd=tmp_path
    )
    assert json.loads(played)["faults"] == 0


def test_serve(scripts, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen([scripts / "mafiazoo", "serve", "--port", str(port)], cwd=tmp_path) as server:
        try:
            for _ in range(600):
                try:
                    page = direct.open(f"http://127.0.0.1:{port}/", timeout=10).read()
                    break
                except OSError:
                    assert server.poll() is None
                    time.sleep(0.1)
        finally:
            server.terminate()
    assert b"<script" in page


def test_a_package_of_ones_own_is_installed_and_played(scripts, repository, tmp_path):
    call(
        scripts / "python", "-m", "pip", "install", repository / "examples" / "witch_and_hunter", cwd=tmp_path
    )
    assert " witch" in call(scripts / "mafiazoo", "play", "village", "--seed", "1", cwd=tmp_path)
    assert json.loads(call(scripts / "mafiazoo", "check", "village", "--games", "2", "--json", cwd=tmp_path))[
        "passed"
    ]
