"""Which seats of a batch's games are the caller's, and which seeds the games have."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Integral
from random import Random
from typing import Any

from ..rules import Game, Rules, SetupError
from ..rules.core.errors import unknown
from ..rules.core.options import as_id
from .opponents import Opponents, Pool, Seat

Learners = int | str | Sequence[int]
"""How many seats to draw for each game; or a side, a role, or a list of seats."""
LAST_SEED = 2**63 - 1
MULTIPLIER, INCREMENT = 6364136223846793005, 1442695040888963407


def next_seed(seed: int) -> int:
    """The seed of the game that follows, by Knuth's linear generator, which both engines can work out."""
    return (seed * MULTIPLIER + INCREMENT) & LAST_SEED


def _is_number(given: object) -> bool:
    """A mask of seats must not be read as the seats 0 and 1."""
    return not isinstance(given, bool) and isinstance(given, Integral)


class Seating:
    """The learners are `drawn` seats, or those of a `side` or a `role`, or else the `seats` listed."""

    def __init__(self, rules: Rules, opponents: Opponents | None, learners: Learners | None) -> None:
        self.rules, self.drawn, self.side, self.role = rules, 0, "", ""
        self.seats = tuple(rules.seats)
        self.pool = None if opponents is None else Pool(opponents, len(rules.seats) - 1)
        if self.pool:
            self._read(1 if learners is None else learners)
        elif learners is not None:
            raise SetupError("learners needs opponents, who play the other seats")

    def _read(self, learners: Any) -> None:
        rules, count = self.rules, len(self.rules.seats)
        if isinstance(learners, str):
            name = as_id(learners)
            if name not in rules.side and name not in rules.role:
                raise SetupError(unknown("side or role", name, [*rules.side, *rules.role]))
            self.side, self.role = (name, "") if name in rules.side else ("", name)
        elif _is_number(learners):
            if not 1 <= int(learners) <= count:
                raise SetupError(f"learners is a number of seats from 1 to {count}, not {learners}")
            self.drawn = int(learners)
        else:
            listed: list[Any] = list(learners) if hasattr(learners, "__iter__") else []
            if not listed or not all(_is_number(seat) and seat in rules.seats for seat in listed):
                raise SetupError(f"learners lists seats from 0 to {count - 1}, not {learners!r}")
            self.seats = tuple(sorted({int(seat) for seat in listed}))

    def learners(self, game: Game) -> list[int]:
        """The caller's seats in a game that has just been dealt. There may be none."""
        if self.side:
            return [seat for seat in self.rules.seats if game.sides[seat] == self.side]
        if self.role:
            return [seat for seat, entry in enumerate(game.deal) if self.role in entry.split("+")]
        if not self.drawn:
            return list(self.seats)
        chosen: list[int] = []
        seated, draw = [seat for seat in self.rules.seats if game.roles[seat]], game.seed
        for place, seat in enumerate(seated):
            draw = next_seed(draw)
            if (draw >> 31) % (len(seated) - place) < self.drawn - len(chosen):
                chosen.append(seat)
        return chosen

    def lineup(self, game: Game, learners: Sequence[int]) -> dict[int, Seat]:
        """The agent of each other seat."""
        if not self.pool:
            return {}
        drawn = self.pool.draw(Random(f"lineup/{game.seed}")) if len(self.pool.lineups) > 1 else 0
        others = (seat for seat in self.rules.seats if seat not in learners)
        return dict(zip(others, self.pool.lineups[drawn], strict=False))
