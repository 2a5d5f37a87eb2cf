"""Games played out by agents."""
