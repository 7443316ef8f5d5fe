"""Formation: where the bullets of one volley start, where they head, and how fast."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..core import checks
from ..core.checks import LARGEST, Each
from ..core.colors import Colors, colors
from ..core.kernel import Doubles, direct
from ..core.trig import bearing, bearings, heading, headings

MAX_BULLETS = 1 << 24
"""The most in one formation or one command."""
X, Y, ANGLE, PACE, PAINT, ROWS = range(6)
"""The rows of a table. PAINT is a colour, or 0 for the one that `fire` is given."""
MUZZLE_X, MUZZLE_Y, TURNED = range(ROWS, ROWS + 3)


class Formation:
    """For each bullet: an offset from the muzzle, an angle, a pace, and perhaps a colour.

    The pace multiplies `speed`, `accel` and `limit`, so a shape holds as it speeds up or brakes.
    `a * b` fires `b` from each point of `a`, turned to its heading; `a + b` fires both.
    """

    __slots__ = ("_count", "_first", "_rows", "_step")
    __array_ufunc__ = None

    def __init__(
        self, count: int, angle: float, step: float | None, table: Doubles | None = None
    ) -> None:
        """Evenly spaced angles from one point stay three numbers; all else is a table."""
        if type(count) is not int or not 0 <= count <= MAX_BULLETS:
            count = checks.whole("count", count, 0, MAX_BULLETS)
        if step is not None and not (type(step) is float and -LARGEST <= step <= LARGEST):
            step = checks.number("step", step)
        if not (type(angle) is float and -LARGEST <= angle <= LARGEST):
            angle = checks.number("angle", angle)
        self._count, self._first, self._step, self._rows = count, angle, step, table

    @staticmethod
    def of(x: Each = 0.0, y: Each = 0.0, angle: Each = 0.0, pace: Each = 1.0) -> Formation:
        """A formation from numbers or arrays, which broadcast together."""
        named = {"x": x, "y": y, "angle": angle, "pace": pace}
        values = {name: checks.numbers(name, value) for name, value in named.items()}
        table = np.zeros((ROWS, *common_shape(values)))
        table[X], table[Y], table[ANGLE], table[PACE] = values.values()
        return _tabled(table)

    @property
    def _table(self) -> Doubles:
        if self._rows is None:
            self._rows = np.zeros((ROWS, self._count))
            self._rows[ANGLE] = self._first + (self._step or 0) * np.arange(self._count)
            self._rows[PACE] = 1
        return self._rows

    @property
    def x(self) -> Doubles:
        return np.array(self._table[X])

    @property
    def y(self) -> Doubles:
        return np.array(self._table[Y])

    @property
    def angles(self) -> Doubles:
        return np.array(self._table[ANGLE])

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<Formation of {self._count}>"

    def __add__(self, other: Formation) -> Formation:
        if not isinstance(other, Formation):
            return NotImplemented
        _fits("the formation", (self._count + other._count,))
        return _tabled(np.hstack([self._table, other._table]))

    def __mul__(self, other: Formation) -> Formation:
        if not isinstance(other, Formation):
            return NotImplemented
        shape = _fits("the formation", (self._count, other._count))
        x, y, angle, pace, paint = self._table[:, :, None]
        table = arrange(other._table, shape, x, y, angle, None)
        table[PACE] *= np.repeat(pace, other._count)
        if paint.any():
            table[PAINT] += np.repeat(paint, other._count) * (table[PAINT] == 0)
        return _tabled(table)

    def turned(self, angle: float) -> Formation:
        """The whole formation, rotated about the muzzle."""
        return Formation(1, angle, 0.0) * self

    def painted(self, color: Colors) -> Formation:
        """The formation in its own colour, or one for each bullet. It keeps it in any other."""
        table = self._table.copy()
        table[PAINT] = checks.spread("color", colors("color", color), (self._count,))
        return Formation(self._count, 0.0, None, table=table)

    def offset(self, radius: Each) -> Formation:
        """Start each bullet as if it had flown until a pace of 1 is `radius` pixels out."""
        x, y, angle, pace, paint = self._table
        reach = pace * checks.spread("radius", checks.numbers("radius", radius), (self._count,))
        dx, dy = headings(angle)
        return _tabled(np.array([x + dx * reach, y + dy * reach, angle, pace, paint]))

    def rigid(self, radius: float, grow: float = 0) -> Formation:
        """Make a shape that spreads from a point into one of `radius` pixels that flies at angle 0.

        It swells by `grow` pixels of radius for each pixel that it travels.
        """
        grow = checks.number("grow", grow)
        x, y, angle, pace, paint = self.offset(checks.number("radius", radius))._table
        dx, dy = headings(angle)
        vx, vy = 1 + dx * pace * grow, dy * pace * grow
        return _tabled(np.array([x, y, bearings(vx, vy), np.sqrt(vx * vx + vy * vy), paint]))


def _tabled(table: Doubles) -> Formation:
    table = table.reshape(ROWS, -1)
    checks.numbers("each offset, angle and pace of a formation", table)
    return Formation(table.shape[1], 0.0, None, table=table)


def _fits(name: str, shape: tuple[int, ...]) -> tuple[int, ...]:
    if (size := math.prod(shape)) > MAX_BULLETS:
        raise ValueError(f"{name} makes {size:,} bullets; the most at once is {MAX_BULLETS:,}")
    return shape


def common_shape(values: dict[str, Any], shape: tuple[int, ...] = (1,)) -> tuple[int, ...]:
    """The shape to which `shape` and the arrays among `values` broadcast."""
    for name, value in values.items():
        if isinstance(value, np.ndarray) and value.shape != shape:
            try:
                shape = np.broadcast_shapes(shape, value.shape)
            except ValueError:
                raise ValueError(
                    f"{name} has shape {value.shape}, which does not fit bullets of shape {shape}"
                ) from None
            _fits(name, shape)
    return shape


def arrange(
    table: Doubles,
    shape: tuple[int, ...],
    x: Any,
    y: Any,
    angle: Any,
    target: tuple[float, float] | None,
) -> Doubles:
    """Put a formation's table at muzzles (x, y), turned by `angle` and towards `target`.

    Everything broadcasts to `shape`. Gives a flat table.
    """
    rows = np.empty((TURNED + 1, *_fits("the formation, fired from there,", shape)))
    rows[:ROWS] = table.reshape(ROWS, *(1,) * (len(shape) + 1 - table.ndim), *table.shape[1:])
    rows[MUZZLE_X], rows[MUZZLE_Y], rows[TURNED] = x, y, angle
    rows = rows.reshape(TURNED + 1, -1)
    _arrange(rows, target is not None, *(target or (0.0, 0.0)))
    return rows[:ROWS]


@direct
def _arrange(rows: Doubles, aim: bool, target_x: float, target_y: float) -> None:
    muzzle_x = muzzle_y = last = np.nan
    towards, cos, sin = 0.0, 1.0, 0.0
    for i in range(rows.shape[1]):
        # Bullets from one muzzle follow each other, and share its trigonometry.
        if aim and (rows[MUZZLE_X, i] != muzzle_x or rows[MUZZLE_Y, i] != muzzle_y):
            muzzle_x, muzzle_y = rows[MUZZLE_X, i], rows[MUZZLE_Y, i]
            towards = bearing(target_x - muzzle_x, target_y - muzzle_y)
        x, y, angle = rows[X, i], rows[Y, i], rows[TURNED, i] + towards
        if (x or y) and angle != last:
            last, (cos, sin) = angle, heading(angle)
        rows[X, i] = rows[MUZZLE_X, i] + (x * cos - y * sin)
        rows[Y, i] = rows[MUZZLE_Y, i] + (y * cos + x * sin)
        rows[ANGLE, i] += angle
