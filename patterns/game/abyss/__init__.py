"""Stage 2: the deep sea."""
