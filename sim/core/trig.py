"""Trigonometry in degrees, from + - * / alone: the C library's results differ between CPUs."""

import math
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Numbers
from .kernel import Doubles, direct, inlined

RADIAN = math.pi / 180
# Taylor coefficients, highest power first.
SINE = tuple((-1) ** k / math.factorial(2 * k + 1) for k in range(7, -1, -1))
COSINE = tuple((-1) ** k / math.factorial(2 * k) for k in range(8, -1, -1))
ARCTANGENT = tuple((-1) ** k / (2 * k + 1) for k in range(10, -1, -1))
TAN_22_5 = math.sqrt(2) - 1


@inlined
def _series(coefficients: tuple[float, ...], square: float) -> float:
    total = 0.0
    for coefficient in coefficients:
        total = total * square + coefficient
    return total


@inlined
def heading(degrees: float) -> tuple[float, float]:
    """The unit vector (cos, sin) of an angle. Multiples of 90 are exact."""
    quarters = np.rint(degrees * (1 / 90))
    rest = (degrees - quarters * 90) * RADIAN
    cosine, sine = _series(COSINE, rest * rest), rest * _series(SINE, rest * rest)
    quadrant = quarters - 4 * np.floor(quarters * 0.25)
    odd = (quadrant == 1) | (quadrant == 3)
    x, y = (0.0 - sine if odd else cosine), (cosine if odd else sine)
    return (0.0 - x if quadrant >= 2 else x), (0.0 - y if quadrant >= 2 else y)


@inlined
def within_a_turn(degrees: float) -> float:
    """`degrees % 360`, which is slow, and is seldom needed."""
    return degrees if 0 < degrees < 360 else degrees % 360


@inlined
def bearing(x: float, y: float) -> float:
    """The angle of a vector, from -180 to 180; 0 for no vector."""
    small, large = min(abs(x), abs(y)), max(abs(x), abs(y))
    ratio = np.float64(small) / large if large > 0 else 0.0
    # Measuring from the nearest of three known angles keeps the series short.
    known = 0.0 if ratio < 0.2 else TAN_22_5 if ratio < 0.67 else 1.0
    angle = 0.0 if ratio < 0.2 else 22.5 if ratio < 0.67 else 45.0
    rest = (ratio - known) / (1 + ratio * known)
    angle += rest * _series(ARCTANGENT, rest * rest) * (1 / RADIAN)
    angle = 90 - angle if abs(y) > abs(x) else angle
    angle = 180 - angle if x < 0 else angle
    return float(-angle if y < 0 else angle)


@direct
def _headings(x: Doubles, y: Doubles) -> None:
    """`x` has the angles at first."""
    for i in range(len(x)):
        x[i], y[i] = heading(x[i])


@direct
def _bearings(rows: Doubles, positive: bool) -> None:
    """Overwrites the first of two rows, x and y, with the angles."""
    x, y = rows[0], rows[1]
    for i in range(len(x)):
        angle = bearing(x[i], y[i])
        above_0 = angle + (360 if angle < 0 else 0)
        x[i] = (above_0 if above_0 < 360 else 0) if positive else angle


@direct
def _heading(degrees: float) -> tuple[float, float]:
    return heading(degrees)


@direct
def _bearing(x: float, y: float) -> float:
    return bearing(x, y)


def headings(degrees: Numbers) -> tuple[Any, Any]:
    """`heading` of a float, or of each value of a float64 array."""
    if isinstance(degrees, float):
        return _heading(degrees)
    x, y = np.array(degrees, order="C"), np.empty(degrees.shape)
    _headings(x.ravel(), y.ravel())
    return x, y


def bearings(x: Any, y: Any, positive: bool = False) -> Doubles:
    """`bearing` of arrays that broadcast together; if `positive`, from 0 up to 360."""
    both = np.empty((2, *np.broadcast(x, y).shape))
    both[0], both[1] = x, y
    _bearings(both.reshape(2, -1), positive)
    angles: Doubles = both[0]
    return angles


@overload
def cos(degrees: float) -> float: ...
@overload
def cos(degrees: ArrayLike) -> Doubles: ...
def cos(degrees: Any) -> Any:
    """The cosine of an angle or an array of angles, with the same bits on every CPU."""
    return headings(checks.numbers("degrees", degrees))[0]


@overload
def sin(degrees: float) -> float: ...
@overload
def sin(degrees: ArrayLike) -> Doubles: ...
def sin(degrees: Any) -> Any:
    """The sine of an angle or an array of angles, with the same bits on every CPU."""
    return headings(checks.numbers("degrees", degrees))[1]


@overload
def atan2(y: float, x: float) -> float: ...
@overload
def atan2(y: ArrayLike, x: ArrayLike) -> Doubles: ...
def atan2(y: Any, x: Any) -> Any:
    """The angle of (x, y), from -180 to 180, with the same bits on every CPU."""
    y, x = checks.numbers("y", y), checks.numbers("x", x)
    if isinstance(x, float) and isinstance(y, float):
        return _bearing(x, y)
    try:
        return bearings(x, y)
    except ValueError:
        raise ValueError(f"y has shape {np.shape(y)}, but x has {np.shape(x)}") from None
