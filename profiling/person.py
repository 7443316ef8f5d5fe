"""A model of a person at the keys: late, imprecise, and attending to about 40 things."""

from collections import deque

import numba
import numpy as np
from numpy.typing import NDArray

import curtainfire as cf

Table = NDArray[np.float64]
LATE, GLANCE = (12, 18), (3, 6)
"""Frames from an event to the hand's answer, and from one decision to the next."""
SIGHT, THINGS, CLUMP = 170, 40, 12
"""It attends to so many things within so many pixels. Bullets in one small square are one thing."""
PLACE_ERROR, SPEED_ERROR = 2.0, 0.08
"""Standard deviations: in pixels, and as a share of a thing's speed."""
STEP, HORIZON = 3, 42
"""It thinks so many frames ahead, in steps, and expects everything to fly straight."""
ROOM = 16
"""It minds whatever will pass within so many pixels."""
X0, Y0, X1, Y1, RADIUS, VX, VY, TURN, DELAY = range(9)
PLANS = np.array(
    [(0, 0, 1, 0)]
    + [
        (dx, dy, focus, frames)
        for dx in (-1, 0, 1)
        for dy in (-1, 0, 1)
        for focus, frames in ((1, 3), (1, 9), (1, 21), (0, 9), (0, 24))
        if dx or dy
    ]
)
"""Hold these keys for so many frames, and then stop."""
KEYS = [cf.Controls(dx, dy, bool(focus), shoot=True) for dx, dy, focus, _ in PLANS.tolist()]


class Person:
    """Plays one world, from what `w.hazards()` showed a moment ago. It shoots, and never bombs."""

    def __init__(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._seen: deque[tuple[int, Table]] = deque(maxlen=LATE[1] // GLANCE[0])
        self._next, self._keys = 0, cf.Controls(shoot=True)

    def controls(self, w: cf.World) -> cf.Controls:
        if w.frame >= self._next:
            self._next = w.frame + int(self._rng.integers(*GLANCE, endpoint=True))
            self._seen.append((w.frame, _look(w)))
            self._decide(w)
        return self._keys

    def _decide(self, w: cf.World) -> None:
        then, table = min(self._seen, key=lambda it: abs(w.frame - it[0] - sum(LATE) / 2))
        me, late = w.player, w.frame - then
        things = _attend(table, me.x, me.y, late)
        _misjudge(things, self._rng.normal(size=(4, len(things))))
        prey = [it for it in w.enemies if it.hp != np.inf and it.y > me.y]
        x = max(prey, key=lambda it: it.hp or 0).x if prey else w.width / 2
        ship = me.x, me.y, float(me.radius), float(me.speed), float(me.focus_speed)
        costs = _costs(things, late, ship, (x, w.height / 6), (float(w.width), float(w.height)))
        self._keys = KEYS[costs.argmin()]


def _look(w: cf.World) -> Table:
    it = w.hazards(SIGHT)
    return np.array([it.x0, it.y0, it.x1, it.y1, it.radius, it.vx, it.vy, it.turn, it.delay])


@numba.njit(cache=True)  # type: ignore[untyped-decorator]
def _line(it: Table, frames: float) -> tuple[float, float, float, float]:
    """A thing's back end, and the way to its front, so many frames after it was seen."""
    moves = max(frames - it[DELAY], 0.0)
    x, y = it[X0] + it[VX] * moves, it[Y0] + it[VY] * moves
    dx, dy = it[X1] - it[X0], it[Y1] - it[Y0]
    if it[TURN]:
        cos, sin = np.cos(np.radians(it[TURN] * moves)), np.sin(np.radians(it[TURN] * moves))
        dx, dy = dx * cos - dy * sin, dx * sin + dy * cos
    return x, y, dx, dy


@numba.njit(cache=True)  # type: ignore[untyped-decorator]
def _nearest(x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
    """The point of a line from (x, y) that is nearest to the origin."""
    if not (dx or dy):
        return x, y
    along = min(max(-(x * dx + y * dy) / (dx * dx + dy * dy), 0.0), 1.0)
    return x + along * dx, y + along * dy


@numba.njit(cache=True)  # type: ignore[untyped-decorator]
def _attend(table: Table, x: float, y: float, late: int) -> Table:
    """The things that are nearest now or soon, a row for each."""
    rows, away = table.T, np.empty(table.shape[1])
    for i, it in enumerate(rows):
        now, soon = _line(it, late), _line(it, late + HORIZON)
        x0, y0 = _nearest(now[0] - x, now[1] - y, now[2], now[3])
        x1, y1 = _nearest(soon[0] - x, soon[1] - y, soon[2], soon[3])
        x1, y1 = _nearest(x0, y0, x1 - x0, y1 - y0)
        away[i] = np.sqrt(x1 * x1 + y1 * y1) + np.sqrt(x0 * x0 + y0 * y0) / 2 - it[RADIUS]
    things, count = np.empty((THINGS, len(table))), 0
    for i in np.argsort(away):
        it = rows[i]
        for thing in things[:count]:
            apart = max(abs(it[X1] - thing[X1]), abs(it[Y1] - thing[Y1]))
            if apart < CLUMP / 2 and abs(it[VX] - thing[VX]) + abs(it[VY] - thing[VY]) < 0.5:
                thing[RADIUS] = max(thing[RADIUS], it[RADIUS] + apart / 2)
                break
        else:
            things[count], count = it, count + 1
            if count == THINGS:
                break
    return things[:count]


@numba.njit(cache=True)  # type: ignore[untyped-decorator]
def _misjudge(things: Table, errors: Table) -> None:
    for i, it in enumerate(things):
        dx, dy = PLACE_ERROR * errors[0, i], PLACE_ERROR * errors[1, i]
        blur = SPEED_ERROR * np.hypot(it[VX], it[VY])
        it[X0], it[Y0], it[X1], it[Y1] = it[X0] + dx, it[Y0] + dy, it[X1] + dx, it[Y1] + dy
        it[VX], it[VY] = it[VX] + blur * errors[2, i], it[VY] + blur * errors[3, i]


@numba.njit(cache=True)  # type: ignore[untyped-decorator]
def _costs(
    things: Table,
    late: int,
    ship: tuple[float, float, float, float, float],
    aim: tuple[float, float],
    size: tuple[float, float],
) -> Table:
    """Of each plan. Near misses cost most, the sooner the more; straying from `aim`, a little."""
    x, y, radius, speed, focus_speed = ship
    costs, path = np.zeros(len(PLANS)), np.empty((HORIZON // STEP + 1, 2))
    lines = np.empty((len(things), len(path), 4))
    for i, it in enumerate(things):
        for k in range(len(path)):
            lines[i, k] = _line(it, late + k * STEP)
    for plan, (dx, dy, focus, frames) in enumerate(PLANS):
        pace = (focus_speed if focus else speed) * (0.7071 if dx and dy else 1)
        for k in range(len(path)):
            went = pace * min(k * STEP, frames)
            path[k, 0] = min(max(x + dx * went, 0), size[0])
            path[k, 1] = min(max(y + dy * went, 0), size[1])
        cost = 0.002 * (abs(path[-1, 0] - aim[0]) + abs(path[-1, 1] - aim[1])) + 0.001 * frames
        for i in range(len(things)):
            worst, touch, x0, y0 = 0.0, things[i, RADIUS] + radius, 0.0, 0.0
            for k in range(len(path)):
                x1, y1 = lines[i, k, 0] - path[k, 0], lines[i, k, 1] - path[k, 1]
                x1, y1 = _nearest(x1, y1, lines[i, k, 2], lines[i, k, 3])
                near = max(abs(x1) - abs(x1 - x0), abs(y1) - abs(y1 - y0)) < touch + ROOM
                if near and k and late + k * STEP > things[i, DELAY]:
                    x0, y0 = _nearest(x0, y0, x1 - x0, y1 - y0)
                    room = min(max(np.sqrt(x0 * x0 + y0 * y0) - touch, -4), ROOM)
                    worst = max(worst, (1 - room / ROOM) ** 4 * 60 / (3 + k))
                x0, y0 = x1, y1
            cost += worst
        costs[plan] = cost
    return costs
