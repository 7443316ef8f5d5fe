"""Bullets and the player's shots: how they are fired, steered, moved and collided."""
