"""The decisions of many seats in many games, and which of them get the credit for what follows."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

DECAY = 0.7
"""GAE's lambda. It counts from move to move: nothing happens until a move is whole, so its first token has
as much to do with the result as its last."""
_OPEN, _ENDED = -1, -2


class Rollout:
    """Each decision is linked to the same seat's next one, or to the end of its game.

    A seat's latest decision has nothing after it yet. It is kept for the next rollout.
    """

    def __init__(self, games: int, seats: int, steps: int) -> None:
        self.capacity = games * (steps + seats)
        self.columns: dict[str, NDArray[Any]] = {}
        self._next = np.zeros(self.capacity, np.int64)
        self._rewards = np.zeros(self.capacity, np.float32)
        self._latest = np.full((games, seats), _OPEN)
        self._steps = [0]
        """Where the decisions of each step begin."""

    def add(
        self, games: NDArray[np.intp], seats: NDArray[np.int64], columns: Mapping[str, NDArray[Any]]
    ) -> None:
        """One decision in each of these games. `value` and `in_mid_move` are among the columns."""
        start = self._steps[-1]
        places = np.arange(start, start + len(games))
        for name, rows in columns.items():
            if name not in self.columns:
                self.columns[name] = np.zeros((self.capacity, *rows.shape[1:]), rows.dtype)
            self.columns[name][start : start + len(games)] = rows
        earlier = self._latest[games, seats]
        self._next[earlier[earlier >= 0]] = places[earlier >= 0]
        self._next[places], self._latest[games, seats] = _OPEN, places
        self._steps.append(start + len(games))

    def end(self, games: NDArray[np.intp], rewards: NDArray[np.float32]) -> None:
        """These games are over, with a row of rewards each."""
        last = self._latest[games]
        self._next[last[last >= 0]], self._rewards[last[last >= 0]] = _ENDED, rewards[last >= 0]
        self._latest[games] = _OPEN

    def advantages(self) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """The places of the decisions that can be judged, and the advantage of each decision."""
        advantages = np.zeros(self._steps[-1], np.float32)
        for start, stop in reversed(list(pairwise(self._steps))):
            values, after = self.columns["value"], self._next[start:stop]
            later = np.maximum(after, 0)
            decay = np.where(self.columns["in_mid_move"][later], 1, DECAY)
            outlook = values[later] + decay * advantages[later]
            outlook = np.where(after == _ENDED, self._rewards[start:stop], outlook)
            advantages[start:stop] = np.where(after == _OPEN, 0, outlook - values[start:stop])
        return np.flatnonzero(self._next[: len(advantages)] != _OPEN), advantages

    def clear(self) -> None:
        waiting = self._latest >= 0
        kept = self._latest[waiting]
        for column in self.columns.values():
            column[: len(kept)] = column[kept]
        self._latest[waiting], self._next[: len(kept)] = np.arange(len(kept)), _OPEN
        self._steps = [0, len(kept)] if len(kept) else [0]
