"""Who sits at the tables from which `reference` learns."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ....agents import Agent, agent_seed
from ....agents.bayes import BayesAgent
from ....agents.heuristic import HeuristicAgent
from ....agents.random_agent import RandomAgent
from ....agents.reference import ReferenceAgent
from ....agents.responses import Response
from ....agents.scripts import Script, ScriptAgent
from ....agents.strategies import play_strategy
from ....rules import Game
from ....rules.analysis.suspicion import is_hidden
from ...exploit.families import HELD_OUT, HIDDEN, draw_script
from .styles import SILENT, Style, StyledAgent

FAMILIES = tuple(family for family in HIDDEN if family not in HELD_OUT)
BOTS = ("bayes", "heuristic")
_TOWNS = {
    "reference": 38,
    "one stranger": 20,
    "some strangers": 15,
    "strangers": 12,
    "bayes": 3,
    "heuristic": 3,
}
_TEAMS = {
    "reference": 26,
    "response": 24,
    "one stranger": 20,
    "strangers": 10,
    "script": 2,
    "find": 8,
    "bayes": 4,
    "heuristic": 6,
}
_STRANGERS = {
    False: {"style": 54, "silent": 23, "script": 15, "bayes": 4, "heuristic": 3, "random": 1},
    True: {
        "style": 55,
        "cunning": 20,
        "silent": 6,
        "script": 6,
        "bayes": 2,
        "heuristic": 2,
        "random": 2,
        "muddled": 7,
    },
}
"""By whether the side is hidden. The town's silent players offset the many silent parts of scripts."""


class Find(NamedTuple):
    """What a search has found for the hidden side or, if `alone`, for one seat among `reference`."""

    strategy: Script | Response
    alone: bool = False


def seat_table(
    game: Game,
    rng: Random,
    finds: Sequence[Find],
    response: Response,
    find: Find | None = None,
    bots: int = 1,
) -> tuple[dict[int, Agent], str, str]:
    """The agents of one game, and the names of its town and of its hidden side.

    `find` fixes the latter. Towns of `bayes` and `heuristic` come `bots` times as often as usual.
    """
    towns = _TOWNS | {bot: bots * _TOWNS[bot] for bot in BOTS}
    town, team = _pick(towns, rng), "find" if find else _pick(_TEAMS, rng)
    hidden = [seat for seat in game.rules.seats if is_hidden(game.rules, game.sides[seat])]
    honest = [seat for seat in game.rules.seats if seat not in hidden]
    if team in ("script", "find", "response"):
        find = Find(response) if team == "response" else find
        find = find or (
            rng.choice(finds) if finds and team == "find" else Find(_script(game, hidden[0], rng))
        )
        agents = _seat_side(game, hidden, "reference", rng)
        for seat in [rng.choice(hidden)] if find.alone else hidden:
            agents[seat] = play_strategy(find.strategy, agent_seed(game.seed, seat))
    else:
        agents = _seat_side(game, hidden, team, rng)
    return agents | _seat_side(game, honest, town, rng), town, team


def _seat_side(game: Game, seats: list[int], name: str, rng: Random) -> dict[int, Agent]:
    many = {"one stranger": 1, "some strangers": (len(seats) + 1) // 2, "strangers": len(seats)}.get(name, 0)
    strangers = _STRANGERS[is_hidden(game.rules, game.sides[seats[0]])]
    kinds = dict.fromkeys(seats, "reference" if many else name)
    kinds |= {seat: _pick(strangers, rng) for seat in rng.sample(seats, many)}
    return {seat: _make(game, seat, kind, rng) for seat, kind in kinds.items()}


def _make(game: Game, seat: int, kind: str, rng: Random) -> Agent:
    seed = agent_seed(game.seed, seat)
    if kind in ("style", "silent"):
        return StyledAgent(Style.draw(rng) if kind == "style" else SILENT._replace(whim=rng.random()), seed)
    if kind == "cunning":
        return StyledAgent(Style(cunning=True), seed)
    if kind == "muddled":
        return StyledAgent(Style.draw(rng)._replace(babble=rng.uniform(0.1, 0.7)), seed)
    if kind == "script":
        return ScriptAgent(_script(game, seat, rng), seed)
    return {
        "reference": ReferenceAgent,
        "bayes": BayesAgent,
        "heuristic": HeuristicAgent,
        "random": RandomAgent,
    }[kind](seed)


def _script(game: Game, seat: int, rng: Random) -> Script:
    side = game.sides[seat]
    family = rng.choice(FAMILIES) if is_hidden(game.rules, side) else "testifying"
    return draw_script(game.rules, side, family, rng)


def _pick(weights: dict[str, int], rng: Random) -> str:
    return rng.choices([*weights], [*weights.values()])[0]
