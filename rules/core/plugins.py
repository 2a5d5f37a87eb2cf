"""Users' own roles, rulesets, agents and scores, by entry point or import path."""

import os
import sys
from functools import cache
from importlib import import_module, metadata
from typing import Any, TypeVar

from .errors import SetupError

T = TypeVar("T")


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
        return getattr(import_module(module), name)
    except (ImportError, AttributeError, SyntaxError) as error:
        raise SetupError(f"cannot load {path}: {error}") from None
