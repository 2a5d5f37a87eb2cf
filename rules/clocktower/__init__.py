"""Death, execution and exile after Blood on the Clocktower, with a cast of our own. Unofficial.

A plug-in role may use the traits and the functions exported here.
"""

from ..core import NIGHT_MOVE
from .basics import DEMON, TRAVELLER, TURN, kill
from .execution import execute
from .nominations import TWO_VOTES
from .ruleset import CLOCKTOWER

__all__ = ["CLOCKTOWER", "DEMON", "NIGHT_MOVE", "TRAVELLER", "TURN", "TWO_VOTES", "execute", "kill"]
