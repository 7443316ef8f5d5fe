"""An anchor names, in one int32, what something orbits, follows or homes on.

It is 0 for nothing, POINT for a fixed point, above 0 for an enemy, and below POINT for a bullet.
"""

from typing import Any

import numpy as np

from .kernel import Ints, Longs, inlined
from .pool import View, find

POINT = -1
NEAREST = -(2**31)
"""For homing shots: the nearest enemy that can be hurt."""
_SERIALS = 1 << 30
"""An anchor keeps a bullet's serial modulo this, and means the latest such bullet."""


def of_enemy(serial: int) -> int:
    return serial + 1


def of_bullets(serials: Any) -> Any:
    return POINT - 1 - serials % _SERIALS


@inlined
def locate(anchor: int, enemies: View, bullets: View) -> tuple[int, float, float]:
    """The slot of an enemy or a bullet, or -1 if it is gone; and its x and y."""
    cells, serial, alive, top, issued = enemies if anchor > 0 else bullets
    wanted = anchor - 1 if anchor > 0 else issued - (issued - (POINT - 1 - anchor)) % _SERIALS
    slot = find(serial, alive, top, wanted)
    return slot, cells[0, max(slot, 0)], cells[1, max(slot, 0)]


def bullet_serials(anchors: Ints, issued: int) -> Longs:
    """The rising serials of the bullets among `anchors`. `issued` is the pool's next serial."""
    kept = POINT - 1 - anchors[(anchors < POINT) & (anchors != NEAREST)].astype(np.int64)
    return np.unique(issued - (issued - kept) % _SERIALS)
