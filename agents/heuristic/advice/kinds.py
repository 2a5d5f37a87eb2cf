"""The kinds of advice that a game can give."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ....rules.core import Args, Knowledge, View
from ....rules.core.events import Event

Worth = Callable[[Knowledge, Args, Sequence[float]], float]
"""Rates a move's arguments from -1 to 1, with a pass at 0, given each player's chance of being a foe."""


class Results(NamedTuple):
    """The words in which a role reports, so that a liar can speak them too."""

    innocent: str = ""
    guilty: str = ""
    """Empty if such a result would be public anyway, or could not be had."""
    of_the_dead: bool = False
    """Its results are about those who were voted out."""


def _nobody(_view: View) -> Collection[int]:
    return ()


def _nothing(_event: Event) -> Iterable[tuple[int, str]]:
    return ()


@dataclass(frozen=True)
class Advice:
    worth: Mapping[str, Worth] = field(default_factory=dict[str, Worth])
    """By the id of the ability, where its declared purpose would mislead."""
    results: Mapping[str, Results] = field(default_factory=dict[str, Results])
    """By role, where its words are not the names of the sides."""
    hunted: Collection[str] = ()
    """The roles that pay too dearly for a claim to make one unless they are pressed."""
    blind: Collection[str] = ()
    """The roles that win with a hidden team which they do not know."""
    immune: Callable[[View], Collection[int]] = _nobody
    """The players on whom a vote would be wasted today."""
    findings: Callable[[Event], Iterable[tuple[int, str]]] = _nothing
    """What a notice says of players, in the words of a report."""
