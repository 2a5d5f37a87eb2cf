"""Godfather 3: the Mafia, the town, and Sherlock Holmes, who can become either."""

from .ruleset import GODFATHER

__all__ = ["GODFATHER"]
