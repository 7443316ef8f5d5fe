"""The laser pool. Every laser is a line of nodes with a width, which is both picture and hitbox.

A beam stands on its muzzle, a bolt flies, and a trail is the recent path of a bullet, its head.
"""

import numpy as np

from ..bullets import columns as c
from ..bullets.behaviors.bullet import LONGEST_SWEEP
from ..bullets.bullet_pool import BulletPool
from ..bullets.contact import last_move
from ..core import arena as a
from ..core.anchors import bullet_serials, locate
from ..core.geometry import Segment, gap_squared, leaving, shifted, swept_gap_squared
from ..core.kernel import Doubles, Floats, Ints, Longs, Mask, direct, inlined, kernel
from ..core.pool import Pool, View
from ..core.trig import heading, within_a_turn

KINDS = ("beam", "bolt", "trail")
BEAM, BOLT, TRAIL = range(3)
X, Y, ANGLE, TURN, SPEED, LENGTH, FULL_WIDTH, GIRTH, FADE, WENT_X, WENT_Y, TURNED = range(12)
"""X and Y are the muzzle, from the anchor if there is one. GIRTH is the width in this frame:
0 during the warning, when the nodes show where the laser will be. A trail's LENGTH is in frames.
WENT is the last move of a beam's muzzle or a bolt's front, and TURNED a beam's last turn."""
KIND, COLOR, HARMLESS, BOMBPROOF, ANCHOR, COUNT, WAKES, ENDS, RESUMES = range(12, 21)
"""ints. ANCHOR is what a beam stands on, or a trail's head. The last three are frames."""
GRAZED, HIT, NODE = range(21, 24)
"""ints: the frames after the last graze and hit. Node k is at columns NODE + 2k and NODE + 2k + 1,
for k below COUNT, and node 0 is the front. One at infinity is a gap in a trail."""
MAX_FRAMES = 120
COLUMNS = NODE + 2 * (MAX_FRAMES + 1)
CAPACITY = 4096
OPENING = 8
"""Frames that a beam takes to open, and to close."""
CORE = 0.35
"""The hit radius, as a share of the width."""
GRAZE_EVERY = 10


class LaserPool(Pool):
    def __init__(self, bullets: BulletPool, enemies: Pool) -> None:
        super().__init__("laser", CAPACITY, COLUMNS)
        self.arena, self._bullets, self._enemies = bullets.arena, bullets, enemies

    def move(self) -> tuple[int, int]:
        """Move, collide and cull. Gives the new grazes, and the serial that hit, or -1."""
        self.tidy()
        bullets, arena = self._bullets, self.arena
        died, grazes, culprit = _fly(
            self._cells, self._alive, self.top, arena.numbers, arena.frame,
            bullets.view, bullets.used, self._enemies.view,
        )  # fmt: skip
        self.buried(died)
        return grazes, int(self._serial[culprit]) if culprit >= 0 else -1

    def bombable(self) -> Longs:
        slots = self.live_slots()
        return slots[self._ints[BOMBPROOF][slots] == 0]  # type: ignore[no-any-return]

    def heads(self, slots: Longs) -> tuple[BulletPool, Longs, Longs]:
        """The pool and the slots of the live heads of some lasers, and their places in `slots`."""
        trails, bullets = np.flatnonzero(self._ints[KIND][slots] == TRAIL), self._bullets
        heads, places = bullets.locate(
            bullet_serials(self._ints[ANCHOR][slots[trails]], bullets.issued)
        )
        return bullets, heads, trails[places]

    def lay_out(self, slots: Longs) -> None:
        """Put the nodes of beams and bolts where their columns say, with no move."""
        _lay_out(self._cells, slots, self.arena.numbers, self._bullets.view, self._enemies.view)


@inlined
def segment(cells: Floats, i: int, k: int) -> Segment:
    """From node `k` to the next."""
    at = NODE + 2 * k
    x0, y0, x1, y1 = cells[at, i], cells[at + 1, i], cells[at + 2, i], cells[at + 3, i]
    return np.float64(x0), np.float64(y0), np.float64(x1), np.float64(y1)


@inlined
def is_gap(line: Segment) -> bool:
    return max(line[0], line[2]) == np.inf


@inlined
def taper(kind: int, segment: int, count: int) -> float:
    """The share of the girth that a segment has. A trail thins towards its tail."""
    along = segment / count if kind == TRAIL else 0.0
    return 1 - along * along * along


@inlined
def just_closed(cells: Floats, i: int, last: int) -> bool:
    """Whether frame `last` was the last of a beam, which could still hit in it."""
    # One that was cancelled earlier has not shrunk to its thinnest.
    thinnest = 0 < cells[GIRTH, i] * OPENING <= cells[FULL_WIDTH, i]
    return bool(thinnest and cells[ENDS].view(np.int32)[i] == last + 1)


@kernel
def capsules(cells: Floats, slots: Longs, rows: Doubles) -> int:
    """Fill rows with the ends and the radius of each open segment, and count them."""
    ints, count = cells.view(np.int32), 0
    for i in slots:
        for k in range(ints[COUNT, i] - 1 if cells[GIRTH, i] > 0 else 0):
            row = rows[count]
            row[0], row[1], row[2], row[3] = line = segment(cells, i, k)
            row[4] = CORE * cells[GIRTH, i] * taper(ints[KIND, i], k, ints[COUNT, i])
            count += not is_gap(line)
    return count


@inlined
def _line(
    cells: Floats, i: int, x: float, y: float, near: float, far: float
) -> tuple[float, float]:
    """Lay a straight laser's two nodes, and give its heading."""
    cells[COUNT].view(np.int32)[i] = 2
    dx, dy = heading(np.float64(cells[ANGLE, i]))
    cells[NODE, i], cells[NODE + 1, i] = x + dx * far, y + dy * far
    cells[NODE + 2, i], cells[NODE + 3, i] = x + dx * near, y + dy * near
    return dx, dy


@kernel
def _lay_out(cells: Floats, slots: Longs, arena: Doubles, bullets: View, enemies: View) -> None:
    ints = cells.view(np.int32)
    for i in slots:
        x, y = np.float64(cells[X, i]), np.float64(cells[Y, i])
        length = np.float64(cells[LENGTH, i])
        if ints[ANCHOR, i]:
            _, anchor_x, anchor_y = locate(ints[ANCHOR, i], enemies, bullets)
            x, y = x + anchor_x, y + anchor_y
        if ints[KIND, i] == BOLT:
            length = abs(x) + abs(y) + arena[a.WIDTH] + arena[a.HEIGHT]
        _line(cells, i, x, y, 0.0, length)


@inlined
def _beam(cells: Floats, ints: Ints, i: int, now: int, bullets: View, enemies: View) -> bool:
    x, y = np.float64(cells[X, i]), np.float64(cells[Y, i])
    if ints[ANCHOR, i]:
        slot, anchor_x, anchor_y = locate(ints[ANCHOR, i], enemies, bullets)
        if slot < 0:
            return False
        x, y = x + anchor_x, y + anchor_y
    if now >= ints[WAKES, i]:
        cells[TURNED, i] = cells[TURN, i]
        cells[ANGLE, i] = within_a_turn(np.float64(cells[ANGLE, i]) + cells[TURN, i])
        opened = min(now + 1 - ints[WAKES, i], ints[ENDS, i] - now, OPENING) / OPENING
        cells[GIRTH, i] = cells[FULL_WIDTH, i] * opened
    cells[WENT_X, i] = np.float32(x) - cells[NODE + 2, i]
    cells[WENT_Y, i] = np.float32(y) - cells[NODE + 3, i]
    _line(cells, i, x, y, 0.0, cells[LENGTH, i])
    return True


@inlined
def _bolt(cells: Floats, ints: Ints, i: int, now: int, arena: Doubles) -> bool:
    if now < ints[WAKES, i]:
        return True
    x, y, speed = np.float64(cells[X, i]), np.float64(cells[Y, i]), np.float64(cells[SPEED, i])
    far = (now + 1 - ints[WAKES, i]) * speed
    dx, dy = _line(cells, i, x, y, max(far - cells[LENGTH, i], 0.0), far)
    cells[GIRTH, i] = cells[FULL_WIDTH, i]
    cells[WENT_X, i], cells[WENT_Y, i] = dx * speed, dy * speed
    # Judged by where the tail was, so that the frame in which it leaves can still hit.
    was, margin = max(far - cells[LENGTH, i] - speed, 0.0), max(arena[a.MARGIN], cells[GIRTH, i])
    return not leaving(x + dx * was, y + dy * was, dx, dy, arena[a.WIDTH], arena[a.HEIGHT], margin)


@inlined
def _push(cells: Floats, ints: Ints, i: int, x: float, y: float) -> None:
    """Add a node at a trail's front."""
    ints[COUNT, i] = min(ints[COUNT, i] + 1, int(cells[LENGTH, i]) + 1)
    nodes, carried = cells[NODE:, i], (np.float32(x), np.float32(y))
    for k in range(ints[COUNT, i]):
        carried, (nodes[2 * k], nodes[2 * k + 1]) = (nodes[2 * k], nodes[2 * k + 1]), carried


@inlined
def _trail(cells: Floats, ints: Ints, i: int, now: int, bullets: View, used: Mask) -> bool:
    slot, x, y = locate(ints[ANCHOR, i], bullets, bullets)
    if slot < 0:  # the head is gone, and the tail catches up
        ints[COUNT, i] -= 1
        return bool(ints[COUNT, i] > 1)
    head = bullets[0].view(np.int32)
    cells[FADE, i] = bullets[0][c.FADE, slot]
    ints[HARMLESS, i] = head[c.FLAGS, slot] & c.HARMLESS != 0
    ints[BOMBPROOF, i] = head[c.FLAGS, slot] & c.BOMBPROOF != 0
    awake = head[c.WAKES, slot] <= now
    went_x, went_y = last_move(bullets[0], used, slot) if awake else (0.0, 0.0)
    off_x, off_y = x - cells[NODE, i], y - cells[NODE + 1, i]
    if np.sqrt(off_x * off_x + off_y * off_y) > np.sqrt(went_x * went_x + went_y * went_y) + 0.5:
        if ints[COUNT, i] > 1:  # the head was teleported, or wrapped
            _push(cells, ints, i, np.inf, np.inf)
            _push(cells, ints, i, 0.0, 0.0)
        cells[NODE, i], cells[NODE + 1, i] = x - went_x, y - went_y
    if awake:
        _push(cells, ints, i, x, y)
        cells[GIRTH, i] = cells[FULL_WIDTH, i]
    return True


@inlined
def _passed_over(
    cells: Floats, i: int, kind: int, old: Segment, x: float, y: float, radius: float
) -> bool:
    """Whether a straight laser went over a point between its `old` nodes and its new ones."""
    front_x, front_y, back_x, back_y = segment(cells, i, 0)
    if kind == BOLT:
        reach, fast = CORE * cells[GIRTH, i] + radius, cells[SPEED, i] > cells[LENGTH, i]
        return bool(fast and gap_squared(old[0], old[1], back_x, back_y, x, y) <= reach * reach)
    along_x, along_y, to_x, to_y = front_x - back_x, front_y - back_y, x - back_x, y - back_y
    side = along_x * to_y - along_y * to_x
    old_side = (old[0] - old[2]) * (y - old[3]) - (old[1] - old[3]) * (x - old[2])
    within = to_x * to_x + to_y * to_y <= cells[LENGTH, i] * cells[LENGTH, i]
    return bool(side * old_side < 0 and within and along_x * to_x + along_y * to_y > 0)


@inlined
def _further_end(old: Segment, new: Segment) -> float:
    """A bound on how far any point of a segment has moved."""
    front = abs(new[0] - old[0]) + abs(new[1] - old[1])
    return max(front, abs(new[2] - old[2]) + abs(new[3] - old[3]))


@inlined
def _touch(
    cells: Floats, ints: Ints, i: int, arena: Doubles, old: Segment, old_girth: float
) -> tuple[bool, bool]:
    """Whether it hits the player in this frame, and whether it is near enough to graze."""
    x, y, radius, kind = arena[a.PLAYER_X], arena[a.PLAYER_Y], arena[a.PLAYER_RADIUS], ints[KIND, i]
    moved_x, moved_y, core = arena[a.MOVED_X], arena[a.MOVED_Y], CORE * cells[GIRTH, i]
    reach = core + max(a.GRAZE_RADIUS, radius + abs(moved_x))
    # A beam that has just opened, or whose muzzle has jumped, has not swept anything.
    swept = kind != BEAM or old_girth > 0
    hit = (
        swept
        and kind != TRAIL
        and _passed_over(cells, i, kind, shifted(old, moved_x, moved_y), x, y, radius)
    )
    near, first = False, 0
    if kind == TRAIL:  # skip the nodes that are all on one side of the player
        side = 1.0 if cells[NODE, i] > x else -1.0
        while first < ints[COUNT, i] and side * (cells[NODE + 2 * first, i] - x) > reach + 1:
            first += 1
    for k in range(max(first - 1, 0), ints[COUNT, i] - 1):
        line = segment(cells, i, k)
        beside = min(line[0], line[2]) - reach <= x <= max(line[0], line[2]) + reach
        if is_gap(line) or not (beside or kind != TRAIL):
            continue
        thickness = core * taper(kind, k, ints[COUNT, i])
        clearance = np.sqrt(gap_squared(*line, x, y)) - thickness
        hit, near = hit or clearance <= radius, near or clearance <= a.GRAZE_RADIUS
        if swept and (moved_x or moved_y or (kind == BEAM and arena[a.SWEPT])) and not hit:
            was = shifted(old if k == 0 else line, moved_x - x, moved_y - y)
            line = shifted(line, -x, -y)
            if not clearance > radius + _further_end(was, line) + 1:
                thickness = min(thickness, CORE * old_girth) if kind == BEAM else thickness
                hit = swept_gap_squared(was, line) <= (thickness + radius) * (thickness + radius)
    return hit, near


@direct
def _fly(
    cells: Floats,
    alive: Mask,
    top: int,
    arena: Doubles,
    now: int,
    bullets: View,
    used: Mask,
    enemies: View,
) -> tuple[int, int, int]:
    ints = cells.view(np.int32)
    died, grazes, culprit = 0, 0, -1
    for i in range(top):
        if not alive[i]:
            continue
        kind, old, old_girth = ints[KIND, i], segment(cells, i, 0), cells[GIRTH, i]
        cells[WENT_X, i] = cells[WENT_Y, i] = cells[TURNED, i] = 0
        if ints[RESUMES, i] > now:
            lives = True
        elif kind == BEAM:
            lives = _beam(cells, ints, i, now, bullets, enemies)
            jump = abs(cells[WENT_X, i]) + abs(cells[WENT_Y, i]) > LONGEST_SWEEP
            old_girth = 0 if jump else old_girth
        elif kind == BOLT:
            lives = _bolt(cells, ints, i, now, arena)
            old = old if old_girth else (old[2], old[3], old[2], old[3])
        else:
            lives = _trail(cells, ints, i, now, bullets, used)
            new = segment(cells, i, 0)
            old = new if new[0] == old[0] and new[1] == old[1] else (new[2], new[3], new[2], new[3])
        if lives and cells[GIRTH, i] > 0 and arena[a.PLAYER_X] < np.inf and not ints[HARMLESS, i]:
            hit, near = _touch(cells, ints, i, arena, old, old_girth)
            if hit:
                culprit, ints[HIT, i] = i, now + 1
            if near and (not ints[GRAZED, i] or now + 1 >= ints[GRAZED, i] + GRAZE_EVERY):
                ints[GRAZED, i] = now + 1
                grazes += 1
        if not lives or ints[ENDS, i] == now + 1:
            alive[i] = False
            died += 1
    return died, grazes, culprit
