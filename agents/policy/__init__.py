"""Trained policies: their files, and the seat `policy:PATH`. NumPy is all that they need."""

from .agent import PolicyAgent
from .files import SHIPPED, Header, PolicyError
from .policy import Policy

__all__ = ["SHIPPED", "Header", "Policy", "PolicyAgent", "PolicyError"]
