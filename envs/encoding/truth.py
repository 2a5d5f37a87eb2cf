"""What a critic may know and a policy may not."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...rules import Game, Rules, View


class Truth:
    """For each seat: its role and its side, one-hot, and how much the uninformed agents suspect it."""

    def __init__(self) -> None:
        self._beliefs: dict[int, Mapping[int, float]] = {}

    @staticmethod
    def shape(rules: Rules) -> tuple[int, int]:
        return len(rules.seats), len(rules.role) + len(rules.side) + 1

    def copy(self) -> "Truth":
        twin = Truth()
        twin._beliefs = self._beliefs.copy()
        return twin

    def hear(self, agent: Any, view: View) -> None:
        """Note the beliefs of a bot that has just moved. A model's would have to be paid for."""
        side = view.rules.side.get(view.side)
        if side and side.uninformed and not agent.slow and (belief := agent.believe(view)):
            self._beliefs[view.seat] = getattr(belief, "chances", belief)

    def of(self, game: Game) -> NDArray[np.float32]:
        roles, sides, living = list(game.rules.role), list(game.rules.side), game.living
        truth = np.zeros(self.shape(game.rules), np.float32)
        for seat, (role, side) in enumerate(zip(game.roles, game.sides, strict=True)):
            if role in roles and side in sides:
                truth[seat, roles.index(role)] = truth[seat, len(roles) + sides.index(side)] = 1
        if beliefs := [self._beliefs[seat] for seat in living if seat in self._beliefs]:
            for seat in living:
                truth[seat, -1] = min(
                    1, max(0, sum([chances.get(seat, 0) for chances in beliefs]) / len(beliefs))
                )
        return truth
