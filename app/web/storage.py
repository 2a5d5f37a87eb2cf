"""A table's files, written and synced off the event loop."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...evals.records import RecordError
from ...evals.records.recorder import append
from ...rules.text.files import WriteError, write_file
from .timing import Scheduler

Waiter = Callable[[bool], None]
"""Called with whether all that came before it is on disk."""


class Storage:
    """One write is under way at a time, and takes all that has gathered. A failed one is tried again."""

    def __init__(self, path: Path, scheduler: Scheduler, failed: Callable[[Exception], None]) -> None:
        self.path, self.scheduler, self.failed = path, scheduler, failed
        self._lines: list[tuple[Path, bytes]] = []
        self._state = self._written_state = ""
        self._sizes: dict[Path, int] = {}
        self._waiters: list[Waiter] = []
        self._writing = False

    @property
    def idle(self) -> bool:
        return not (self._writing or self._lines) and self._state == self._written_state

    def append(self, record: Path, lines: bytes) -> None:
        if lines:
            self._lines.append((record, lines))

    def replace(self, state: str) -> None:
        self._state = state

    def then(self, *waiters: Waiter) -> None:
        """Write what is due, then call the waiters, after any earlier ones."""
        self._waiters += waiters
        self._start()

    def _start(self) -> None:
        if self._writing:
            return
        self._writing = True
        lines, waiters, self._lines, self._waiters = self._lines, self._waiters, [], []
        if lines or self._state != self._written_state:
            job = partial(self._write, lines, self._state)
            self.scheduler.write(job, partial(self._finish, lines, waiters))
        else:
            self._finish(lines, waiters, None)

    def _finish(self, left: list[tuple[Path, bytes]], waiters: list[Waiter], error: Exception | None) -> None:
        self._lines[:0] = left
        for waiter in waiters:
            waiter(error is None)
        self._writing = False
        if error:
            self.failed(error)
        if self._waiters or (self._lines and not error):
            self._start()

    def _write(self, lines: list[tuple[Path, bytes]], state: str) -> Exception | None:
        """The record goes first: a state that is behind its record can be caught up with."""
        try:
            records = {path for path, _ in lines}
            while lines:
                path, data = lines[0]
                if path not in self._sizes:
                    self._sizes[path] = path.stat().st_size if path.exists() else 0
                self._sizes[path] = append(path, data, self._sizes[path])
                del lines[0]
                if self._sizes[path] == len(data):
                    _sync_folder(path.parent)
            for path in records:
                _sync(path, os.O_WRONLY)
            if state != self._written_state:
                write_file(self.path, state)
                _sync_folder(self.path.parent)
                self._written_state = state
        except (OSError, RecordError, WriteError) as error:
            return error
        return None


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":  # Windows cannot open a folder
        _sync(folder, os.O_RDONLY)
