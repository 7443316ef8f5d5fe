"""What the hazards covered in one frame's move, as plain capsules."""

import numpy as np

from ..bullets.contact import path
from ..core.geometry import Segment, Square, gap_squared, meets
from ..core.kernel import Doubles, inlined, kernel
from ..core.trig import RADIAN, heading
from ..hazards import DELAY, KIND, RADIUS, TURN, VX, VY, X0, X1, Y0, Y1, HazardRows
from ..lasers.laser_pool import BOLT
from ..rules.rules import Pools

APART = 4.0
"""A sideways sweep is filled with lines this close, so that no ship fits between them."""
MOST_LINES = 120


class Sweeps:
    def __init__(self) -> None:
        self._hazards = HazardRows()
        self._capsules: Doubles = np.empty((0, RADIUS + 1))

    def gather(self, pools: Pools, x: float, y: float, reach: float) -> Doubles:
        """Those in a square round a point. Call it in mid-frame. Valid until the next call."""
        near = float(x), float(y), float(reach)
        rows = self._hazards.gather(pools, near, mid_frame=True)
        while (count := _sweep(rows, near, self._capsules)) > len(self._capsules):
            self._capsules = np.empty((2 * count, RADIUS + 1))
        return self._capsules[:count]


@kernel
def room(capsules: Doubles, x: float, y: float) -> float:
    """The pixels between a point and the nearest capsule."""
    least = np.inf
    for i in range(len(capsules)):
        row = capsules[i]
        gap = np.sqrt(gap_squared(row[X0], row[Y0], row[X1], row[Y1], x, y))
        least = min(least, gap - row[RADIUS])
    return least


@inlined
def _add(capsules: Doubles, count: int, near: Square, line: Segment, radius: float) -> int:
    if count < len(capsules):
        row = capsules[count]
        row[X0], row[Y0], row[X1], row[Y1] = line
        row[RADIUS] = radius
    return count + meets(near, line, radius)


@kernel
def _sweep(hazards: Doubles, near: Square, capsules: Doubles) -> int:
    """Gives how many capsules there are, which may be more than fit."""
    count = 0
    for row in hazards:
        if row[DELAY]:
            continue
        line, went_x, went_y = (row[X0], row[Y0], row[X1], row[Y1]), row[VX], row[VY]
        along_x, along_y = line[2] - line[0], line[3] - line[1]
        length = np.sqrt(along_x * along_x + along_y * along_y)
        if row[KIND] == BOLT:  # it covers all that is new, unless it outruns its own length
            fast = went_x * went_x + went_y * went_y > length * length
            line = (line[2] - went_x, line[3] - went_y, line[2], line[3]) if fast else line
            went_x = went_y = 0.0
        farthest = abs(line[0] - near[0]) + abs(line[1] - near[1]) + 2 * near[2]
        sideways = abs(went_x * along_y - went_y * along_x) / max(length, 1e-9)
        sideways += RADIAN * abs(row[TURN]) * min(length, farthest)
        if sideways < 1e-3:
            count = _add(capsules, count, near, path(line, went_x, went_y), row[RADIUS])
            continue
        lines = min(int(sideways / max(APART, row[RADIUS])) + 1, MOST_LINES)
        for k in range(lines + 1):
            cos, sin = heading(-row[TURN] * k / lines)
            x, y = line[0] - went_x * k / lines, line[1] - went_y * k / lines
            earlier = x, y, x + along_x * cos - along_y * sin, y + along_y * cos + along_x * sin
            count = _add(capsules, count, near, earlier, row[RADIUS])
    return count
