"""Fits the listener of `reference` in the large games: `python -m mafiazoo.evals.fitting large-games`."""

from .command import main

__all__ = ["main"]
