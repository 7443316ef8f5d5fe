"""The shapes that `fire` takes. They compose: see Formation."""

from collections.abc import Callable
from typing import Any

import numpy as np

from curtainfire.sim.bullets.formation import MAX_BULLETS, Formation
from curtainfire.sim.core import checks
from curtainfire.sim.core.kernel import Doubles
from curtainfire.sim.core.trig import bearings, headings


def _count(n: Any, name: str = "n", least: int = 0) -> int:
    return checks.whole(name, n, least, MAX_BULLETS)


def ring(n: int, angle: float = 0) -> Formation:
    """`n` bullets evenly round a circle, the first at `angle`."""
    n = checks.whole("n", n, 0, MAX_BULLETS)
    return Formation(n, angle, 360 / (n or 1))


def fan(n: int, spread: float, angle: float = 0) -> Formation:
    """`n` bullets centred on `angle`, with `spread` degrees from the first to the last."""
    n, spread, angle = _count(n), checks.number("spread", spread), checks.number("angle", angle)
    return Formation(n, angle - spread / 2, spread / (n - 1)) if n > 1 else Formation(n, angle, 0.0)


def stack(n: int, slowest: float = 0.5, angle: float = 0) -> Formation:
    """`n` bullets on one heading, from the full speed down to `slowest` times it."""
    pace = np.linspace(1, checks.number("slowest", slowest), _count(n))
    return Formation.of(angle=checks.number("angle", angle), pace=pace)


def line(n: int, length: float, angle: float = 0) -> Formation:
    """`n` bullets abreast, `length` pixels from the first to the last, all heading at `angle`."""
    half = checks.number("length", length) / 2 * (_count(n) > 1)
    return Formation.of(y=np.linspace(-half, half, _count(n))).turned(angle)


def shape(x: Any, y: Any) -> Formation:
    """Bullets that spread from the muzzle as the points (x, y), scaled by the distance flown."""
    x, y = Formation.of(x, y)._table[:2]
    return Formation.of(angle=bearings(x, y), pace=np.sqrt(x * x + y * y))


def curve(n: int, path: Callable[[Doubles], tuple[Any, Any]]) -> Formation:
    """The `shape` of `n` points on `path(t) -> (x, y)`, for an array `t` from 0 up to 360."""
    if not callable(path):
        raise TypeError(f"path must be a function from t to (x, y), not {path!r}")
    return shape(*checks.pair("the result of path", path(ring(n).angles)))


def polygon(sides: int, n: int, angle: float = 0) -> Formation:
    """A regular polygon with `n` bullets a side, and a corner at `angle`."""
    return _outline(ring(_count(sides, "sides", 3), angle).angles, 1.0, n)


def star(points: int, n: int, inner: float = 0.4, angle: float = 0) -> Formation:
    """A star with `n` bullets an edge, a point at `angle`, and notches at `inner` of its radius."""
    corners = ring(2 * _count(points, "points", 2), angle).angles
    return _outline(corners, np.tile([1, checks.number("inner", inner)], len(corners) // 2), n)


def _outline(corners: Doubles, radius: Any, n: int) -> Formation:
    _count(len(corners) * _count(n), "n times the number of edges")
    along = np.arange(_count(n)) / max(n, 1)
    x, y = (
        (side * radius)[:, None] * (1 - along) + np.roll(side * radius, -1)[:, None] * along
        for side in headings(corners)
    )
    return shape(x, y)


def stroke(x: Any, y: Any, gap: float = 3) -> Formation:
    """A drawing that flies at angle 0: a bullet about every `gap` pixels along a line.

    The line joins the points (x, y), which are pixels from the muzzle. Add strokes with `+`.
    """
    gap, points = checks.number("gap", gap, 0.01), Formation.of(x, y)
    if not len(points):
        return points
    dx, dy = np.diff(points.x), np.diff(points.y)
    along = np.append(0, np.cumsum(np.sqrt(dx * dx + dy * dy)))
    stops = np.linspace(0, along[-1], _count(round(along[-1] / gap) + 1, "the length over gap"))
    return Formation.of(np.interp(stops, along, points.x), np.interp(stops, along, points.y))


def scatter(
    rng: np.random.Generator,
    n: int,
    spread: float = 360,
    angle: float = 0,
    *,
    slowest: float = 1,
    radius: float = 0,
) -> Formation:
    """`n` bullets at random: headings in `spread`, paces down to `slowest`, places in a disc."""
    if not isinstance(rng, np.random.Generator):
        raise TypeError(f"rng must be the world's w.rng, not {rng!r}")
    n, spread, angle = _count(n), checks.number("spread", spread), checks.number("angle", angle)
    slowest, radius = checks.number("slowest", slowest), checks.number("radius", radius, 0)
    way, pace, side, out = rng.random((4, n))
    (x, y), out = headings(360 * side), radius * np.sqrt(out)
    return Formation.of(x * out, y * out, angle + spread * (way - 0.5), 1 - (1 - slowest) * pace)
