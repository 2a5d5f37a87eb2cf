"""Fitting the built-in bots to games of their own."""

from ...rules.compat import keep_old_names

keep_old_names(__name__)
