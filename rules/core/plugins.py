"""Users' own roles, rulesets, agents and scores, by entry point or import path."""

import os
import sys
from collections.abc import Iterable
from functools import cache
from importlib import import_module, metadata
from typing import Any, TypeVar

from .errors import SetupError

T = TypeVar("T")
ALLOWED = "MAFIAZOO_IMPORTS"


@cache
def _entry_points(kind: str) -> dict[str, str]:
    return {point.name: point.value for point in metadata.entry_points(group=f"mafiazoo.{kind}s")}


def names(kind: str) -> list[str]:
    """What installed packages offer in the entry-point group `mafiazoo.KINDs`."""
    return sorted(_entry_points(kind))


def find(kind: str, name: str, expected: type[T]) -> T | None:
    """The plug-in with this entry-point name or `MODULE:NAME` path, or None if there is no such name."""
    path = name if ":" in name else _entry_points(kind).get(name)
    if path is None:
        return None
    found = load(path)
    if not isinstance(found, expected):
        raise SetupError(f"{path} is a {type(found).__name__}, not a {kind}")
    return found


def load(path: str) -> Any:
    """The object at `MODULE:NAME`. The working directory is searched last."""
    module, _, name = (part.strip() for part in path.partition(":"))
    if not all(part.isidentifier() for part in (*module.split("."), name)):
        raise SetupError(f"{path!r} is not an import path; write MODULE:NAME")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        found = getattr(import_module(module), name)
    except (ImportError, AttributeError, SyntaxError) as error:
        raise SetupError(f"cannot load {path}: {error}") from None
    # In the environment, so that worker processes can read the records that name this module.
    os.environ[ALLOWED] = ",".join(sorted(_allowed() | {module}))
    return found


def _allowed() -> set[str]:
    return set(os.environ.get(ALLOWED, "").replace(",", " ").split())


def require_consent(paths: Iterable[Any]) -> None:
    """Stored data must not run code: it may name only a module that is loaded already, or is allowed."""
    for path in paths:
        module, colon, _ = str(path).partition(":")
        if colon and module.strip() not in sys.modules.keys() | _allowed():
            raise SetupError(
                f"the record names the import path {str(path)[:100]!r}, and importing it would run its code;"
                f" if you trust it, set {ALLOWED} to the module's name"
            )
