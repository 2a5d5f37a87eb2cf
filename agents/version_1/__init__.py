"""The bots of release 0.1, such as `heuristic@1`, with which its runs resume. Their play never changes."""

from .bayes import BayesAgent, ConfessorAgent, MuteAgent
from .heuristic import HeuristicAgent

__all__ = ["BayesAgent", "ConfessorAgent", "HeuristicAgent", "MuteAgent"]
