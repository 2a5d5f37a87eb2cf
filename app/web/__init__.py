"""The web table: people, models and bots in one game, each in a browser or behind the server."""

from ...rules.compat import keep_old_names

keep_old_names(__name__)
