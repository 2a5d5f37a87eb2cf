"""Mafia against the town: `finnish`, and the reference games `plain` and `mini`."""
