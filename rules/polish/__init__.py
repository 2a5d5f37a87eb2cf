"""The three Polish rulesets: compositions of one set of roles, in `full`, `short` and `chile`."""

from .chile import POLISH_CHILE
from .full import POLISH_FULL
from .short import POLISH_SHORT

__all__ = ["POLISH_CHILE", "POLISH_FULL", "POLISH_SHORT"]
