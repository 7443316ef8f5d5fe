"""Sound effects and music, synthesised or read from files. The window's speaker plays them."""
