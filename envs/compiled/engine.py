"""The compiled games as an engine of `batch_env`, and the compiled bot as a batched agent."""

from __future__ import annotations

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...rules import Game, Rules, SetupError
from ..batch_python import BatchGame, step_arrays
from ..bots import play_opponents
from ..encoding.format import Format
from ..encoding.history import COLUMNS
from ..encoding.layout import Layout
from ..encoding.tokens import Mask
from ..opponents import Seat
from ..seating import Seating
from ..shards import split
from . import kernels
from .bot import MIND, compiled_bot
from .coverage import CHEAP, longest_game, why_not_compiled
from .features import SECRET, Memory
from .jit import compiling
from .state import GAME, WORDS, layout_record, rules_record

Arrays = dict[str, NDArray[Any]]
GAMES_A_THREAD = 512
"""With fewer, waking a thread costs about as much as it saves."""


class CompiledEngine:
    """An `Engine`. The games are split over threads, and do not depend on their number."""

    def __init__(
        self, rules: Rules, games: int, form: Format, seating: Seating, observes: bool, threads: int | None
    ) -> None:
        self.rules, self.format = rules, form
        self._arrays = step_arrays(rules, form, observes)
        n, self._size = len(rules.seats), Layout.of(rules, 1).size
        size = self._size if observes or form.events or seating.pool else 0
        memory = Memory(
            np.zeros((games, size), np.float32),
            np.zeros((games, n + 1, size), SECRET),
            np.zeros((games, 3, n + 1), np.int64),
            np.zeros((games, n, form.events, len(COLUMNS)), np.int16),
        )
        self._batch = kernels.Batch(
            np.zeros(games, GAME),
            rules_record(rules, seating),
            layout_record(rules),
            memory,
            np.zeros((games, 2, longest_game(rules)), np.int8),
            np.zeros((games, 3), np.int64),
            np.zeros(games, np.int64),
        )
        threads = min(games, threads) if threads else max(1, min(_cores(), games // GAMES_A_THREAD))
        self._shares = [
            kernels.Share(rows.start, rows.stop, np.zeros(self._size, np.float32), np.zeros(1, MIND))
            for rows in split(games, threads)
        ]
        self._has_bots = bool(seating.pool)
        self._pool: tuple[int, ThreadPoolExecutor] | None = None
        self._no_floats, self._no_bytes = np.zeros((games, 0), np.float32), np.zeros((games, 0), np.uint8)
        self._places = {
            name: np.array([words.index(word) if word in words else -1 for word in WORDS], np.int8)
            for name, words in (("roles", list(rules.role)), ("sides", list(rules.side)))
        }

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_pool": None}

    def reset(self, seeds: Sequence[int]) -> Arrays:
        self._batch.finished[:] = 0
        with compiling():
            return self._play(np.array(seeds, np.int64), dealing=True)

    def step(self, tokens: NDArray[np.int64]) -> Arrays:
        return self._play(tokens, dealing=False)

    def first_refused(self, tokens: NDArray[np.int64]) -> int:
        return kernels.first_refused(self._batch.legal, tokens)

    def random_tokens(self, lots: NDArray[np.float64]) -> NDArray[np.int64]:
        tokens = np.empty(len(lots), np.int64)
        kernels.draw_tokens(self._batch.legal, lots, tokens)
        return tokens

    def advice(self, teacher: Seat) -> NDArray[np.int64]:
        raise SetupError(f"{teacher} can give advice only with engine='python'")

    def state(self) -> NDArray[np.float32]:
        if not self._batch.memory.public.size:
            raise SetupError("the compiled engine keeps no state with observations=False")
        states = np.empty(
            (len(self._batch.games), Layout.of(self.rules, self.format.version).size), np.float32
        )
        kernels.show_states(self._batch, states)
        return states

    def table(self, name: str) -> NDArray[Any]:
        games, seats = self._batch.games, len(self.rules.seats)
        if name == "seeds":
            return games["seed"].copy()
        if name == "roles":
            return self._places[name][games["role"][:, :seats]]
        members = games["learners" if name == "learners" else "mafia"][:, None] >> np.arange(seats) & 1 == 1
        if name == "learners":
            return members
        return self._places[name][np.where(members, WORDS.index("mafia"), WORDS.index("town"))]

    def game(self, row: int, finished: bool) -> Game | None:
        if finished and not self._batch.finished[row, 0]:
            return None
        return self._replay(row, finished).game

    def information_state(self, row: int) -> str:
        replay = self._replay(row, finished=False)
        replay.learners = np.flatnonzero(self.table("learners")[row]).tolist()
        return replay.information_state()

    def close(self) -> None:
        if self._pool:
            self._pool[1].shutdown()

    def _play(self, given: NDArray[np.int64], dealing: bool) -> Arrays:
        arrays = {name: np.empty((len(given), *shape), kind) for name, (shape, kind) in self._arrays.items()}
        features, *others = arrays.values()
        compact = self.format.dtype == "uint8"
        step = kernels.Step(
            *((self._no_floats, features) if compact else (features, self._no_bytes)), *others
        )
        (own, *shares), bot = self._shares, compiled_bot().address if self._has_bots else 0
        # A forked process has none of its parent's threads.
        if shares and (self._pool is None or self._pool[0] != os.getpid()):
            self._pool = os.getpid(), ThreadPoolExecutor(len(shares))
        pool: Any = self._pool
        running = [
            pool[1].submit(kernels.play, self._batch, step, given, dealing, bot, share) for share in shares
        ]
        kernels.play(self._batch, step, given, dealing, bot, own)
        for thread in running:
            thread.result()
        return arrays

    def _replay(self, row: int, finished: bool) -> BatchGame:
        """The game on the Python engine, from its seed and its tokens."""
        game, (ended, seed, taken) = self._batch.games[row], self._batch.finished[row].tolist()
        if not finished:
            seed, taken = int(game["seed"]), int(game["taken"])
        replay = BatchGame(self.rules, Format(), Seating(self.rules, None, None))
        replay.begin(seed)
        play_opponents([replay])
        for token in self._batch.played[row, (ended + finished) % 2, :taken].tolist():
            replay.take(token)
            play_opponents([replay])
        return replay


class CheapBot:
    """The compiled bot as a `Batched`, for any table of the games that are compiled."""

    format = Format(version=1)
    open_talk = False

    def choose(self, rules: Rules, observations: NDArray[np.float32], masks: Mask, lots: Any) -> Any:
        if CheapBot not in rules.cache:
            if reason := why_not_compiled(rules):
                raise SetupError(f"the seat {CHEAP} cannot play these games: {reason}")
            rules.cache[CheapBot] = rules_record(rules), layout_record(rules)
        seen, legal = np.ascontiguousarray(observations, np.float32), np.ascontiguousarray(masks, np.int8)
        layout, tokens = Layout.of(rules, 1), np.empty(len(lots), np.int64)
        if (seen.shape, legal.shape) != ((len(lots), layout.size), (len(lots), len(layout.index["token"]))):
            raise SetupError(f"the seat {CHEAP} reads a batch of observations of version 1, with their masks")
        (record, at), bot, mind = rules.cache[CheapBot], compiled_bot().address, np.zeros(1, MIND)
        kernels.ask_bot(bot, record, at, seen, legal, np.array(lots, float), mind, tokens)
        return tokens


CHEAP_BOT = CheapBot()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
