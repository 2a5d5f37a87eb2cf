"""Rulesets by id."""

from dataclasses import replace
from importlib import import_module
from typing import Any

from .core import Rules, Ruleset, SetupError, plugins
from .core.errors import unknown
from .core.options import as_typed

_BUILT_IN = {
    "finnish": (".classic.finnish", "FINNISH"),
    "plain": (".classic.plain", "PLAIN"),
    "mini": (".classic.mini", "MINI"),
    "notre-dame": (".notre_dame", "NOTRE_DAME"),
    "godfather": (".godfather", "GODFATHER"),
    "clocktower": (".clocktower", "CLOCKTOWER"),
    "polish-full": (".polish", "POLISH_FULL"),
    "polish-short": (".polish", "POLISH_SHORT"),
    "polish-chile": (".polish", "POLISH_CHILE"),
    "werewolf": (".werewolf", "WEREWOLF"),
}
BUILT_IN = tuple(_BUILT_IN)


def ruleset_ids() -> list[str]:
    """Ours, then those of installed packages."""
    return list(dict.fromkeys([*_BUILT_IN, *plugins.names("ruleset")]))


def find_ruleset(name: str | Ruleset) -> Ruleset:
    """The ruleset with this id, entry-point name or `MODULE:NAME` path."""
    if isinstance(name, Ruleset):
        return name
    name = str(as_typed(name)).strip()
    if place := _BUILT_IN.get("-".join(name.casefold().replace("_", " ").split())):
        return getattr(import_module(place[0], __package__), place[1])
    if found := plugins.find("ruleset", name, Ruleset):
        return replace(found, path=name)
    raise SetupError(unknown("ruleset", name, ruleset_ids()))


def load_rules(ruleset: str | Ruleset | Rules, /, **options: Any) -> Rules:
    """A ruleset's rules under these options."""
    if isinstance(ruleset, Rules):
        return ruleset.ruleset.rules(ruleset.options.given() | options) if options else ruleset
    return find_ruleset(ruleset).rules(options)
