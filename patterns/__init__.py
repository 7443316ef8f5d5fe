"""Formations, stage loading, and the bundled stages."""
