"""What the host is told of failing agents. It is in fixed words: an error can hold an address or a role."""

import logging
import re
from collections.abc import Callable
from functools import partial

from ...agents import Reply, Unavailable
from ...evals.play.asking import ask_move
from ...rules import Rules
from .config import Config
from .setup import first_choice
from .timing import Scheduler, Timer

log = logging.getLogger("mafiazoo.web")
TOO_SLOW = "it does not answer in time"
NOT_OFFERED = "the server no longer offers it"
_KNOWN_ERRORS = {
    r"^unknown seat": NOT_OFFERED,
    r"no credit left": "its account has no credit left",
    r"\b(the|no) key\b": "its key is missing or was refused",
    r"has no model": "its server has no such model",
    r"do not fit the context": "the rules do not fit its context",
    r"rejects requests": "its server rejects its settings",
}


def name_problem(answer: Reply | Exception) -> str:
    """What is wrong with an agent's answer, or nothing."""
    if isinstance(answer, Reply):
        return "its replies cannot be used" if answer.fault else ""
    if isinstance(answer, Unavailable):
        return "its server does not answer"
    known = (problem for pattern, problem in _KNOWN_ERRORS.items() if re.search(pattern, str(answer)))
    return next(known, "it fails with an error, which is in the server's log")


class AgentHealth:
    """The problems of a table's agents by name, from a trial before the game and from play."""

    def __init__(self, config: Config, scheduler: Scheduler, changed: Callable[[], None]) -> None:
        self.config, self.scheduler, self.changed = config, scheduler, changed
        self.problems: dict[str, str] = {}
        self.trying: dict[str, Timer] = {}
        self.tried: set[str] = set()
        self.slowest: dict[str, float] = {}
        """The most seconds that each has taken over its trial or an open decision."""
        self._noted: dict[str, str] = {}

    def note(self, name: str, problem: str) -> None:
        """An agent's latest problem, or nothing if it has answered well. `publish` shows it."""
        self._noted[name] = problem

    def time(self, name: str, seconds: float) -> None:
        self.slowest[name] = max(seconds, self.slowest.get(name, 0))

    def publish(self) -> None:
        self.problems = {name: text for name, text in (self.problems | self._noted).items() if text}
        self._noted.clear()

    def try_agent(self, name: str, rules: Rules, seconds: float) -> None:
        """Ask an agent for one move of a game that is then thrown away."""
        self.try_once(
            name, lambda: ask_move(self.config.make(name, limit=seconds), first_choice(rules)), seconds
        )

    def try_once(self, name: str, ask: Callable[[], Reply], seconds: float) -> None:
        if name not in self.tried and name not in self.trying:
            self.tried.add(name)
            end = partial(self._end_trial, name, self.scheduler.now())
            self.trying[name] = self.scheduler.later(seconds, partial(end, TOO_SLOW))
            self.scheduler.work(partial(self._trial, name, ask), end)

    def _trial(self, name: str, ask: Callable[[], Reply]) -> str:
        try:
            answer = ask()
        except Exception as error:
            answer = error
        if problem := name_problem(answer):
            detail = answer.fault if isinstance(answer, Reply) else str(answer)
            log.warning("The agent %s has failed its trial: %r", name, detail)
        return problem

    def _end_trial(self, name: str, begun: float, problem: str) -> None:
        self.time(name, self.scheduler.now() - begun)
        if timer := self.trying.pop(name, None):
            timer.cancel()
        self.problems = {other: text for other, text in (self.problems | {name: problem}).items() if text}
        self.changed()
