"""How each ruleset is fitted."""

from typing import Any, NamedTuple

from .listening import Ridges


class Schedule(NamedTuple):
    rounds: int
    steps: int
    """In each round. After each, both sides' tactics and the listener learn a little."""
    games: int
    """In each step."""
    scripts: int
    """How many each round's search draws."""
    tables: tuple[tuple[dict[str, Any], int], ...]
    """Options, and how often they are played. The search uses the first."""
    silence: float
    """The log odds that a day's silence adds to guilt: as much as is fair to a silent honest player, since
    with less a liar gains little by speaking."""
    ridges: Ridges
    pace: float = 1
    """How far the tactics move at each step. Where one side nearly always wins, a choice changes little."""
    bots: int = 1
    """How many times as often as usual `bayes` or `heuristic` plays the town, outside the searches."""
    practice: int = 0
    """Steps for the hidden side alone, at the end. With too many it outgrows its listener, which then
    misjudges it."""


SCHEDULES = {
    "finnish": Schedule(
        8, 10, 400, 50, (({}, 17), ({"players": 6}, 1), ({"players": 9}, 1), ({"rounds": 1}, 1)),
        silence=0.15, ridges=Ridges(2, 2, 3), pace=1.5, bots=3,
    ),
    "plain": Schedule(
        7, 6, 1000, 50,
        (
            ({}, 15), ({"players": 9, "doctor": True}, 2), ({"rounds": 2, "reveal": True}, 2),
            ({"doctor": True, "first": "day"}, 1),
        ),
        silence=0.32, ridges=Ridges(0.8, 0, 1.5), pace=2.5, bots=8, practice=12,
    ),
    "mini": Schedule(6, 10, 500, 40, (({}, 1),), silence=-0.3, ridges=Ridges(1, 2, 0)),
    "werewolf": Schedule(
        8, 10, 300, 20,
        (({}, 15), ({"preset": "eight"}, 2), ({"preset": "six"}, 2), ({"preset": "five"}, 2)),
        silence=0.25, ridges=Ridges(4, 4, 6), pace=1.5, practice=9,
    ),
}  # fmt: skip
