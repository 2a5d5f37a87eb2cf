"""Werewolf, as most published studies play it."""

from .ruleset import WEREWOLF

__all__ = ["WEREWOLF"]
