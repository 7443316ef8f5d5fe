"""The functions that a behavior may call, other than its author's own."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ...core import colors, trig
from ...core.kernel import inlined

_EXACT = (
    abs, min, max, float, bool, len, sum, divmod, enumerate, zip,
    math.sqrt, math.fabs, math.copysign, math.radians, math.degrees,
    math.isfinite, math.isnan, math.isinf,
    np.sqrt, np.floor, np.ceil, np.rint, np.abs, np.sign, np.minimum, np.maximum,
    np.float32, np.float64,
)  # fmt: skip
_STAND_INS: dict[Any, Callable[..., Any]] = {
    trig.sin: lambda degrees: trig.heading(degrees * 1.0)[1],
    trig.cos: lambda degrees: trig.heading(degrees * 1.0)[0],
    trig.atan2: lambda y, x: trig.bearing(x * 1.0, y * 1.0),
    colors.hue: lambda degrees: colors.wheel(degrees * 1.0),
    colors.rgb: lambda red, green, blue: colors.pack(red * 1.0, green * 1.0, blue * 1.0),
    math.hypot: lambda x, y: math.sqrt(x * x + y * y),
    np.hypot: lambda x, y: math.sqrt(x * x + y * y),
    np.clip: lambda value, low, high: np.minimum(np.maximum(value, low), high),
}
LOST = -(2**62)
"""The whole number for NaN or infinity, on which processors disagree. No column or table takes it,
so the behavior is run again as Python, which raises the error."""


def _to_whole(convert: Callable[[float], int]) -> Callable[[float], int]:
    return lambda x: convert(x) if abs(x * 1.0) < -LOST else LOST


_whole_round = inlined(_to_whole(round))


def _round(number: float, ndigits: int | None = None) -> float:
    return _whole_round(number) if ndigits is None else round(number, ndigits)


_WHOLE: dict[Any, Callable[..., Any]] = {
    **{it: _to_whole(it) for it in (int, math.floor, math.ceil, math.trunc)},
    round: _round,
}

PLAIN: dict[Any, Any] = {it: it for it in (*_EXACT, *_WHOLE)} | _STAND_INS
COMPILED: dict[Any, Any] = PLAIN | {it: inlined(ours) for it, ours in (_STAND_INS | _WHOLE).items()}
"""What stands for each in a behavior that runs as Python, and in one that is compiled."""
