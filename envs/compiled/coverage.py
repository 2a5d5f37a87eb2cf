"""Which games the compiled engine plays."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from ...rules import Rules
from ...rules.catalog import find_ruleset
from ..seating import Seating

CHEAP = "cheap"
"""The one seat that is compiled too."""
MOST_SEATS = 30
MOST_TOKENS = 200_000
"""Of one game. Every token is kept, so that the game can be replayed."""
_COMMON = {"players", "cast", "max_days"}
_OPTIONS = {
    "finnish": {*_COMMON, "mafia", "rounds", "mafia_chat", "angel_self_save", "notes"},
    "plain": {*_COMMON, "preset", "mafia", "rounds", "doctor", "first", "vote", "reveal"},
    "mini": _COMMON,
}
_ROLES = {
    "finnish": {"mafia", "villager", "angel", "sheriff"},
    "plain": {"mafia", "villager", "doctor"},
    "mini": {"mafia", "villager", "detective"},
}


def why_not_compiled(rules: Rules, seating: Seating | None = None) -> str:
    """The reason why the compiled engine cannot play these games, or nothing if it can."""
    if rules.id not in _OPTIONS or rules.ruleset != find_ruleset(rules.id):
        return f"only {', '.join(_OPTIONS)} are compiled, and not {rules.ruleset.source}"
    for name, field in type(rules.options).model_fields.items():
        if name not in _OPTIONS[rules.id] and (value := option(rules, name, None)) != field.default:
            return f"the option {name}={value} is not compiled"
    if strange := sorted({*rules.paths, *rules.role} - _ROLES[rules.id]):
        return f"the role {strange[0]} is not compiled"
    if rules.id == "mini" and rules.cast.count("mafia") > 1:
        return "mini is compiled only with one Mafia member"
    if len(rules.seats) > MOST_SEATS or longest_game(rules) > MOST_TOKENS:
        return f"a compiled game has at most {MOST_SEATS} seats and {MOST_TOKENS:,} tokens"
    for lineup in seating.pool.lineups if seating and seating.pool else ():
        if others := [seat for seat in lineup if not is_cheap(seat)]:
            name = others[0] if isinstance(others[0], str) else getattr(others[0], "__name__", "your agent")
            return f"only the seat {CHEAP} is compiled, and not {name}"
    if seating and seating.role and seating.role not in rules.cast:
        return f"the cast has no {seating.role}"
    if not find_spec("numba"):
        return 'Numba is not installed; pip install "mafiazoo[fast]"'
    try:
        import_module("numba")
    except ImportError as error:  # as when NumPy is newer than it allows
        return f"Numba cannot be imported: {error}"
    return ""


def is_cheap(seat: object) -> bool:
    return isinstance(seat, str) and seat.strip().casefold() == CHEAP


def longest_game(rules: Rules) -> int:
    """At most how many tokens a game takes. Somebody leaves each day, unless it takes a majority."""
    seats = len(rules.seats)
    days = rules.max_days if option(rules, "vote", "") == "majority" else min(seats, rules.max_days)
    return (days + 1) * seats * (15 * option(rules, "rounds", 2) + 20)


def option(rules: Rules, name: str, otherwise: Any) -> Any:
    return getattr(rules.options, name, otherwise)
