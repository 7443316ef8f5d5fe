"""Curtainfire: a bullet-hell simulator and game."""
