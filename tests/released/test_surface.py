"""Programs that were written against a release keep working. The pins beside this file never change."""

import inspect
import json
import re
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

import pytest

from mafiazoo.rules import Game
from mafiazoo.rules.compat.aliases import ALIASES
from support import surface

PINS = [json.loads(path.read_text("utf-8")) for path in sorted(Path(__file__).parent.glob("*/surface.json"))]
NAMES = {path: listed.split() for pins in PINS for path, listed in pins["names"].items()}


def is_instance_attribute(path):
    owner, _, member = path.rpartition(".")
    cls = surface.resolve(owner)
    return inspect.isclass(cls) and (
        member in surface.members(cls) or (cls is Game and hasattr(Game("mini"), member))
    )


def breaks(path, old):
    """Why a call that fitted the released parameters would now fail, if it would."""
    try:
        thing = surface.resolve(path)
    except (ImportError, AttributeError) as error:
        return "" if "." in path.partition(":")[2] and is_instance_attribute(path) else str(error)
    if isinstance(thing, property) and old:
        owner, _, member = path.rpartition(".")
        thing = getattr(surface.resolve(owner), renamed(surface.resolve(owner)).get(member, member))
        if isinstance(thing, property):
            return ""
    new = surface.parameters(thing)
    if inspect.isclass(thing):
        old = [re.sub(r"\w+", lambda name: renamed(thing).get(name[0], name[0]), word) for word in old]
    by_position = [word.rstrip("=") for word in takewhile(lambda word: word[0] != "*", old)]
    gone = [word for word in old if word[0] != "*" and not {word, f"{word}="} & set(new)]
    needed = [word for word in new if word[0] != "*" and word[-1] != "=" and word not in old]
    closed = any(word.startswith("**") for word in old) and not any(word.startswith("**") for word in new)
    if gone or needed or closed or by_position != [word.rstrip("=") for word in new[: len(by_position)]]:
        return f"took ({' '.join(old)}), and now takes ({' '.join(new)})"
    return ""


def renamed(cls):
    """The old and new names of a class's members."""
    owners = {base.__name__ for base in cls.__mro__}
    pairs = [(old.partition(":")[2].split("."), new) for old, new in ALIASES.items()]
    return {old[1]: new.rpartition(".")[2] for old, new in pairs if len(old) == 2 and old[0] in owners}


@pytest.mark.parametrize(
    "trains", [False, pytest.param(True, marks=pytest.mark.full)], ids=["base", "training"]
)
def test_every_name_takes_the_same_calls(trains):
    chosen = {path: old for path, old in NAMES.items() if (".agents.training" in path) == trains}
    assert chosen
    assert {path: why for path, old in chosen.items() if (why := breaks(path, old))} == {}


@pytest.mark.parametrize("pins", PINS)
def test_every_command_takes_the_same_flags(pins):
    now = surface.flags()
    for command, old in pins["flags"].items():
        assert {word.rstrip("!") for word in old} <= {word.rstrip("!") for word in now[command]}, command
        assert {word for word in now[command] if word.endswith("!")} <= set(old), command


@pytest.mark.parametrize("pins", PINS)
def test_every_route_is_served(pins):
    assert set(pins["routes"]) <= set(surface.routes())


def test_old_names_work_in_a_new_process():
    program = """
from mafiazoo.evals.match import Match
from mafiazoo.rules.baseline import baseline
from mafiazoo.rules.core import *
import mafiazoo.rules
assert mafiazoo.rules.baseline is baseline and mafiazoo.rules.deals.draw_deal and talk.say
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        surface.resolve("mafiazoo.rules.core.nothing")
    with pytest.raises(AttributeError):
        surface.resolve("mafiazoo.rules.core:nothing")
