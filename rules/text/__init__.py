"""Moves, events and rules as text."""
