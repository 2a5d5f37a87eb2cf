"""A share of an environment's many games, in this process or in another."""

from __future__ import annotations

import gc
import multiprocessing
import signal
import traceback
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..rules import MafiazooError, SetupError
from .bots import play_opponents
from .single import SingleSeatEnv

Endings = dict[int, tuple[dict[str, Any], dict[str, Any] | None]]
"""For each game that has just ended, its info, and its last observation if it has been reset already."""


class WorkerError(MafiazooError):
    """A process of a vector environment has stopped."""


class Buffer(NamedTuple):
    """An array in memory that processes share."""

    memory: Any
    dtype: Any
    shape: tuple[int, ...]

    @property
    def array(self) -> NDArray[Any]:
        return np.frombuffer(self.memory, self.dtype).reshape(self.shape)


class Shard:
    """Steps some of the games, and writes their results into their rows of the arrays."""

    def __init__(
        self, rows: range, arrays: Mapping[str, NDArray[Any]], settings: Mapping[str, Any], same_step: bool
    ) -> None:
        self.envs = {row: SingleSeatEnv(**settings) for row in rows}
        self.arrays, self.same_step = dict(arrays), same_step
        self.ended: set[int] = set()

    def reset(self, starts: Mapping[int, tuple[int | None, dict[str, Any] | None]]) -> None:
        """Begin the games of these rows, each with its seed and options."""
        envs = {row: env for row, env in self.envs.items() if row in starts}
        for row, env in envs.items():
            env.begin(*starts[row])
        self.ended -= envs.keys()
        play_opponents(list(envs.values()))
        for row, env in envs.items():
            self._write(row, env)

    def step(self, actions: Sequence[int]) -> Endings:
        # Garbage is collected between steps. Within one, each process would pause at its own time and
        # keep the others waiting.
        collecting = gc.isenabled()
        gc.disable()
        try:
            return self._step(actions)
        finally:
            if collecting:
                gc.enable()

    def _step(self, actions: Sequence[int]) -> Endings:
        arrays, fresh = self.arrays, self.ended
        for row, env in self.envs.items():
            if row in fresh:
                env.begin(None)
            else:
                env.take(actions[row])
        play_opponents(list(self.envs.values()))
        endings: Endings = {}
        for row, env in self.envs.items():
            reward, terminated, truncated, info = (0.0, False, False, {}) if row in fresh else env.settle()
            arrays["reward"][row], arrays["terminated"][row] = reward, terminated
            arrays["truncated"][row] = truncated
            if terminated or truncated:
                endings[row] = info, env.observe() if self.same_step else None
            self._write(row, env)
        self.ended = set(endings)
        if self.same_step:
            self.reset(dict.fromkeys(endings, (None, None)))
        return endings

    def call(
        self, rows: Container[int], name: str, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> dict[int, Any]:
        results: dict[int, Any] = {}
        for row, env in self.envs.items():
            if row in rows:
                found = getattr(env, name)
                results[row] = found(*args, **kwargs) if callable(found) else found
                if name in ("reset", "step", "step_text"):
                    self._write(row, env)
                if name == "reset":
                    self.ended.discard(row)
                    self.arrays["terminated"][row] = self.arrays["truncated"][row] = False
        return results

    def _write(self, row: int, env: SingleSeatEnv) -> None:
        for key, value in env.observe().items():
            self.arrays[key][row] = value


class Worker:
    """A shard in a process of its own, which is `make(rows, arrays, *settings)`."""

    def __init__(
        self, context: Any, rows: range, buffers: Mapping[str, Buffer], *settings: Any, make: Any = Shard
    ) -> None:
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(
            target=_serve, args=(far_end, self.pipe, make, rows, buffers, *settings), daemon=True
        )
        self.process.start()
        far_end.close()

    def send(self, method: str, args: tuple[Any, ...]) -> None:
        # A dead worker is reported by `receive`, once the others have been heard.
        with suppress(OSError):
            self.pipe.send((method, args))

    def receive(self) -> Any:
        """The answer, which may be an exception."""
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            self.process.join(1)
            return WorkerError(
                f"a process of the vector environment stopped with code {self.process.exitcode}"
            )

    def close(self) -> None:
        self.send("", ())
        self.process.join(2)
        self.process.terminate()
        self.process.join()
        self.pipe.close()


class Shards:
    """Games split over processes, this one among them, that write into the same arrays.

    `samples` gives one game's row of each array. Each shard is `make(rows, arrays, *settings)`.
    """

    def __init__(
        self,
        games: int,
        processes: int,
        context: str | None,
        samples: Mapping[str, NDArray[Any]],
        make: Any,
        *settings: Any,
    ) -> None:
        starter: Any = multiprocessing.get_context(context)
        buffers: dict[str, Buffer] = {}
        for key, sample in samples.items():
            size = games * sample.nbytes
            memory = starter.RawArray("b", size) if processes > 1 else bytearray(size)
            buffers[key] = Buffer(memory, sample.dtype, (games, *sample.shape))
        self.arrays = {key: buffer.array for key, buffer in buffers.items()}
        own, *others = split(games, processes)
        self.workers = [Worker(starter, rows, buffers, *settings, make=make) for rows in others]
        self._own = make(own, self.arrays, *settings)

    def call(self, method: str, *args: Any) -> list[Any]:
        """Each shard's answer."""
        for worker in self.workers:
            worker.send(method, args)
        try:
            own = getattr(self._own, method)(*args)
        finally:
            answers = [worker.receive() for worker in self.workers]
        for answer in answers:
            if isinstance(answer, Exception):
                raise answer
        return [own, *answers]

    def close(self) -> None:
        for worker in self.workers:
            worker.close()

    def __getstate__(self) -> dict[str, Any]:
        if self.workers:
            raise SetupError("an environment of many games can be copied only with processes=1")
        return self.__dict__


def split(games: int, parts: int) -> list[range]:
    return [range(*ends) for ends in pairwise(games * part // parts for part in range(parts + 1))]


def check_sizes(games: Any, processes: Any, name: str) -> None:
    """`name` is the caller's word for the number of games."""
    if not all(isinstance(count, Integral) for count in (games, processes)) or games < 1:
        raise SetupError(f"{name} and processes are whole numbers from 1, not {games!r}, {processes!r}")
    if not 1 <= processes <= games:
        raise SetupError(f"processes is from 1 to {name} ({games}), not {processes}")


def _serve(
    pipe: Any, parent: Any, make: Any, rows: range, buffers: Mapping[str, Buffer], *settings: Any
) -> None:
    parent.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    shard = make(rows, {key: buffer.array for key, buffer in buffers.items()}, *settings)
    with suppress(EOFError, ConnectionError):
        while (message := pipe.recv())[0]:
            try:
                answer = getattr(shard, message[0])(*message[1])
            except Exception as error:
                answer = error
                error.add_note(f"In a process of the vector environment:\n{traceback.format_exc()}")
            pipe.send(answer)
