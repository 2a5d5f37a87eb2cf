"""The roles, by side."""

from ...compat import keep_old_names
from . import evil, good, travellers

ROLES = (*evil.ROLES, *good.ROLES, *travellers.ROLES)

__all__ = ["ROLES"]

keep_old_names(__name__)
