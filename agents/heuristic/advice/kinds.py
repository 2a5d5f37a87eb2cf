"""The kinds of advice that a game can give."""

from collections.abc import Callable, Collection, Mapping, Sequence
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


def _never(_view: View) -> bool:
    return False


class Inferences(NamedTuple):
    """What a game's own notices add to the declared facts."""

    findings: Mapping[int, str] = {}
    tally: tuple[Collection[int], int] | None = None
    """Some players, and how many of them are hidden."""
    converts: float = 0
    """How many players have probably changed to a hidden side."""
    witnesses: Collection[int] = ()
    """Those who are known to get results, whatever their role."""


@dataclass(frozen=True)
class Advice:
    worth: Mapping[str, Worth] = field(default_factory=dict[str, Worth])
    """By the id of the ability, where its declared purpose would mislead."""
    results: Mapping[str, Results] = field(default_factory=dict[str, Results])
    """By role, where its words are not the names of the sides."""
    hunted: Collection[str] = ()
    """The roles that pay too dearly for a claim to make one unless they are pressed."""
    wary: Collection[str] = ()
    """The roles that claim to expose a foe, but not to clear friends."""
    blind: Collection[str] = ()
    """The roles that win with a hidden team which they do not know."""
    immune: Callable[[View], Collection[int]] = _nobody
    """The players whom the seat should not vote against today."""
    leaving: Callable[[View], Collection[int]] = _nobody
    """The players who will be out of play before a move that is made now can reach them."""
    can_wait: Callable[[View], bool] = _never
    """Whether a vote that is not cast now can still be cast once everyone has spoken."""
    late_counts_less: Callable[[View], bool] = _never
    """Whether a vote that waits counts for less."""
    agrees_early: bool = False
    """Each speaks once and there is no defence, so a suspect can answer only if the table agrees early."""
    disowns: bool = False
    """Loyalty is remembered for many days, so a hidden player turns on a partner who is lost."""
    claims_late: bool = False
    """Any claim is so dangerous that it waits for the defence."""
    bluff_rate: float = 0.12
    """How often, in a speech, a hidden team that nobody has exposed begins to pose as an informer."""
    infer: Callable[[Sequence[Event]], Inferences] | None = None
