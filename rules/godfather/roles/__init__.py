"""The roles, by side."""
