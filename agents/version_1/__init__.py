"""The bots of release 0.1, such as `heuristic@1`, with which its runs resume.

Their play must never change. They share with the present bots whatever is still the same, so a change
there that moves a digest in `tests/agents/test_same_play.py` leaves the old code here.
"""

from .bayes import BayesAgent, ConfessorAgent, MuteAgent
from .heuristic import HeuristicAgent

__all__ = ["BayesAgent", "ConfessorAgent", "HeuristicAgent", "MuteAgent"]
