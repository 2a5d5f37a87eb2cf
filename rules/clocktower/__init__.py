"""Death, execution and exile after Blood on the Clocktower, with a cast of our own. Unofficial.

A plug-in role may use the traits and the functions exported here.
"""

from ..core import NIGHT_MOVE
from .execution import execute
from .players import TURN, TWO_VOTES, kill
from .ruleset import CLOCKTOWER
from .victory import DEMON, TRAVELLER

__all__ = ["CLOCKTOWER", "DEMON", "NIGHT_MOVE", "TRAVELLER", "TURN", "TWO_VOTES", "execute", "kill"]
