"""A share of a vector environment's games, in this process or in another."""

from __future__ import annotations

import gc
import signal
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..rules import MafiazooError
from .single import SingleSeatEnv, play_opponents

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

    def reset(self, seeds: Mapping[int, int | None]) -> None:
        envs = {row: env for row, env in self.envs.items() if row in seeds}
        for row, env in envs.items():
            env.begin(seeds[row])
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
            self.reset(dict.fromkeys(endings))
        return endings

    def call(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> list[Any]:
        found = [getattr(env, name) for env in self.envs.values()]
        return [value(*args, **kwargs) if callable(value) else value for value in found]

    def _write(self, row: int, env: SingleSeatEnv) -> None:
        for key, value in env.observe().items():
            self.arrays[key][row] = value


class Worker:
    """A shard in a process of its own."""

    def __init__(self, context: Any, rows: range, buffers: Mapping[str, Buffer], *settings: Any) -> None:
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(
            target=_serve, args=(far_end, self.pipe, rows, buffers, *settings), daemon=True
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


def _serve(pipe: Any, parent: Any, rows: range, buffers: Mapping[str, Buffer], *settings: Any) -> None:
    parent.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    shard = Shard(rows, {key: buffer.array for key, buffer in buffers.items()}, *settings)
    with suppress(EOFError, ConnectionError):
        while (message := pipe.recv())[0]:
            try:
                answer = getattr(shard, message[0])(*message[1])
            except Exception as error:
                answer = error
                error.add_note(f"In a process of the vector environment:\n{traceback.format_exc()}")
            pipe.send(answer)
