"""A seat's paid calls, kept the moment that they return so that none is bought twice."""

from collections.abc import Callable, Iterable
from typing import Literal

from pydantic import BaseModel


class Call(BaseModel, frozen=True):
    """One reply from a model."""

    purpose: Literal["move", "belief"]
    turn: int
    """The view's `turn` when it was asked."""
    seen: int
    """How many events the view held."""
    reply: str
    reasoning: str = ""
    problem: str = ""
    """Why the reply could not be used."""
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost: float = 0
    seconds: float = 0
    transport_failures: int = 0


class Journal:
    """The calls of one seat, with a sink that stores each new one."""

    def __init__(self, calls: Iterable[Call] = (), sink: Callable[[Call], None] | None = None) -> None:
        self.calls = list(calls)
        self.sink = sink

    def add(self, call: Call) -> None:
        if self.sink:
            self.sink(call)
        self.calls.append(call)
