"""Users' own scores: one function over records each."""

import math
from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any, cast

from ...rules import MafiazooError, SetupError
from ...rules.core import plugins
from ...rules.core.errors import unknown
from ..play.asking import agent_error
from ..records import Record

OwnScore = Callable[[Record, int], float | tuple[float, float] | None]
"""Given a record and a seat: a number to be averaged, a numerator and a denominator, or None."""


def find_scores(given: Iterable[str | OwnScore], taken: Iterable[str]) -> dict[str, OwnScore]:
    """Those of installed packages, and the given functions, entry-point names and `MODULE:NAME` paths."""
    scores: dict[str, OwnScore] = {}
    reserved = set(taken)
    for entry in (*plugins.names("score"), *given):
        score: Any = plugins.find("score", entry, object) if isinstance(entry, str) else entry
        if score is None:
            raise SetupError(unknown("score", entry, [*plugins.names("score"), "MODULE:NAME"]))
        if not callable(score):
            raise SetupError(f"the score {entry} is not a function of a record and a seat")
        name = (
            entry.rpartition(":")[2].strip() if isinstance(entry, str) else getattr(score, "__name__", "own")
        )
        if name in reserved or scores.setdefault(name, cast(OwnScore, score)) is not score:
            raise SetupError(f"there is a score named {name!r} already; give yours another name")
    return scores


def measure(name: str, score: OwnScore, record: Record, seat: int) -> tuple[float, float]:
    try:
        answer: Any = score(record, seat)
    except Exception as error:
        raise agent_error(f"the score {name}", error) from error
    pair = cast(Any, (0, 0) if answer is None else answer if type(answer) is tuple else (answer, 1))
    if (
        len(pair) != 2
        or not all(isinstance(part, Real) and math.isfinite(part) for part in pair)
        or pair[1] < 0
    ):
        raise MafiazooError(
            f"the score {name} gave {answer!r:.60}, not a finite number, a pair of them, or None"
        )
    return float(pair[0]), float(pair[1])
