"""The instructions that BulletML compiles to.

An expression leaves its value on a stack of operands, which is empty whenever a thread sleeps.
Each thread also has a stack of its own: a return address and the parameters for each call,
and a counter for each repeat. Jumps are relative, so programs can be laid end to end.
"""

from dataclasses import dataclass
from itertools import count

from curtainfire.sim.core.kernel import Doubles, Ints

_next = count().__next__

# Expressions.
NUMBER, RANK, RAND = _next(), _next(), _next()
PARAM = _next()
"""ARG is how far down the thread's stack it lies."""
NEGATE, ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO = (_next() for _ in range(6))

# Control. A jump goes ARG instructions on from the one that makes it.
KEEP = _next()
"""Move ARG operands to the thread's stack, as parameters."""
DROP = _next()
"""Take ARG values off the thread's stack."""
CALL, JUMP, RETURN = _next(), _next(), _next()
LOOP = _next()
"""Count down the top of the thread's stack, and jump unless it has run out."""
NEXT = _next()
"""Go on to a bullet's next action, but not in a frame in which a command has run."""
END = _next()

# Commands.
PASS, VANISH = _next(), _next()
FIRE = _next()
"""Fire a bullet whose script, unless ARG is 0, starts there with PARAMS operands."""
# These take one operand. ARG is the element's type.
WAIT, REPEAT, DIRECTION, SPEED, TERM = (_next() for _ in range(5))
CHANGE_DIRECTION, CHANGE_SPEED, CHANGE_X, CHANGE_Y = (_next() for _ in range(4))

TYPES = ("aim", "absolute", "relative", "sequence")
AIM, ABSOLUTE, RELATIVE, SEQUENCE = range(4)

# The fields of an instruction.
OP, ARG, PARAMS, LOOK, COLOR, LINE, FIELDS = range(7)

MAX_PARAMS = 9
MAX_BRACKETS = 64
MAX_OPERANDS = MAX_PARAMS + 2 * (MAX_BRACKETS + 2)
"""Each level of brackets holds at most a sum and a product in waiting."""


@dataclass(frozen=True, eq=False)
class Program:
    file: str
    about: str
    code: Ints
    """A row for each instruction."""
    numbers: Doubles
    """The value of each NUMBER, at the same place."""
    tops: tuple[int, ...]
    """Where each of the emitter's threads starts."""
