"""The engine. It names no role and no ruleset; this is what a ruleset or a new role imports."""

from ..compat import keep_old_names
from . import aims, dealing, exits, night
from .dealing import DealEntry
from .declarations import (
    Ability,
    Aim,
    Cause,
    Declaration,
    Exit,
    Finding,
    Mark,
    Notice,
    Passage,
    Role,
    Side,
    Slot,
    Step,
    Topic,
    declared_in,
)
from .errors import DeclarationError, SetupError
from .events import ABSENT, ALIVE, DAY, DEAD, EVERYONE, HOST, HOST_ONLY, JAILED, NIGHT, Audience, only
from .knowledge import Knowledge, View
from .moves import PASS, Act, Arg, Args, Intent, Move
from .night import NIGHT_MOVE
from .options import Id, Ids, Options
from .periods import check_win
from .ruleset import Rules, Ruleset
from .table import Table

__all__ = [
    "ABSENT", "ALIVE", "DAY", "DEAD", "EVERYONE", "HOST", "HOST_ONLY", "JAILED", "NIGHT", "NIGHT_MOVE",
    "PASS", "Ability", "Act", "Aim", "Arg", "Args", "Audience", "Cause", "DealEntry", "Declaration",
    "DeclarationError", "Exit", "Finding", "Id", "Ids", "Intent", "Knowledge", "Mark", "Move", "Notice",
    "Options", "Passage", "Role", "Rules", "Ruleset", "SetupError", "Side", "Slot", "Step", "Table", "Topic",
    "View", "aims", "check_win", "dealing", "declared_in", "exits", "night", "only",
]  # fmt: skip

keep_old_names(__name__)
