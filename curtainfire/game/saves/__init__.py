"""What the game remembers between runs: settings and high scores, in the user's own folders."""
