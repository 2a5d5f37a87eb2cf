"""The roles, by side."""

from . import evil, good, travellers

ROLES = (*evil.ROLES, *good.ROLES, *travellers.ROLES)

__all__ = ["ROLES"]
