"""The games. `Game` plays any ruleset; `mafiazoo.rules.core` has the parts for writing one."""

from .baseline import baseline
from .catalog import BUILT_IN, find_ruleset, load_rules, ruleset_ids
from .core.errors import AmbiguousMove, IllegalMove, MafiazooError, MalformedMove, MoveError, SetupError
from .core.events import HOST, Event, Outcome
from .core.handbook import describe_rules
from .core.knowledge import Knowledge, View
from .core.moves import FORFEIT, PASS, Act, Decision, Move, Offer
from .core.narration import narrate
from .core.notation import read_move, write_move
from .core.ruleset import Rules, Ruleset
from .deals import count_deals, draw_deal, fitting_deals, role_chances
from .game import Game

__all__ = [
    "BUILT_IN", "FORFEIT", "HOST", "PASS",
    "Act", "AmbiguousMove", "Decision", "Event", "Game", "IllegalMove", "Knowledge", "MafiazooError",
    "MalformedMove", "Move", "MoveError", "Offer", "Outcome", "Rules", "Ruleset", "SetupError", "View",
    "baseline", "count_deals", "describe_rules", "draw_deal", "find_ruleset", "fitting_deals", "load_rules",
    "narrate", "read_move", "role_chances", "ruleset_ids", "write_move",
]  # fmt: skip
