"""`reference` in the games whose deals it cannot count: the moves of `heuristic`, on learnt beliefs."""

from .agent import LargeGameAgent
from .listener import is_fitted

__all__ = ["LargeGameAgent", "is_fitted"]
