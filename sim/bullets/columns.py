"""The columns of a bullet pool, and the values in them. Player shots use the same ones."""

from itertools import count
from typing import Literal, get_args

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
"""int: a row of the world's looks, a colour, and the bits below."""

OPTIONAL = ACCEL = _next()
"""From here on, a column costs nothing until a bullet uses it. Zero means "not used"."""
LIMIT = _next()
"""Where ACCEL stops; infinite for nowhere."""
TURN_COS, TURN_SIN = _next(), _next()
"""The turn in a frame, as its cosine less 1, and its sine."""
WAKES = _next()
"""int: the frame in which a delay or a pause is over."""
RESUMES = _next()
"""int: the frame in which a pause is over. Any sleep after that is a delay."""
RADIUS = _next()
"""A round hitbox in place of the look's."""
SWELL = _next()
"""The size, less 1."""
SPIN = _next()
"""Degrees that the picture has turned for each frame of age."""
FADE = _next()
"""1 less the alpha."""
LAYER, TAG = _next(), _next()
"""ints."""
DAMAGE = _next()
"""What a shot takes, less 1."""
EDGE, BOUNCES = _next(), _next()
"""int: what happens at which walls, and how many more times (0 for always)."""
PULL_X, PULL_Y = _next(), _next()
"""Wind and gravity."""
DRAG = _next()
HOME_COS, HOME_SIN = _next(), _next()
"""The largest turn towards the target, stored like TURN."""
TARGET, TARGET_X, TARGET_Y = (_next() for _ in range(3))
"""An anchor to home on in place of the player, and where that is."""
RAMP_LEFT, RAMP_SPAN, RAMP_CURVE, RAMP_BY, RAMP_TO = (_next() for _ in range(5))
"""An eased change of speed: frames left and in all and the curve (ints), its size and goal."""
SWING_LEFT, SWING_SPAN, SWING_CURVE, SWING_BY = (_next() for _ in range(4))
"""An eased change of heading, likewise."""
ORBIT = _next()
"""int: an anchor."""
PIVOT_X, PIVOT_Y, CARRY_X, CARRY_Y = (_next() for _ in range(4))
"""The centre of the orbit, and how far the orbit carried the bullet in the last frame."""
BINDING, INDEX = _next(), _next()
"""int: a behavior with its arguments, and the bullet's place in the volley that was given it."""
SHIFT_X, SHIFT_Y = _next(), _next()
"""How far the behavior moved the bullet in the last frame, apart from its velocity."""
DATA = _next()
"""From here on are the columns that scripts and behaviors name."""
COLUMNS = DATA + 16

# FLAGS. SPARED keeps a bullet that started outside from being culled.
GRAZED, GLOW, SPARED, HARMLESS, BOMBPROOF, PIERCES = (1 << bit for bit in range(6))

# EDGE is one of these, plus a bit for each wall that it applies to.
Edge = Literal["cull", "keep", "bounce", "wrap", "end"]
EDGES = get_args(Edge)
CULL, KEEP, BOUNCE, WRAP, END = range(5)
EDGE_MODE = 7
WALLS = {"left": 8, "right": 16, "bottom": 32, "top": 64}
LEFT, RIGHT, BOTTOM, TOP = WALLS.values()

# Bits for what happened to a bullet in the last frame.
GRAZE, HIT, ENDED, BOUNCED, CULLED = (1 << bit for bit in range(5))
