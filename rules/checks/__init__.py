"""Checks that any ruleset should pass. Our tests and `mafiazoo check` run them."""

from .invariants import CheckFailed, check_game, random_play, require, verbs_of
from .secret_moves import check_secret_moves, secret_abilities
from .twins import Lens, check_twin_scripts, check_twins

__all__ = [
    "CheckFailed", "Lens", "check_game", "check_secret_moves", "check_twin_scripts", "check_twins",
    "random_play", "require", "secret_abilities", "verbs_of",
]  # fmt: skip
