"""A game in a room: people talk aloud, and one host with one phone runs it."""
