"""Who plays the seats that are not the learner's."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from math import isfinite
from pkgutil import resolve_name
from random import Random
from typing import Any, Protocol, cast

import numpy as np
from numpy.typing import NDArray

from ..rules import Move, Rules, SetupError, View
from ..rules.core.seeds import agent_seed
from ..rules.mechanics.floor import BIDDING
from .encoding.tokens import Mask

Seat = str | Callable[[int], "Opponent"]
"""A seat's spec, or a function from a seed to an agent."""
Lineup = Seat | Sequence[Seat]
"""The other seats in order. The last entry fills the rest."""
Opponents = Lineup | Mapping[Any, float]
"""One lineup, or several with weights, of which each game draws one."""

OPPONENT_MAKERS = {"*": "mafiazoo.agents:make_agent"}
"""The registry of seat specs: for a spec's first word, or `*` for any other, the import path of a function
from the spec and a seed to an agent. As in Gymnasium's registry, it is imported when it is first needed."""


class Batched(Protocol):
    """An agent whose attribute `batched` holds one of these is played through it, many games at once."""

    def choose(
        self, rules: Rules, observations: NDArray[np.float32], masks: Mask, lots: Sequence[float]
    ) -> Sequence[int]:
        """A token for each row. `lots` are uniform draws from the seats' own generators."""
        ...


def reads_rules(batched: Batched, rules: Rules) -> bool:
    """False in open talk for one whose `open_talk` is false. Its agent must then be asked instead."""
    return BIDDING.id not in rules.topic or getattr(batched, "open_talk", True)


class Opponent(Protocol):
    """What the environments use of `mafiazoo.agents.Agent`."""

    def act(self, view: View) -> Any: ...
    def fall_back(self, view: View, fault: str) -> tuple[Move, str]: ...
    def rng(self, view: View) -> Random: ...


class Pool:
    """Lineups with their weights."""

    def __init__(self, opponents: Opponents, seats: int) -> None:
        weighted = cast(Mapping[Any, Any], opponents) if isinstance(opponents, Mapping) else None
        lineups = cast(list[Any], [opponents] if weighted is None else list(weighted))
        self.lineups = [_read_lineup(lineup, seats) for lineup in lineups]
        self.weights: list[Any] = [1] if weighted is None else list(weighted.values())
        numbers = all(isinstance(weight, (int, float, np.number)) for weight in self.weights)
        if not numbers or not all(isfinite(w) and w >= 0 for w in self.weights) or not any(self.weights):
            raise SetupError("the weights of opponents are numbers from 0 up, and one must be above 0")
        for seat in dict.fromkeys(seat for lineup in self.lineups for seat in lineup):
            make_opponent(seat, 0, 0)

    def draw(self, rng: Random) -> int:
        """The index of a lineup, drawn by weight."""
        return rng.choices(range(len(self.lineups)), self.weights)[0]


def _read_lineup(lineup: Any, seats: int) -> list[Seat]:
    if isinstance(lineup, str):
        lineup = [spec.strip() for spec in lineup.split(",")]
    listed: list[Any] = list(lineup) if isinstance(lineup, Sequence) else [lineup]  # pyright: ignore[reportUnknownArgumentType]
    if not listed or not all(seat and (isinstance(seat, str) or callable(seat)) for seat in listed):
        raise SetupError(f"an opponent is a seat such as 'heuristic', or a class of agent; got {listed!r}")
    if len(listed) > seats:
        raise SetupError(f"{len(listed)} opponents are listed, but the table has {seats} other seats")
    return listed + listed[-1:] * (seats - len(listed))


def make_opponent(given: Seat, game_seed: int, seat: int) -> Opponent:
    """The agent, with the seed that it would have at this seat of a tournament's game."""
    seed = agent_seed(game_seed, seat)
    if not isinstance(given, str):
        return given(seed)
    maker = OPPONENT_MAKERS.get(given.partition(":")[0], OPPONENT_MAKERS["*"])
    return resolve_name(maker)(given, seed)
