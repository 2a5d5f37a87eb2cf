"""A seat's agent, asked off the event loop."""

from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from ...agents import Agent
from .timing import Scheduler

T = TypeVar("T")


class Bot:
    """Puts one question at a time to an agent. Whatever the agent raises comes back as the answer."""

    def __init__(self, name: str, agent: Agent, scheduler: Scheduler) -> None:
        self.name, self.agent, self.scheduler = name, agent, scheduler
        self._queue: deque[tuple[Callable[[Agent], Any], Callable[[], bool], Callable[[Any], None]]] = deque()
        self._busy = False

    def ask(
        self,
        question: Callable[[Agent], T],
        wanted: Callable[[], bool],
        done: Callable[[T | Exception], None],
    ) -> None:
        """`wanted` is checked before the agent is paid to think, and again before `done`."""
        self._queue.append((question, wanted, done))
        self._next()

    def _next(self) -> None:
        while self._queue and not self._busy:
            question, wanted, done = self._queue.popleft()
            if wanted():
                self._begin(question, wanted, done)

    def _begin(
        self, question: Callable[[Agent], Any], wanted: Callable[[], bool], done: Callable[[Any], None]
    ) -> None:
        def think() -> Any:
            try:
                return question(self.agent)
            except Exception as error:
                return error

        def finish(answer: Any) -> None:
            self._busy = False
            if wanted():
                done(answer)
            self._next()

        self._busy = True
        self.scheduler.work(think, finish)
