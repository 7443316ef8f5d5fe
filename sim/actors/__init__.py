"""The player, enemies and items."""
