"""The columns of a bullet pool, and the values in them. Player shots use the same ones."""

from itertools import count

_next = count().__next__

X, Y = _next(), _next()
DX, DY = _next(), _next()
"""The heading, as a unit vector."""
SPEED = _next()
BORN = _next()
"""int: the frame of the first move."""
ENDS = _next()
"""int: the frame after the last move, or 0 for no limit."""
LOOK, COLOR, FLAGS = _next(), _next(), _next()
"""int: rows of the world's looks and of the palette, and the bits below."""

OPTIONAL = ACCEL = _next()
"""From here on, a column costs nothing until a bullet uses it. Zero means "not used"."""
LIMIT = _next()
"""Where ACCEL stops; infinite for nowhere."""
TURN_COS, TURN_SIN = _next(), _next()
"""The turn in a frame, as its cosine less 1, and its sine."""
WAKES = _next()
"""int: the frame in which a delay is over."""
RADIUS = _next()
"""A round hitbox in place of the look's."""
SWELL = _next()
"""The size, less 1."""
SPIN = _next()
"""Degrees that the picture has turned for each frame of age."""
TAG = _next()
EDGE, BOUNCES = _next(), _next()
"""int: what happens at which walls, and how many more times (0 for always)."""
PULL_X, PULL_Y = _next(), _next()
"""Wind and gravity."""
HOME_COS, HOME_SIN = _next(), _next()
"""The largest turn towards the player, stored like TURN."""
RAMP_LEFT, RAMP_SPAN, RAMP_CURVE, RAMP_BY, RAMP_TO = (_next() for _ in range(5))
"""An eased change of speed: frames left and in all and the curve (ints), its size and goal."""
SWING_LEFT, SWING_SPAN, SWING_CURVE, SWING_BY = (_next() for _ in range(4))
"""An eased change of heading, likewise."""
ORBIT = _next()
"""int: AROUND_POINT, or the serial of an enemy plus 1."""
PIVOT_X, PIVOT_Y, CARRY_X, CARRY_Y = (_next() for _ in range(4))
"""The centre of the orbit, and how far the orbit carried the bullet in the last frame."""
COLUMNS = _next()

# FLAGS
GRAZED, GLOW, SPARED = 1, 2, 4

# EDGE is one of these, plus a bit for each wall that it applies to.
EDGES = ("cull", "keep", "bounce", "wrap", "end")
CULL, KEEP, BOUNCE, WRAP, END = range(5)
EDGE_MODE = 7
WALLS = {"left": 8, "right": 16, "bottom": 32, "top": 64}
LEFT, RIGHT, BOTTOM, TOP = WALLS.values()

AROUND_POINT = -1

# What happened to a bullet in the last frame.
UNEVENTFUL, FLAGGED, ENDED, BOUNCED, CULLED = range(5)

# The columns of the world's table of looks.
LOOK_RADIUS, LOOK_STRETCH, LOOK_EXTENT = range(3)
