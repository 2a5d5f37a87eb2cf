"""Matches, records, tournaments, scores and reports."""
