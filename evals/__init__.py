"""Matches, records, tournaments, scores and reports."""

from ..rules.compat import keep_old_names

keep_old_names(__name__)
