"""The games. `Game` plays any ruleset; `mafiazoo.rules.core` has the declarations for writing one."""

from .analysis.baseline import baseline
from .analysis.deals import count_deals, draw_deal, fitting_deals, role_chances
from .catalog import BUILT_IN, find_ruleset, load_rules, ruleset_ids
from .compat import keep_old_names
from .core.errors import AmbiguousMove, IllegalMove, MafiazooError, MalformedMove, MoveError, SetupError
from .core.events import HOST, Event, Outcome
from .core.knowledge import Knowledge, View
from .core.moves import FORFEIT, PASS, Act, Decision, Move, Offer
from .core.ruleset import Rules, Ruleset
from .game import Game
from .text.handbook import describe_rules
from .text.narration import narrate
from .text.notation import read_move, write_move

__all__ = [
    "BUILT_IN", "FORFEIT", "HOST", "PASS",
    "Act", "AmbiguousMove", "Decision", "Event", "Game", "IllegalMove", "Knowledge", "MafiazooError",
    "MalformedMove", "Move", "MoveError", "Offer", "Outcome", "Rules", "Ruleset", "SetupError", "View",
    "baseline", "count_deals", "describe_rules", "draw_deal", "find_ruleset", "fitting_deals", "load_rules",
    "narrate", "read_move", "role_chances", "ruleset_ids", "write_move",
]  # fmt: skip

keep_old_names(__name__)
