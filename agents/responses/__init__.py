"""A trained best response: a teacher's play, with the departures from it that were found to pay."""

from .agent import Response, ResponseAgent

__all__ = ["Response", "ResponseAgent"]
