"""What several games share. A ruleset composes the parts that it needs."""
