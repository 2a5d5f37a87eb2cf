"""The seed of a game, and those of its seats."""

import secrets
from hashlib import blake2b
from operator import index
from typing import Any

from .errors import SetupError


def read_seed(seed: Any) -> int:
    """A whole number as given, or for None one that cannot be guessed."""
    try:
        return secrets.randbits(63) if seed is None else index(seed)
    except TypeError:
        raise SetupError(f"the seed is a whole number, not {seed!r}") from None


def agent_seed(seed: int, seat: int, stream: str = "") -> int:
    """A seat's own seed. It is a one-way function of the game's, which fixes the deal."""
    return int.from_bytes(blake2b(f"agent/{seed}/{seat}/{stream}".encode(), digest_size=7).digest())
