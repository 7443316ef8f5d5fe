"""The draw list, the atlas of pictures, and the painter that needs no OpenGL."""
