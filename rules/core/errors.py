"""Everything that bad input can raise."""

from collections.abc import Iterable
from difflib import get_close_matches


class MafiazooError(ValueError):
    """Bad input. The message names the cause and is fit to show to a user."""


class SetupError(MafiazooError):
    """An unknown ruleset or option, or an impossible cast."""


class DeclarationError(SetupError):
    """A mistake in the code of a ruleset or a role."""


class MoveError(MafiazooError):
    """A move was refused, and the game is unchanged."""


class MalformedMove(MoveError):
    """The text is not a move."""


class AmbiguousMove(MoveError):
    """The text can be read as more than one move."""


class IllegalMove(MoveError):
    """The move is well formed, but the rules do not allow it now."""


def unknown(what: str, given: object, known: Iterable[str]) -> str:
    """The message for a name that is not among `known`, with the nearest one."""
    names = {name.casefold(): name for name in known}
    given = str(given)[:60]
    near = get_close_matches(given.casefold(), names, n=1)
    if near:
        return f"unknown {what} {given!r}; did you mean {names[near[0]]!r}?"
    return f"unknown {what} {given!r}; choose from {', '.join(names.values()) or 'none'}"
