"""The window, and all that needs OpenGL. Nothing outside this folder imports arcade."""

import pyglet

# Checking for errors after every OpenGL call is slow, and must be turned off before arcade loads.
pyglet.options.debug_gl = False
