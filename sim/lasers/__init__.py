"""Beams, bolts and trails."""
