"""Sound effects and music, synthesised with numpy. The window's speaker plays them."""
