"""The game: `game.py`, and a folder for each stage with its timeline and a file for each card."""
