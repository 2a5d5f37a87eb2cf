"""All that is derived for a seat, for twin games to compare."""

LENSES = {}
