"""Stage 1: lanterns and moths at dusk."""
