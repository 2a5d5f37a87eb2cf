"""A user's subclass of one of our bots, as release 0.1 played it."""

from functools import cache

from .. import bayes, heuristic
from .bayes import BayesAgent
from .heuristic import HeuristicAgent


def inherits_version(kind: type) -> bool:
    """Whether a class has no version of its own, but that of a bot that has changed since."""
    owner = next((base for base in kind.__mro__ if "version" in vars(base)), kind)
    return owner is not kind and owner in (bayes.BayesAgent, heuristic.HeuristicAgent)


@cache
def on_version_1(kind: type) -> type:
    """The class, with our bot of version 1 between it and the present one."""
    ours = (BayesAgent,) if bayes.BayesAgent in kind.__mro__ else (HeuristicAgent, heuristic.HeuristicAgent)
    return type(kind.__name__, (kind, *ours), {"__module__": kind.__module__, "version": 1})
