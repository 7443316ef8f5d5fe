"""Stage 3: the clockwork heavens."""
