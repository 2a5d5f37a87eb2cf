"""Refuses a mistaken declaration when it is made, since most would otherwise change the game in silence."""

import inspect
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import fields
from difflib import SequenceMatcher
from functools import cache, lru_cache, partial
from itertools import cycle
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from .errors import DeclarationError, unknown
from .phrases import PLACEHOLDERS

Check = Callable[[Any], str]
"""Says what is wrong with a value, or nothing."""


class Validated:
    """A dataclass whose fields must fit their annotations. Any collection passes for a tuple or a set."""

    def __post_init__(self) -> None:
        for name, check, default in _field_checks(type(self)):
            value = getattr(self, name)
            if value is not default and not (value is None and not default):
                self.refuse(name, check(value))
        self.validate()

    def validate(self) -> None:
        """Check what the annotations cannot say."""

    def refuse(self, field: str, problem: str | bool) -> None:
        """Raise a `DeclarationError` about a field, if there is a problem."""
        if problem:
            name = vars(self).get("id") or vars(self).get("verb")
            raise DeclarationError(f"{type(self).__name__}{f' {name!r}' if name else ''}, {field}: {problem}")


def word_problem(word: str) -> str:
    """Why players could not type this word in a move, or nothing."""
    fine = re.fullmatch(r"[^\s;:,+-]+", word) and word == word.casefold()
    return "" if fine else f"{word!r} must be one word in lower case, such as 'night_watch'"


def phrase_problem(phrase: str) -> str:
    """Why this phrase could not be filled in, or nothing."""
    try:
        (phrase or "").format(**PLACEHOLDERS)
    except (LookupError, ValueError, AttributeError):
        return f"{phrase!r} may hold only these in braces: {', '.join(PLACEHOLDERS)}"
    return ""


def step_problem(step: Any) -> str:
    """Why this step could not be run with the table and its own arguments, or nothing."""
    function, *arguments = step if type(step) is tuple and step else (step,)  # pyright: ignore[reportUnknownVariableType]
    return "" if step is None else _function(1 + len(arguments), function)  # pyright: ignore[reportUnknownArgumentType]


def misspelling(name: str, known: Collection[str]) -> str:
    """A message if `name` is not known, but differs from a known name by one letter or by case."""
    letters = set(name.casefold())
    for other in known if name and name not in known else ():
        if abs(len(name) - len(other)) <= 1 and len(letters.symmetric_difference(other)) <= 2:
            runs = SequenceMatcher(None, name.casefold(), other).get_matching_blocks()
            if sum(run.size for run in runs) >= max(len(name), len(other), 3) - 1:
                return f"there is no {name!r}; did you mean {other!r}?"
    return ""


@cache
def _field_checks(cls: Any) -> list[tuple[str, Check, Any]]:
    # These are imported for type checkers only, and occur only as the parameters of functions.
    hints = get_type_hints(cls, localns=dict.fromkeys(("Knowledge", "View", "Table"), Any))
    return [(field.name, _check_for(hints[field.name]), field.default) for field in fields(cls)]


def _check_for(annotation: Any) -> Check:
    kind: Any = get_origin(annotation) or annotation
    args = get_args(annotation)
    if kind is Literal:
        return lambda value: "" if value in args else unknown("value", value, filter(None, args))
    if kind in (Union, UnionType):
        return partial(_one_of, [_check_for(arg) for arg in args])
    if kind is Callable:
        return partial(_function, None if args[0] is ... else len(args[0]))
    if kind in (tuple, frozenset):
        return partial(_collection, [_check_for(arg) for arg in args if arg is not ...])
    if kind is Mapping:
        keys = partial(_collection, [_check_for(args[0])])
        return lambda value: _instance(Mapping, value) or keys(value)
    if kind is Any or not isinstance(kind, type):
        return lambda _value: ""
    return partial(_instance, kind)


def _instance(kind: Any, value: object) -> str:
    fits = isinstance(value, int if kind is bool else kind)
    return "" if fits else f"expected {kind.__name__}, not {type(value).__name__}"


def _one_of(checks: list[Check], value: object) -> str:
    return checks[0](value) if all(check(value) for check in checks) else ""


def _collection(checks: list[Check], items: Any) -> str:
    """One check is for every item; several are for one item each."""
    if isinstance(items, str) or not hasattr(items, "__len__"):
        return f"expected a tuple, such as (x,), not {type(items).__name__}"
    if 1 < len(checks) != len(items):
        return f"expected {len(checks)} values, not {len(items)}"
    return next((problem for check, item in zip(cycle(checks), items) if (problem := check(item))), "")


def _function(arguments: int | None, value: object) -> str:
    if arguments is not None and inspect.isfunction(value):
        return _wrong_parameters(value, arguments)
    return "" if callable(value) else f"expected a function, not {type(value).__name__}"


@lru_cache(maxsize=1024)
def _wrong_parameters(function: Callable[..., Any], count: int) -> str:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return f"{function.__name__}{inspect.signature(function)} must take {count} argument(s)"
    return ""
