"""What follows from the facts that a seat knows: the possible deals, and the baseline of the scores."""
