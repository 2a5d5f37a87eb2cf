"""The secret statuses, by side, and the public characters."""
