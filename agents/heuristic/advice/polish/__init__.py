"""Advice for the Polish rulesets."""

from ..kinds import Advice
from . import clans, day, demons, town

ADVICE = Advice({**clans.WORTH, **day.WORTH, **demons.WORTH, **town.WORTH})

__all__ = ["ADVICE"]
