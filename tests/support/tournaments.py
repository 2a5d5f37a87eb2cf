"""Runs for tests, in this process or in one that can be killed."""

import json
import subprocess
import sys

import numpy as np

from mafiazoo.agents.policy import Policy
from mafiazoo.agents.policy.network import Shape
from mafiazoo.agents.policy.wiring import Wiring
from mafiazoo.evals.records import read_record
from mafiazoo.evals.scores import score_run
from mafiazoo.evals.tournament import Plan, play_run, read_config
from mafiazoo.rules import load_rules

QUICK = {
    "ruleset": "mini",
    "agents": "random",
    "panel": "random",
    "deals": 4,
    "workers": 1,
    "yardsticks": False,
}


def plan_of(**keys):
    return Plan.of(read_config(**QUICK | keys))


def play(out, **keys):
    config = read_config(**QUICK | {"out": out} | keys)
    return play_run(Plan.of(config), config.keys)


def model(server, name="m", **settings):
    return {name: {"seat": server.spec(name), "backoff": 0, **settings}}


def untrained_policy(ruleset):
    rules, shape, rng = load_rules(ruleset), Shape(2, 2, 1), np.random.default_rng(0)
    sizes = Wiring.of(rules).sizes(shape)
    return Policy.made_for(
        rules, shape, {name: rng.integers(-1, 2, size) / 8 for name, size in sizes.items()}
    )


def files(out):
    return {path.name: path.read_bytes() for path in sorted((out / "games").iterdir())}


def records(out):
    return [read_record(path) for path in sorted((out / "games").iterdir())]


def results(out):
    """The scores, less what depends on the clock, the port and the luck of the connection."""

    def timeless(value):
        if isinstance(value, dict):
            skipped = ("seconds", "transport_failures", "run", "server")
            return {key: timeless(part) for key, part in value.items() if not key.startswith(skipped)}
        return [timeless(part) for part in value] if isinstance(value, list) else value

    return timeless(score_run(out))


def start(*args, **more):
    return subprocess.Popen([sys.executable, *map(str, args)], **more)


def start_eval(path, **keys):
    path.write_text(json.dumps(QUICK | keys, default=str), encoding="utf-8")
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return start("-m", "mafiazoo.app", "eval", path, **pipes)
