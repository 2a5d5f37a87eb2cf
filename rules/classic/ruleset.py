"""What the three games have in common, and the place where one of them is put together."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ..core import Cause, Declaration, Role, Rules
from ..mechanics import floor, team_kill
from . import night, setup
from .victory import SIDES, TOWN, judge


def causes(cast: Sequence[str], own: Sequence[Role], *, reveals: bool = False) -> tuple[Cause, ...]:
    """A death at night clears its victim, unless a user's own role may have been the killer."""
    killed = team_kill.cause("{target} was killed in the night.", cast, own, TOWN.id, reveals)
    return killed, Cause("executed", "{target} is voted out.", reveals=reveals)


def compose(options: floor.TalkOptions, *declarations: Declaration, **particular: Any) -> Rules:
    """Rules with the usual sides, night and win, unless `particular` gives others."""
    usual = partial(Rules, sides=SIDES, night=night.begin, order=night.ORDER, judge=judge, deal=setup.deal)
    return floor.with_open_talk(usual(declarations=(*declarations, night.QUIET_NIGHT), **particular), options)
