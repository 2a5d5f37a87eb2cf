"""The seat `heuristic`: rules of thumb over the declared traits of any ruleset."""

from .agent import HeuristicAgent

__all__ = ["HeuristicAgent"]
