"""A seat's agent, asked off the event loop."""

from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any, NamedTuple, TypeVar

from ...agents import Agent, Journal
from ...evals.play.asking import Paused
from ...rules import MafiazooError
from .timing import Scheduler

T = TypeVar("T")


class _Question(NamedTuple):
    put: Callable[[Agent], Any]
    wanted: Callable[[], bool]
    done: Callable[[Any], None]
    late: Callable[[Any], None] | None


class _Worker:
    """One copy of the agent. It sends no request, not even a retry, for an answer that nobody wants."""

    def __init__(self, make: Callable[[Journal], Agent], journal: Journal) -> None:
        self.question: _Question | None = None
        self._make, self._journal = make, journal
        self._agent: Agent | None = None
        journal.gate = self._gate

    @property
    def agent(self) -> Agent:
        self._agent = self._agent or self._make(self._journal)
        return self._agent

    def _gate(self) -> AbstractContextManager[object]:
        if self.question and not self.question.wanted():
            raise Paused
        return nullcontext()


class AgentRunner:
    """Puts one question at a time to an agent. Whatever the agent raises comes back as the answer.

    A move does not wait for an answer that hangs: a new copy of the agent is asked for it.
    """

    def __init__(
        self,
        name: str,
        make: Callable[[Journal], Agent],
        journal: Callable[[], Journal],
        scheduler: Scheduler,
    ) -> None:
        self.name, self.scheduler = name, scheduler
        self._make, self._journal = make, journal
        self._queue = deque[_Question]()
        self._worker = _Worker(make, journal())
        self.slow = False
        with suppress(MafiazooError):  # it is no longer offered, and each of its answers will say so
            self.slow = self._worker.agent.slow

    def ask(
        self,
        question: Callable[[Agent], T],
        wanted: Callable[[], bool],
        done: Callable[[T | Exception], None],
        *,
        move: bool = False,
        late: Callable[[T | Exception], None] | None = None,
    ) -> None:
        """`wanted` is checked before the agent is paid to think, and decides between `done` and `late`."""
        running = self._worker.question
        if move and running and (self.slow or not running.wanted()):
            self._renew()
        place = 0 if move and self.slow else len(self._queue)
        self._queue.insert(place, _Question(question, wanted, done, late))
        self._next()

    def _renew(self) -> None:
        self._worker = _Worker(self._make, self._journal())

    def _next(self) -> None:
        while self._queue and not self._worker.question:
            question = self._queue.popleft()
            if question.wanted():
                self._begin(self._worker, question)

    def _begin(self, worker: _Worker, question: _Question) -> None:
        def think() -> Any:
            try:
                return question.put(worker.agent)
            except Exception as error:
                return error

        def finish(answer: Any) -> None:
            worker.question = None
            if isinstance(answer, Exception) and worker is self._worker:
                self._renew()
            if question.wanted():
                question.done(answer)
            elif question.late:
                question.late(answer)
            self._next()

        worker.question = question
        self.scheduler.work(think, finish)
