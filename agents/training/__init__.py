"""Self-play training. Only this folder imports torch."""
