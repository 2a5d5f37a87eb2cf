"""Advice for the Polish rulesets."""

from . import clans, day, demons, town

WORTH = {**clans.WORTH, **day.WORTH, **demons.WORTH, **town.WORTH}

__all__ = ["WORTH"]
