"""Moves as action tokens, and events as observations."""
