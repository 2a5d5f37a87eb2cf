"""What the server's owner decides. Nothing here ever comes from a request."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ...agents import Agent, Journal, make_agent
from ...rules import SetupError
from ...rules.core.errors import unknown
from ...rules.text.documents import load_document

HUMAN = "human"
_BUILT_IN = {"heuristic": "heuristic", "bayes": "bayes", "policy": "policy:default", "random": "random"}


class Offered(BaseModel):
    """An agent that hosts may seat: its spec, and any further keys as its settings."""

    model_config = ConfigDict(extra="allow")

    seat: str

    @model_validator(mode="before")
    @classmethod
    def _from_spec(cls, value: Any) -> Any:
        return {"seat": value} if isinstance(value, str) else value


class Config(BaseModel):
    agents: dict[str, Offered] = {}
    """By the name that pages and records show. A spec can hold an address, so no page gets one."""
    stand_in: Literal["heuristic", "random"] = "heuristic"
    """Moves for whoever is absent or late. It must answer at once, in any ruleset."""
    max_tables: int = Field(default=200, ge=1)
    seed: int | None = None
    """Fixes the deals of a folder's tables, for tests and studies. Whoever knows it knows the roles."""

    @property
    def menu(self) -> dict[str, Offered]:
        return {name: Offered(seat=spec) for name, spec in _BUILT_IN.items()} | self.agents

    def kind(self, name: str) -> str:
        if name == HUMAN:
            return "person"
        return "model" if name in self.agents and self.agents[name].seat.startswith("llm:") else "bot"

    def make(self, name: str, seed: int = 0, journal: Journal | None = None) -> Agent:
        offered = self.menu.get(name)
        if offered is None:
            raise SetupError(unknown("seat", name, [HUMAN, *self.menu]))
        return make_agent(offered.seat, seed, journal, offered.model_extra)


def load_config(path: Path | None, offers: Iterable[str] = ()) -> Config:
    """A config file, and `NAME=SPEC` offers on top of it. Each agent is made once, to fail early."""
    config = load_document(path).read(Config) if path else Config()
    for offer in offers:
        name, _, spec = (part.strip() for part in offer.partition("="))
        if not name or not spec or ":" in name:
            raise SetupError(f"--offer takes NAME=SPEC, such as mini=llm:gpt-4o-mini, not {offer!r}")
        config.agents[name] = Offered(seat=spec)
    for name, offered in config.agents.items():
        if HUMAN in (name, offered.seat.strip().casefold()):
            raise SetupError(f"people need no offer, and no agent can be called {HUMAN!r}")
        config.make(name)
    return config
