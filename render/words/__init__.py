"""What is written over a field, and its fonts. It needs no OpenGL, so clips have it too."""
