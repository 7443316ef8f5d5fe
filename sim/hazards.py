"""Everything that can hit the player, as capsules: line segments with a radius.

`w.hazards()`, the autopilot and the hitbox view all read this one geometry.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .actors import enemy_pool as e
from .bullets import columns as c
from .bullets.contact import centre_line, delay_left, hitbox, last_move, optional
from .core.arena import HEIGHT, WIDTH
from .core.checks import frozen
from .core.geometry import Segment, Square, gap_squared, meets, outside
from .core.kernel import Bytes, Doubles, Floats, Longs, Mask, inlined, kernel
from .lasers import laser_pool as la
from .rules.rules import Pools

X0, Y0, X1, Y1, RADIUS, VX, VY, TURN, KIND, DELAY, FIELDS = range(11)
"""The columns of a row."""
KINDS = np.array([*la.KINDS, "bullet", "enemy"])
BULLET, ENEMY = 3, 4


@dataclass(frozen=True, eq=False)
class Hazards:
    """Read-only arrays, with a value for each capsule. A trail has one for each of its frames."""

    x0: Doubles
    y0: Doubles
    """The back end of its centre line: a bullet's tail, or a beam's muzzle."""
    x1: Doubles
    y1: Doubles
    """The front end. For a round hitbox it is the same point."""
    radius: Doubles
    vx: Doubles
    vy: Doubles
    """How far it went in the last frame."""
    turn: Doubles
    """Degrees that a beam swept round its muzzle in the last frame."""
    kind: NDArray[np.str_]
    """ "bullet", "enemy", "beam", "bolt" or "trail"."""
    delay: Longs
    """Frames until it can hit. 0 means in the next step."""

    def __len__(self) -> int:
        return len(self.radius)


class HazardRows:
    """Keeps its table between calls, so that a steady frame allocates nothing."""

    def __init__(self) -> None:
        self._rows: Doubles = np.empty((0, FIELDS))

    def near(self, pools: Pools, centre: tuple[float, float], reach: float) -> Hazards:
        rows = self.gather(pools, (*centre, reach))
        rows = rows[: _keep_in_circle(rows, (*centre, reach))]
        x0, y0, x1, y1, radius, vx, vy, turn, kind, delay = frozen(rows.T.copy())
        kinds, delays = frozen(KINDS[kind.astype(int)]), frozen(delay.astype(np.int64))
        return Hazards(x0, y0, x1, y1, radius, vx, vy, turn, kinds, delays)

    def gather(self, pools: Pools, near: Square, mid_frame: bool = False) -> Doubles:
        """The hazards that are in a square, or may have crossed it. Valid until the next call.

        `mid_frame` is for when all has moved, and the frame is not yet counted. It adds what
        could hit in that move and is now gone: bullets that died, and paths before a wall.
        """
        bullets, _, enemies, lasers, _ = pools
        arena = bullets.arena
        frames = arena.frame - (not mid_frame), arena.frame
        most = (3 if mid_frame else 1) * bullets.top + la.MAX_FRAMES * lasers.top + enemies.top
        if most > len(self._rows):
            self._rows = np.empty((2 * most, FIELDS))
        rows, count = self._rows, 0
        if bullets.top:
            count = _bullets(
                bullets.cells, bullets.used, bullets.alive, bullets.happened, bullets.top,
                arena.looks.table, bullets.reach(), arena.numbers, frames, near, rows,
            )  # fmt: skip
        if enemies.live:
            count = _enemies(enemies.cells, enemies.alive, enemies.top, near, rows, count)
        if lasers.top:
            count = _lasers(lasers.cells, lasers.alive, lasers.top, frames, near, rows, count)
        return rows[:count]


@inlined
def _add(
    rows: Doubles,
    count: int,
    near: Square,
    line: Segment,
    radius: float,
    went: tuple[float, float, float],
    kind: int,
    delay: int,
) -> int:
    row = rows[count]
    row[X0], row[Y0], row[X1], row[Y1] = line
    row[VX], row[VY], row[TURN] = went
    row[RADIUS], row[KIND], row[DELAY] = radius, kind, delay
    return count + (meets(near, line, radius + abs(went[0]) + abs(went[1])) | (went[2] != 0))


@kernel
def _keep_in_circle(rows: Doubles, circle: tuple[float, float, float]) -> int:
    """Move to the front those that are in it, or crossed it, and count them."""
    count, (x, y, within) = 0, circle
    for row in rows:
        reach = within + row[RADIUS] + np.sqrt(row[VX] * row[VX] + row[VY] * row[VY])
        if row[TURN] or gap_squared(row[X0], row[Y0], row[X1], row[Y1], x, y) <= reach * reach:
            for field in range(FIELDS):
                rows[count, field] = row[field]
            count += 1
    return count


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
    frames: tuple[int, int],
    near: Square,
    rows: Doubles,
) -> int:
    ints, count, (last, now) = cells.view(np.int32), 0, frames
    carried = used[c.CARRY_X] or used[c.SHIFT_X]
    for i in range(top):
        away = max(abs(cells[c.X, i] - near[0]), abs(cells[c.Y, i] - near[1]))
        news = happened[i] if last == now else 0
        if away > near[2] + reach + abs(cells[c.SPEED, i]) and not (news or carried):
            continue
        if not (alive[i] or news) or ints[c.FLAGS, i] & c.HARMLESS:
            continue
        radius, stretch = hitbox(cells, ints, used, looks, i)
        moved = max(optional(ints, used, c.WAKES, i), ints[c.BORN, i]) <= last
        went_x, went_y = last_move(cells, used, i) if moved else (0.0, 0.0)
        line, went = centre_line(cells, i, stretch), (went_x, went_y, 0.0)
        count = _add(rows, count, near, line, radius, went, BULLET, delay_left(ints, used, i, now))
        if news and used[c.EDGE]:
            mode = ints[c.EDGE, i] & c.EDGE_MODE
            on_wall = not (0 < cells[c.X, i] < arena[WIDTH] and 0 < cells[c.Y, i] < arena[HEIGHT])
            if mode == c.END and on_wall:  # it was put back on the wall, from up to a move beyond
                wider = radius + abs(cells[c.SPEED, i])
                count = _add(rows, count, near, line, wider, went, BULLET, 0)
            elif news & c.BOUNCED:
                count = _before_wall(rows, count, near, line, radius, went, mode, arena)
    return count


@inlined
def _before_wall(
    rows: Doubles,
    count: int,
    near: Square,
    line: Segment,
    radius: float,
    went: tuple[float, float, float],
    mode: int,
    arena: Doubles,
) -> int:
    """Add a bullet as it was before a wall reflected or wrapped it.

    After its last bounce a bullet's mode is lost, and then both are added.
    """
    x, y = (line[0] + line[2]) / 2 - went[0], (line[1] + line[3]) / 2 - went[1]
    width, height = arena[WIDTH], arena[HEIGHT]
    for wraps in (False, True):
        if mode != (c.BOUNCE if wraps else c.WRAP) and outside(x, y, width, height, 0.0):
            x0, x1 = _undo(line[0], x, width, wraps), _undo(line[2], x, width, wraps)
            y0, y1 = _undo(line[1], y, height, wraps), _undo(line[3], y, height, wraps)
            vx = _undo(x + went[0], x, width, wraps) - _undo(x, x, width, wraps)
            vy = _undo(y + went[1], y, height, wraps) - _undo(y, y, height, wraps)
            count = _add(rows, count, near, (x0, y0, x1, y1), radius, (vx, vy, 0.0), BULLET, 0)
    return count


@inlined
def _undo(at: float, start: float, size: float, wraps: bool) -> float:
    if start < 0:
        return at + size if wraps else -at
    if start > size:
        return at - size if wraps else 2 * size - at
    return at


@kernel
def _enemies(cells: Floats, alive: Mask, top: int, near: Square, rows: Doubles, count: int) -> int:
    for i in range(top):
        if alive[i] and not cells[e.HARMLESS].view(np.int32)[i]:
            x, y = np.float64(cells[e.X, i]), np.float64(cells[e.Y, i])
            went = x - cells[e.LAST_X, i], y - cells[e.LAST_Y, i], 0.0
            radius = np.float64(cells[e.RADIUS, i])
            count = _add(rows, count, near, (x, y, x, y), radius, went, ENEMY, 0)
    return count


@kernel
def _lasers(
    cells: Floats,
    alive: Mask,
    top: int,
    frames: tuple[int, int],
    near: Square,
    rows: Doubles,
    count: int,
) -> int:
    ints, (last, now) = cells.view(np.int32), frames
    for i in range(top):
        if (
            not (alive[i] or (last == now and la.just_closed(cells, i, now)))
            or ints[la.HARMLESS, i]
        ):
            continue
        kind, nodes, warns = ints[la.KIND, i], ints[la.COUNT, i], cells[la.GIRTH, i] == 0
        core = la.CORE * np.float64(cells[la.FULL_WIDTH if warns else la.GIRTH, i])
        delay = max(ints[la.WAKES, i] - now, 0) if warns else 0
        went = cells[la.WENT_X, i] * 1.0, cells[la.WENT_Y, i] * 1.0, cells[la.TURNED, i] * 1.0
        for k in range(nodes - 1):
            x1, y1, x0, y0 = line = la.segment(cells, i, k)
            if not la.is_gap(line):
                radius = core * la.taper(kind, k, nodes)
                count = _add(rows, count, near, (x0, y0, x1, y1), radius, went, kind, delay)
    return count
