"""What the server's owner decides. Nothing here ever comes from a request."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf
from pathlib import Path
from random import Random
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ...agents import Agent, Journal, make_agent
from ...agents.interpreter import READER, VOICE
from ...evals.play.players import Player, check_track
from ...evals.records import Header
from ...prompts import PROMPT_VERSION
from ...rules import SetupError
from ...rules.core.errors import unknown
from ...rules.text.documents import load_document

HUMAN = "human"
_BUILT_IN = {
    "heuristic": "heuristic",
    "reference": "reference",
    "bayes": "bayes",
    "policy": "policy:default",
    "random": "random",
}


class OfferedAgent(BaseModel):
    """An agent that hosts may seat: its spec, and any further keys as its settings."""

    model_config = ConfigDict(extra="allow")

    seat: str

    @model_validator(mode="before")
    @classmethod
    def _from_spec(cls, value: Any) -> Any:
        return {"seat": value} if isinstance(value, str) else value


class Config(BaseModel):
    agents: dict[str, OfferedAgent] = {}
    """By the name that pages and records show. A spec can hold an address, so no page gets one."""
    stand_in: Literal["heuristic", "random"] = "heuristic"
    """Moves for whoever is absent or late. It must answer at once, in any ruleset."""
    track: Literal["prose", "text"] = "prose"
    """On `text`, a model names its own acts and bots use no words."""
    reader: OfferedAgent | None = None
    """A model in place of the built-in reader: a spec, or the name of one of `agents`."""
    voice: OfferedAgent | None = None
    max_tables: int = Field(default=200, ge=1)
    seed: int | None = None
    """Fixes the deals of a folder's tables, for tests and studies. Whoever knows it knows the roles."""

    @property
    def menu(self) -> dict[str, OfferedAgent]:
        return {name: OfferedAgent(seat=spec) for name, spec in _BUILT_IN.items()} | self.agents

    def kind(self, name: str) -> str:
        if name == HUMAN:
            return "person"
        return "model" if name in self.agents and self.agents[name].seat.startswith("llm:") else "bot"

    def make(
        self,
        name: str,
        seed: int = 0,
        journal: Journal | None = None,
        limit: float = inf,
        header: Header | None = None,
    ) -> Agent:
        """An offered agent, for the game with this header. No answer after `limit` seconds can be used."""
        offered = self.menu.get(name)
        if offered is None:
            raise SetupError(unknown("seat", name, [HUMAN, *self.menu]))
        player = Player(name, offered.seat, dict(offered.model_extra or {}), version=PROMPT_VERSION)
        if header:
            player = player.resuming(header.meta.get("prompts", 1))
        # A model that is set to write no words, or to the first prompts, goes on naming its acts.
        if player.settings.get("free_text") is not False and player.settings.get("prompts") != 1:
            player = player.on_track(header.track if header else self.track)
        settings = player.settings
        if self.kind(name) == "model" and settings.get("concurrency") and limit < inf:
            # A request that hangs holds one of the few places, so it must not outlast its decision.
            settings["timeout"] = min(float(settings.get("timeout", inf)), limit)
        return make_agent(offered.seat, seed, journal, settings)

    def interpreter(self, place: int) -> Player | None:
        """The model that is the `READER` or the `VOICE`. Its name, which is recorded, holds no address."""
        given = self.reader if place == READER else self.voice
        if given is None:
            return None
        offered = self.agents.get(given.seat, given)
        settings = {**(offered.model_extra or {}), **(given.model_extra or {})}
        return Player(given.seat.partition("@")[0], offered.seat, settings)

    def interpreter_name(self, place: int) -> str | None:
        player = self.interpreter(place)
        return player and player.name

    def make_interpreter(self, place: int, journal: Journal | None = None, limit: float = inf) -> Agent:
        """It is asked once and for at most `limit` seconds, since the built-in one can stand in."""
        player = self.interpreter(place)
        assert player
        timeout = min(float(player.settings.get("timeout", 300)), limit)
        settings = {"attempts": 1} | player.settings | {"timeout": timeout}
        return replace(player, settings=settings).make(0, place, journal)

    def seed_for(self, *game: object) -> int | None:
        """The seed of the game that these values tell from the folder's others, if deals are fixed."""
        return None if self.seed is None else Random("/".join(map(str, (self.seed, *game)))).getrandbits(63)


def load_config(path: Path | None, offers: Iterable[str] = ()) -> Config:
    """A config file, and `NAME=SPEC` offers on top of it. Each agent is made once, to fail early."""
    config = load_document(path).read(Config) if path else Config()
    for offer in offers:
        name, _, spec = (part.strip() for part in offer.partition("="))
        if not name or not spec or ":" in name:
            raise SetupError(f"--offer takes NAME=SPEC, such as mini=llm:gpt-4o-mini, not {offer!r}")
        config.agents[name] = OfferedAgent(seat=spec)
    for name, offered in config.agents.items():
        if HUMAN in (name, offered.seat.strip().casefold()):
            raise SetupError(f"people need no offer, and no agent can be called {HUMAN!r}")
        config.make(name)
    models = {place: config.interpreter(place) for place in (READER, VOICE)}
    check_track(config.track, [], *models.values())
    for place, model in models.items():
        if model:
            model.make(0, place)
    return config
