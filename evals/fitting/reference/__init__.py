"""Fits `reference`: `python -m mafiazoo.evals.fitting reference [RULESET ...]`."""
