"""The seat `bayes`: the default panel, and a strong opponent."""

from .agent import BayesAgent

__all__ = ["BayesAgent"]
