"""The rules of play: the ship, lives, bombs, scoring and spell cards."""
