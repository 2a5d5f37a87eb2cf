"""Forum Mafia in Hugo's Paris: a public character and a secret status for every player."""

from .ruleset import NOTRE_DAME

__all__ = ["NOTRE_DAME"]
