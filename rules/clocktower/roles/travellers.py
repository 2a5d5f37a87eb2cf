"""The Travellers, who may be on either side (CT-25)."""

from ...core import NIGHT_MOVE, Ability, Role, aims
from ...mechanics import lists
from ..players import BOOSTING
from ..victory import TRAVELLER

BOOST = Ability(
    "boost", "CT-25", "Tomorrow X's vote on nominations counts twice, while you live. X is not told.",
    when=(NIGHT_MOVE,), purpose="help", effect=lists.noting(BOOSTING, lasts=1), aims=(aims.SEATED,),
)  # fmt: skip
_TRAVELLING = frozenset({TRAVELLER})

ROLES = (
    Role(
        "herald", "", "CT-25", "A Traveller, good or evil, who each night doubles a player's vote.", (BOOST,),
        traits=_TRAVELLING,
    ),
    Role("pilgrim", "", "CT-25", "A Traveller, good or evil, with no ability.", traits=_TRAVELLING),
)  # fmt: skip
RESERVED = Role("reserved", "", "CT-10", "An empty seat, on which the host may seat a Traveller.")
