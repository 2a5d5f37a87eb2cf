"""From a seat's spec, such as `heuristic` or `llm:MODEL@URL`, to its agent."""

import inspect
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

from ..rules import SetupError, View
from ..rules.core import plugins
from ..rules.core.errors import unknown
from .base import Agent
from .journal import Journal
from .watchdog import watched

# Imported on first use, since a bot game should not wait for a model client.
_PLAIN = {
    "random": (".random_agent", "RandomAgent"),
    "heuristic": (".heuristic", "HeuristicAgent"),
    "bayes": (".bayes", "BayesAgent"),
    "reference": (".reference", "ReferenceAgent"),
    "script": (".scripts", "BestScriptAgent"),
    "cheap": (".cheap", "CheapAgent"),
    "mute": (".yardsticks", "MuteAgent"),
    "confessor": (".yardsticks", "ConfessorAgent"),
    "human": (".human", "HumanAgent"),
}
# Release 0.1 stays playable, so that its runs resume.
EARLIER = {
    f"{seat}@1": (".version_1", _PLAIN[seat][1]) for seat in ("heuristic", "bayes", "mute", "confessor")
}
_WITH_ARGUMENT = {
    "llm": (".llm", "ModelAgent"),
    "policy": (".policy", "PolicyAgent"),
    "strategy": (".strategies", "strategy_agent"),
}
_FORMS = ("llm:MODEL", "llm:MODEL@BASE_URL", "policy:PATH", "strategy:PATH", "python:MODULE:CLASS")


def make_agent(
    spec: str, seed: int = 0, journal: Journal | None = None, settings: Mapping[str, Any] | None = None
) -> Agent:
    """A new agent for one seat of one game. `settings` are a config's further keys for it."""
    kind, _, argument = (part.strip() for part in spec.partition(":"))
    kind = kind.casefold()
    if kind in _WITH_ARGUMENT and argument:
        return _built_in(_WITH_ARGUMENT[kind])(argument, seed, journal, settings or {})
    if (place := _PLAIN.get(kind) or EARLIER.get(kind)) and not argument:
        return _construct(spec, _built_in(place), seed, journal, settings or {})
    return watched(lambda _: _construct(spec, _users_class(spec), seed, journal, settings or {}), spec)


def has_version_1(agent: Agent) -> bool:
    """Whether this is a user's subclass of one of our bots that `SPEC@1` plays as release 0.1 did."""
    # Only these can be, and the old bots are not loaded for any other.
    if agent.version != 2 or type(agent).__module__.startswith(f"{__package__}."):
        return False
    from .version_1.subclasses import inherits_version

    return inherits_version(type(agent))


def read_seats(specs: str | Sequence[str], seats: int) -> list[str]:
    """One spec a seat, from a comma-separated list whose last entry fills the rest."""
    listed = [spec.strip() for spec in (specs.split(",") if isinstance(specs, str) else specs)]
    if not listed or not all(listed):
        raise SetupError("the list of seats has an empty entry")
    if len(listed) > seats:
        raise SetupError(f"{len(listed)} seats are listed, but the table has {seats}")
    return listed + listed[-1:] * (seats - len(listed))


def _users_class(spec: str) -> Any:
    name = spec.strip().removesuffix("@1")
    kind, _, path = name.partition(":")
    if kind.strip().casefold() == "python":
        found = plugins.load(path.strip())
    elif ":" in name or (found := plugins.find("agent", name, type)) is None:
        raise SetupError(unknown("seat", spec, [*_PLAIN, *plugins.names("agent"), *_FORMS]))
    if name == spec.strip():
        return found
    from .version_1.subclasses import inherits_version, on_version_1

    if not (isinstance(found, type) and inherits_version(found)):
        raise SetupError(f"there is no seat {spec}: {name} does not take its version from one of our bots")
    return on_version_1(found)


def _built_in(place: tuple[str, str]) -> Any:
    return getattr(import_module(place[0], __package__), place[1])


def _construct(
    spec: str, factory: Any, seed: int, journal: Journal | None, settings: Mapping[str, Any]
) -> Agent:
    if not callable(getattr(factory, "act", None)):
        raise SetupError(f"the seat {spec} is not a class with a method act(view)")
    given = dict(settings)
    if settings or factory.__init__ is not Agent.__init__:
        signature = inspect.signature(factory)
        given |= {"seed": seed} if "seed" in signature.parameters else {}
        try:
            signature.bind(**given)
        except TypeError as error:
            raise SetupError(f"cannot make the seat {spec}: {error}") from None
    made = factory(**given)
    agent = made if isinstance(made, Agent) else _Adopted(made)
    agent.seed, agent.journal = seed, journal or Journal()
    return agent


class _Adopted(Agent):
    """Any object with `act`, and perhaps `bid` and `believe`."""

    def __init__(self, player: Any) -> None:
        super().__init__()
        self.player = player

    def act(self, view: View) -> Any:
        return self.player.act(view)

    def bid(self, view: View) -> Any:
        return self.player.bid(view) if hasattr(self.player, "bid") else super().bid(view)

    def believe(self, view: View) -> Any:
        return self.player.believe(view) if hasattr(self.player, "believe") else None
