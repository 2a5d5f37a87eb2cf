import io
from types import SimpleNamespace

import pytest

from mafiazoo.agents import Agent, agent_seed, make_agent, read_seats
from mafiazoo.rules import Game, SetupError
from support.cli import run

OWN = """
class First:
    def act(self, view):
        return str(view.legal_moves[0])

class Keen:
    def __init__(self, seed, keenness=1):
        self.given = seed, keenness
    def act(self, view):
        return "pass"
    def believe(self, view):
        return self.given
"""


@pytest.fixture
def own_module(tmp_path, monkeypatch):
    (tmp_path / "own_seats.py").write_text(OWN, "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


def test_the_last_entry_fills_the_table():
    assert read_seats("human, random ,heuristic", 5) == ["human", "random"] + ["heuristic"] * 3


@pytest.mark.parametrize(
    ("specs", "cause"), [("a,,b", "empty entry"), ("", "empty entry"), ("a,b,c", "3 seats")]
)
def test_a_bad_list(specs, cause):
    with pytest.raises(SetupError, match=cause):
        read_seats(specs, 2)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("heuristc", "did you mean 'heuristic'"),
        ("llm:", "unknown seat"),
        ("python:nowhere:Bot", "cannot load nowhere:Bot"),
        ("python:json", "MODULE:NAME"),
        ("python:json:JSONDecoder", "method act"),
    ],
)
def test_a_bad_spec(spec, cause):
    with pytest.raises(SetupError, match=cause):
        make_agent(spec)


def test_a_class_of_ones_own_needs_only_act(own_module):
    assert (
        run("play", "finnish", "--seats", "python:own_seats:First", "--seed", 1, "--json").json["faults"] == 0
    )
    assert make_agent("python:own_seats:First").believe(None) is None


def test_it_gets_the_seed_and_settings_that_it_asks_for(own_module):
    assert make_agent("python:own_seats:Keen", 7, settings={"keenness": 3}).believe(None) == (7, 3)
    with pytest.raises(SetupError, match="keeness"):
        make_agent("python:own_seats:Keen", settings={"keeness": 3})
    with pytest.raises(SetupError, match="temperature"):
        make_agent("random", settings={"temperature": 1})


def test_an_agents_stream_is_its_own_and_new_for_each_decision():
    seeds = {
        agent_seed(seed, seat, stream) for seed in range(3) for seat in range(3) for stream in ("", "copy")
    }
    assert len(seeds) == 18
    assert len({Agent(5).rng(SimpleNamespace(turn=turn)).random() for turn in range(5)}) == 5


def test_a_person_is_told_what_was_wrong_and_sees_only_their_own_view(monkeypatch):
    seed = next(seed for seed in range(99) if Game("mini", seed).roles[0] == "mafia")
    target = Game("mini", seed).living[1]
    monkeypatch.setattr(
        "sys.stdin", io.StringIO(f"rules\n\nvote 1\nsay: hello\npass\nvote 0\nvote {target}\n")
    )
    result = run("play", "mini", "--seats", "human,heuristic", "--seed", seed, "--json")
    assert result.json["faults"] == 0
    for shown in (
        "Ann is the Mafia.",
        "## Roles",
        "is not offered now",
        'Ann says: "hello"',
        "breaks RF-8",
    ):
        assert shown in result.err
    assert "is the Detective" not in result.err


def test_a_person_who_leaves_ends_the_game_with_a_message(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    result = run("play", "finnish", "--seats", "human", "--seed", 1)
    assert result.code == 2
    assert "input ended" in result.err
