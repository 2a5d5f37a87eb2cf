"""A seat's paid calls, kept the moment that they return so that none is bought twice."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Literal

from pydantic import BaseModel

from ..rules import Move

Gate = Callable[[], AbstractContextManager[object]]


class StoredPrompt(BaseModel, frozen=True):
    """A prompt: the first `kept` messages of the call named `base`, its reply counted, and then `added`."""

    id: str
    base: str = ""
    kept: int = 0
    added: tuple[tuple[Literal["system", "user", "assistant"], str], ...] = ()


class Call(BaseModel, frozen=True):
    """One reply from a model, with the prompt that was sent and what the reply was taken to mean."""

    purpose: Literal["move", "belief", "reading", "wording"]
    turn: int
    """The view's `turn` when it was asked."""
    seen: int
    """How many events the view held."""
    digest: str = ""
    """A hash of those events, which tells a fork's calls from the game's."""
    topic: str = ""
    cut: int = 0
    """The talk among this many events was left out of the prompt."""
    prompt_version: str = ""
    format: str = ""
    """How the reply's shape was asked for: `schema`, `json` or `text`."""
    reply: str
    reasoning: str = ""
    notebook: str = ""
    problem: str = ""
    """Why the reply could not be used."""
    cut_off: bool = False
    """The reply ran into the cap on its length."""
    truncated: bool = False
    """The server read only a part of the prompt."""
    prompt_tokens: int = 0
    cached_tokens: int = 0
    completion_tokens: int = 0
    estimated: bool = False
    """The server counted no tokens, so these are estimates."""
    cost: float = 0
    seconds: float = 0
    transport_failures: int = 0
    prompt: StoredPrompt | None = None
    """Calls of release 0.1 lack this and the next two. Their prompts are rebuilt from the seat's view."""
    move: Move | None = None
    chances: dict[int, float] | None = None
    model: str = ""
    """The model that the server says has answered."""
    fingerprint: str = ""
    """The server's `system_fingerprint`, which changes with its weights or its build."""
    server: str = ""
    """The base URL, without credentials."""
    stepped_down: bool = False
    """The `format` is a lower one than the settings ask for."""
    cap: int | None = None
    """The cap on the reply's tokens, or 0 if none was sent."""
    discarded: str = ""
    """Why the same prompt was sent again. The call was paid for, but it is no part of the conversation."""
    cache_write_tokens: int = 0
    schema_tokens: int = 0
    """An estimate of the schema's size, which some servers count with the prompt."""


class Journal:
    """The calls of one seat, with a sink that stores each new one.

    Each request is sent inside `gate`, which may raise to keep it from being bought.
    """

    def __init__(
        self, calls: Iterable[Call] = (), sink: Callable[[Call], None] | None = None, gate: Gate = nullcontext
    ) -> None:
        self.calls = list(calls)
        self.sink = sink
        self.gate = gate

    def add(self, call: Call) -> None:
        if self.sink:
            self.sink(call)
        self.calls.append(call)
