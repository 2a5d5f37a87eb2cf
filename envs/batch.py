"""Many games at once, with a row for the seat that is to move in each."""

from __future__ import annotations

import secrets
import warnings
from collections.abc import Sequence
from numbers import Integral
from typing import Any, Literal, NamedTuple, Protocol, Self

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..rules import Game, IllegalMove, Rules, Ruleset, SetupError, load_rules
from .batch_python import PythonEngine
from .compiled.coverage import why_not_compiled
from .encoding.format import Format, rotate_events
from .encoding.layout import Layout
from .encoding.tokens import Vocabulary
from .opponents import Opponents, Seat
from .seating import LAST_SEED, Learners, Seating, next_seed
from .shards import check_sizes

Arrays = dict[str, NDArray[Any]]


class BatchStep(NamedTuple):
    """A row a game. Where a game has just ended, the rewards are its own, and the rest is of the next."""

    observation: NDArray[Any]
    """(games, features), as the seat to move sees the game."""
    action_mask: NDArray[np.int8]
    """(games, tokens)"""
    seat: NDArray[np.int64]
    """The seat to move."""
    rewards: NDArray[np.float32]
    """(games, seats): 1 for a win and -1 for a loss, at the end; otherwise 0."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    events: NDArray[np.int16]
    """(games, rows, columns): the latest events of the seat to move, if `events` asks for any."""


class Engine(Protocol):
    """What plays the games. Nothing is rotated, and the arrays are the fields of `BatchStep`."""

    def reset(self, seeds: Sequence[int]) -> Arrays: ...
    def step(self, tokens: NDArray[np.int64]) -> Arrays: ...
    def first_refused(self, tokens: NDArray[np.int64]) -> int:
        """The first game in which the token is not legal, or -1."""
        ...

    def random_tokens(self, lots: NDArray[np.float64]) -> NDArray[np.int64]: ...
    def advice(self, teacher: Seat) -> NDArray[np.int64]: ...
    def state(self) -> NDArray[np.float32]: ...
    def table(self, name: str) -> NDArray[Any]:
        """`seeds`, or for each seat `roles`, `sides` or `learners`."""
        ...

    def game(self, row: int, finished: bool) -> Game | None: ...
    def information_state(self, row: int) -> str: ...
    def close(self) -> None: ...


class BatchEnv:
    """`games` games of one ruleset. A step gives one token to the seat that is to move in each.

    A game that ends is dealt again in the same step. There are no decoys, and forced moves are made for you.
    With `opponents`, agents play all seats but the `learners`: a number of seats drawn for each game, a side,
    a role, or a list of seats. `observations=False` leaves the features out. `version`, `rotate`, `dtype`
    and `events` choose the `Format`, and other keywords are the ruleset's options.

    The compiled engine runs on `threads`, and the Python one on `processes`. They play the same games.
    """

    engine: str
    """`compiled` or `python`."""
    fallback: str
    """Why the compiled engine does not play these games, if it does not."""

    def __init__(
        self,
        ruleset: str | Ruleset | Rules = "finnish",
        games: int = 256,
        *,
        engine: Literal["auto", "compiled", "python"] | None = "auto",
        opponents: Opponents | None = None,
        learners: Learners | None = None,
        observations: bool = True,
        version: int = 1,
        rotate: bool = False,
        dtype: Any = "float32",
        events: int = 0,
        threads: int | None = None,
        processes: int = 1,
        **options: Any,
    ) -> None:
        if engine not in ("auto", "compiled", "python", None):
            raise SetupError(f"engine is 'auto', 'compiled' or 'python', not {engine!r}")
        check_sizes(games, processes, "games")
        if threads is not None and not (isinstance(threads, Integral) and threads >= 1):
            raise SetupError(f"threads is a whole number from 1, not {threads!r}")
        self.rules = rules = load_rules(ruleset, **options)
        Game(rules, 0)  # some casts are refused only at the deal, which the compiled engine does not check
        self.format = form = Format(version, rotate, dtype, events)
        self.num_games, self.num_seats = int(games), len(rules.seats)
        self.layout, self.vocabulary = Layout.of(rules, version), Vocabulary.of(rules)
        self.single_observation_space = form.space(rules)
        self.single_action_space = spaces.Discrete(self.vocabulary.size)
        seating = Seating(rules, opponents, learners)
        self.fallback = "" if engine == "python" else why_not_compiled(rules, seating)
        self.engine = "python" if engine == "python" or self.fallback else "compiled"
        if engine == "compiled" and self.fallback:
            warnings.warn(f"batch_env falls back to the Python engine: {self.fallback}", stacklevel=2)
        self._engine: Engine
        if self.engine == "compiled":
            from .compiled.engine import CompiledEngine

            self._engine = CompiledEngine(rules, self.num_games, form, seating, observations, threads)
        else:
            self._engine = PythonEngine(rules, self.num_games, form, seating, observations, processes)
        self._observes, self._seeded, self._closed = observations, False, False
        self._seats: NDArray[np.int64] | None = None
        self._rng = np.random.default_rng()

    def reset(self, seed: int | Sequence[int] | None = None) -> BatchStep:
        """Deal all games. Game `i` is `Game(ruleset, seed + i)`, or has its entry in a list as its seed.

        Each game's seed fixes those of the games that follow it in its row.
        """
        if self._closed:
            raise SetupError("the batch environment is closed")
        if seed is None and self._seeded:
            seeds = [next_seed(last) for last in self.seeds().tolist()]
        elif seed is None:
            seeds = [secrets.randbits(63) for _ in range(self.num_games)]
        else:
            seeds, self._seeded = self._read_seeds(seed), True
        self._rng = np.random.default_rng(seeds[0])
        return self._result(self._engine.reset(seeds))

    def step(self, actions: Any) -> BatchStep:
        """Take one token for each game. An illegal one raises `IllegalMove`, and no game moves."""
        engine, given = self._running(), np.asarray(actions)
        if given.shape != (self.num_games,) or given.dtype.kind not in "iu":
            raise IllegalMove(
                f"actions are {self.num_games} whole numbers, not {given.dtype} of shape {given.shape}"
            )
        tokens = self._turned(np.array(given, np.int64), 1)
        if (row := engine.first_refused(tokens)) >= 0:
            raise IllegalMove(f"action {given[row]} is not in the mask of game {row}")
        return self._result(engine.step(tokens))

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, drawn uniformly."""
        return self._turned(self._running().random_tokens(self._rng.random(self.num_games)), -1)

    def advice(self, teacher: Seat) -> NDArray[np.int64]:
        """The action that an agent would take in each game, or -1 where the move has already left its own."""
        return self._turned(self._running().advice(teacher), -1)

    def state(self) -> NDArray[np.float32]:
        """What the host knows, in the layout of an observation: for critics, never for policies."""
        return self._running().state()

    def roles(self) -> NDArray[np.int8]:
        """(games, seats): each seat's true role, as its place in `rules.role`; -1 for an empty seat."""
        return self._running().table("roles")

    def sides(self) -> NDArray[np.int8]:
        """(games, seats): each seat's true side, as its place in `rules.side`; -1 for an empty seat."""
        return self._running().table("sides")

    def learners(self) -> NDArray[np.bool_]:
        """(games, seats): the seats that are the caller's."""
        return self._running().table("learners")

    def seeds(self) -> NDArray[np.int64]:
        return self._running().table("seeds")

    def features(self, observation: NDArray[Any]) -> Arrays:
        """Observations or states by named slice."""
        return self.layout.named(observation)

    def game(self, row: int) -> Game:
        """A copy of the game in this row, as far as its whole moves go."""
        game = self._running().game(self._row(row), finished=False)
        assert game
        return game

    def finished_game(self, row: int) -> Game | None:
        """The last game that ended in this row, if one has."""
        return self._running().game(self._row(row), finished=True)

    def information_state(self, row: int) -> str:
        """A key that is equal just where the seat to move has seen and done the same."""
        return self._running().information_state(self._row(row))

    def close(self) -> None:
        """End the threads or processes."""
        if not self._closed:
            self._engine.close()
        self._closed, self._seats = True, None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        why = f", since {self.fallback}" if self.fallback else ""
        return f"<{self.num_games} games of {self.rules.id} on the {self.engine} engine{why}>"

    def _running(self) -> Engine:
        if self._seats is None:
            raise IllegalMove(
                "the batch environment is closed" if self._closed else "no games are running; call reset"
            )
        return self._engine

    def _row(self, row: Any) -> int:
        if not (isinstance(row, Integral) and 0 <= int(row) < self.num_games):
            raise SetupError(f"there is no game {row!r}; games are 0 to {self.num_games - 1}")
        return int(row)

    def _read_seeds(self, seed: Any) -> list[int]:
        games = self.num_games
        given: Any = range(int(seed), int(seed) + games) if isinstance(seed, Integral) else seed
        seeds: list[Any] = list(given) if hasattr(given, "__len__") else []
        fitting = all(isinstance(one, Integral) and 0 <= int(one) <= LAST_SEED for one in seeds)
        if len(seeds) != games or not fitting:
            raise SetupError(f"seed is a whole number from 0 to 2**63 - {games}, or a list of {games} such")
        return [int(one) for one in seeds]

    def _turned(self, tokens: NDArray[np.int64], way: int) -> NDArray[np.int64]:
        """Rotated actions as tokens (1), or tokens as rotated actions (-1)."""
        if not self.format.rotate or self._seats is None:
            return tokens
        is_seat = (tokens >= 0) & (tokens < self.num_seats)
        return np.where(is_seat, (tokens + way * self._seats) % self.num_seats, tokens)

    def _result(self, arrays: Arrays) -> BatchStep:
        self._seats = seats = arrays["seat"].copy()
        if self.format.rotate:
            for seat in range(1, self.num_seats):
                rows, (places, tokens) = seats == seat, self.layout.rotation(seat)
                arrays["action_mask"][rows] = arrays["action_mask"][rows].take(tokens, 1)
                if self._observes:
                    arrays["observation"][rows] = arrays["observation"][rows].take(places, 1)
            rotate_events(arrays["events"], seats[:, None, None], self.num_seats)
        return BatchStep(**arrays)
