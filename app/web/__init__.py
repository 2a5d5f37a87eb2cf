"""The web table: people, models and bots in one game, each in a browser or behind the server."""
