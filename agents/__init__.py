"""Whoever fills a seat: bots, models, policies and people."""

from ..rules.compat import keep_old_names
from .base import Agent, Belief, Chances, Reply, Unavailable, agent_seed
from .journal import Call, Journal
from .seats import make_agent, read_seats

__all__ = [
    "Agent", "Belief", "Call", "Chances", "Journal", "Reply", "Unavailable",
    "agent_seed", "make_agent", "read_seats",
]  # fmt: skip

keep_old_names(__name__)
