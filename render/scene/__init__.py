"""What is drawn, where and in what order: a world becomes a draw list."""
