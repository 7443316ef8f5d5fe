"""Everything that could hit the player in one frame, as capsules: line segments with a radius."""

import numpy as np

from .actors import enemies as e
from .bullets import columns as c
from .bullets.contact import hitbox, last_move, nose, optional
from .core.arena import HEIGHT, HIT_RADIUS, WIDTH
from .core.geometry import gap_squared, outside
from .core.kernel import Bytes, Doubles, Floats, Ints, Mask, inlined, kernel
from .core.pool import find
from .core.trig import heading
from .lasers import laser_pool as lz
from .world import World

X0, Y0, X1, Y1, RADIUS = range(5)
Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""
Segment = tuple[float, float, float, float]
_PER_BULLET, _PER_LASER = 3, lz.MAX_NODES


class Hazards:
    def __init__(self) -> None:
        self._rows: Doubles = np.empty((0, 5))

    def gather(self, w: World, box: Box) -> Doubles:
        """The hitboxes that touch `box`, swept along their last move. Valid until the next call.

        Call it after the hazards have moved and before `w.frame` goes up. Those that died in
        that move are included, since they could still hit.
        """
        bullets, lasers, enemies = w.bullet_pool, w.laser_pool, w.enemy_pool
        most = _PER_BULLET * bullets.top + _PER_LASER * lasers.top + enemies.top
        if most > len(self._rows):
            self._rows = np.empty((2 * most, 5))
        rows, count = self._rows, 0
        if bullets.top:
            count = _bullets(
                bullets.cells, bullets.used, bullets.alive, bullets.happened, bullets.top,
                w.looks.table, bullets.reach(), w.arena, w.frame, box, rows,
            )  # fmt: skip
        if enemies.live:
            count = _enemies(enemies.cells, enemies.alive, enemies.top, box, rows, count)
        if lasers.top:
            anchors = enemies.cells, enemies.serial, enemies.alive, enemies.top
            count = _lasers(
                lasers.cells, lasers.alive, lasers.top, anchors, w.frame, box, rows, count
            )
        return rows[:count]


def around(x: float, y: float, reach: float) -> Box:
    return x - reach, y - reach, x + reach, y + reach


@kernel
def room(capsules: Doubles, x: float, y: float) -> float:
    """The pixels between a player's hitbox at (x, y) and the nearest capsule. A hit is up to 0."""
    least = np.inf
    for i in range(len(capsules)):
        row = capsules[i]
        gap = np.sqrt(gap_squared(row[X0], row[Y0], row[X1], row[Y1], x, y))
        least = min(least, gap - row[RADIUS])
    return least - HIT_RADIUS


@inlined
def _add(rows: Doubles, count: int, box: Box, segment: Segment, radius: float) -> int:
    x0, y0, x1, y1 = segment
    if max(x0, x1) + radius < box[0] or max(y0, y1) + radius < box[1]:
        return count
    if min(x0, x1) - radius > box[2] or min(y0, y1) - radius > box[3]:
        return count
    row = rows[count]
    row[X0], row[Y0], row[X1], row[Y1], row[RADIUS] = x0, y0, x1, y1, radius
    return count + 1


@kernel
def _bullets(
    cells: Floats,
    used: Mask,
    alive: Mask,
    happened: Bytes,
    top: int,
    looks: Doubles,
    reach: float,
    arena: Doubles,
    now: int,
    box: Box,
    rows: Doubles,
) -> int:
    ints, count = cells.view(np.int32), 0
    mid_x, mid_y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    half = max(box[2] - mid_x, box[3] - mid_y) + reach
    for i in range(top):
        x, y = np.float64(cells[c.X, i]), np.float64(cells[c.Y, i])
        away = max(abs(x - mid_x), abs(y - mid_y)) - abs(cells[c.SPEED, i])
        if away > half and not (happened[i] or optional(ints, used, c.ORBIT, i)):
            continue
        if not (alive[i] or happened[i]) or optional(ints, used, c.WAKES, i) > now:
            continue
        radius, stretch = hitbox(cells, ints, used, looks, i)
        went_x, went_y = last_move(cells, used, i)
        nose_x, nose_y = nose(cells, i, stretch, went_x, went_y)
        path = x - went_x - nose_x, y - went_y - nose_y, x + nose_x, y + nose_y
        count = _add(rows, count, box, path, radius)
        if stretch and optional(ints, used, c.ORBIT, i):
            count = _add(rows, count, box, (x - nose_x, y - nose_y, x + nose_x, y + nose_y), radius)
        elif happened[i] and used[c.EDGE]:
            mode = ints[c.EDGE, i] & c.EDGE_MODE
            on_wall = not (0 < x < arena[WIDTH] and 0 < y < arena[HEIGHT])
            if mode == c.END and on_wall:  # it was put back on the wall, from up to a move beyond
                count = _add(rows, count, box, path, radius + abs(cells[c.SPEED, i]))
            elif mode != c.END and (happened[i] == c.BOUNCED or mode > c.KEEP):
                start = x - went_x, y - went_y
                count = _before_wall(rows, count, box, path, radius, start, mode, arena)
    return count


@inlined
def _before_wall(
    rows: Doubles,
    count: int,
    box: Box,
    path: Segment,
    radius: float,
    start: tuple[float, float],
    mode: int,
    arena: Doubles,
) -> int:
    """Add the path that a bullet flew before a wall reflected or wrapped it into `path`.

    After its last bounce a bullet's mode is lost, and then both are added.
    """
    (x, y), width, height = start, arena[WIDTH], arena[HEIGHT]
    for wraps in (False, True):
        if mode != (c.BOUNCE if wraps else c.WRAP) and outside(x, y, width, height, 0.0):
            x0, x1 = _undo(path[0], x, width, wraps), _undo(path[2], x, width, wraps)
            y0, y1 = _undo(path[1], y, height, wraps), _undo(path[3], y, height, wraps)
            count = _add(rows, count, box, (x0, y0, x1, y1), radius)
    return count


@inlined
def _undo(at: float, start: float, size: float, wraps: bool) -> float:
    if start < 0:
        return at + size if wraps else -at
    if start > size:
        return at - size if wraps else 2 * size - at
    return at


@inlined
def _segment(cells: Floats, column: int, i: int) -> Segment:
    """Two points, from four columns in a row."""
    x0, y0, x1, y1 = (
        cells[column, i],
        cells[column + 1, i],
        cells[column + 2, i],
        cells[column + 3, i],
    )
    return np.float64(x0), np.float64(y0), np.float64(x1), np.float64(y1)


@kernel
def _enemies(cells: Floats, alive: Mask, top: int, box: Box, rows: Doubles, count: int) -> int:
    for i in range(top):
        if alive[i]:
            count = _add(rows, count, box, _segment(cells, e.X, i), cells[e.RADIUS, i])
    return count


@kernel
def _lasers(
    cells: Floats,
    alive: Mask,
    top: int,
    enemies: lz.Others,
    now: int,
    box: Box,
    rows: Doubles,
    count: int,
) -> int:
    ints = cells.view(np.int32)
    for i in range(top):
        # A beam that has just closed is at its thinnest; one that was cancelled earlier is not.
        thinnest = cells[lz.GIRTH, i] * lz.OPENING <= cells[lz.FULL_WIDTH, i]
        closed = thinnest and ints[lz.ENDS, i] == now + 1
        if not (alive[i] or closed) or cells[lz.GIRTH, i] <= 0:
            continue
        kind, nodes, core = ints[lz.KIND, i], ints[lz.COUNT, i], lz.CORE * cells[lz.GIRTH, i]
        for k in range(nodes - 1):
            radius = core * lz.taper(kind, k, nodes)
            count = _add(rows, count, box, _segment(cells, lz.NODE + 2 * k, i), radius)
        if kind == lz.BOLT and cells[lz.SPEED, i] > cells[lz.LENGTH, i]:
            x, y = _segment(cells, lz.NODE, i)[:2]
            (dx, dy), speed = heading(np.float64(cells[lz.ANGLE, i])), cells[lz.SPEED, i]
            count = _add(rows, count, box, (x, y, x - speed * dx, y - speed * dy), core)
        elif kind == lz.BEAM and now > ints[lz.WAKES, i]:
            count = _swept_by_beam(cells, ints, i, enemies, box, rows, count)
    return count


@inlined
def _swept_by_beam(
    cells: Floats, ints: Ints, i: int, enemies: lz.Others, box: Box, rows: Doubles, count: int
) -> int:
    """Add the beam's centre line at moments since the last frame, too close to stand between."""
    went_x = went_y = 0.0
    slot = find(enemies[1], enemies[2], enemies[3], ints[lz.ANCHOR, i] - 1)
    if slot >= 0:
        x, y, last_x, last_y = _segment(enemies[0], e.X, slot)
        went_x, went_y = x - last_x, y - last_y
    x, y = _segment(cells, lz.NODE, i)[2:]
    length, turn = np.float64(cells[lz.LENGTH, i]), np.float64(cells[lz.TURN, i])
    farthest = max(abs(x - box[0]), abs(x - box[2])) + max(abs(y - box[1]), abs(y - box[3]))
    arc = np.radians(abs(turn)) * min(length, farthest) + abs(went_x) + abs(went_y)
    if arc <= lz.CORE * cells[lz.GIRTH, i]:
        return count
    lines = min(int(arc / (2 * HIT_RADIUS)) + 1, _PER_LASER - 1)
    for k in range(1, lines + 1):
        dx, dy = heading(cells[lz.ANGLE, i] - turn * k / lines)
        from_x, from_y = x - went_x * k / lines, y - went_y * k / lines
        count = _add(
            rows, count, box, (from_x, from_y, from_x + dx * length, from_y + dy * length), 0.0
        )
    return count
