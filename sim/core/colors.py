"""Colours. Each is one number, 0x1RRGGBB: the leading 1 tells it from other numbers."""

import reprlib
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import checks
from .checks import Each, Number, Numbers
from .kernel import Doubles, Longs, inlined, kernel

BLACK, WHITE = 0x1000000, 0x1FFFFFF
ColorName = Literal[
    "red", "orange", "yellow", "lime", "green", "teal", "cyan", "blue", "purple", "pink", "white"
]  # fmt: skip
Color: TypeAlias = ColorName | str | int | np.integer[Any]
"""Any `str` passes, since names are often taken from a tuple in a loop."""
Colors: TypeAlias = Color | NDArray[Any] | Sequence[Color] | Sequence[Sequence[Color]]
NAMED: dict[Any, int] = {
    "red": 0x1FF3848,
    "orange": 0x1FF8A24,
    "yellow": 0x1FFDA38,
    "lime": 0x1A4F038,
    "green": 0x130DC70,
    "teal": 0x120DEC4,
    "cyan": 0x138C8FF,
    "blue": 0x14874FF,
    "purple": 0x1A85CFF,
    "pink": 0x1FF5CC8,
    "white": 0x1D6DEF0,
}
COLORS: tuple[ColorName, ...] = tuple(NAMED)
SATURATION = 0.76
F = np.float32


@overload
def rgb(red: Number, green: Number, blue: Number) -> int: ...  # type: ignore[overload-overlap]
@overload
def rgb(red: Each, green: Each, blue: Each) -> Longs: ...
def rgb(red: Any, green: Any, blue: Any) -> Any:
    """The colour, or array of colours, with these parts, each from 0 to 255."""
    parts = {"red": red, "green": green, "blue": blue}
    red, green, blue = (
        np.int64(checks.numbers(name, part, 0, 255) + 0.5) for name, part in parts.items()
    )
    packed = BLACK | red << 16 | green << 8 | blue
    return packed if packed.ndim else int(packed)


@overload
def hue(degrees: Number) -> int: ...  # type: ignore[overload-overlap]
@overload
def hue(degrees: Each) -> Longs: ...
def hue(degrees: Any) -> Any:
    """The colour, or array of colours, at an angle on the wheel: 0 red, 120 green, 240 blue."""
    angles = np.array(checks.numbers("degrees", degrees), order="C")
    packed = np.empty(angles.shape, np.int64)
    _hues(angles.ravel(), packed.ravel())
    return packed if packed.ndim else int(packed)


@inlined
def pack(red: float, green: float, blue: float) -> int:
    """`rgb` for kernels. Parts out of range are clipped."""
    return _joined(_clipped(red), _clipped(green), _clipped(blue))


@inlined
def wheel(degrees: float) -> int:
    """`hue` for kernels."""
    turns = F(degrees * (1 / 360))
    sixths = (turns - np.floor(turns)) * F(6)
    red, green, blue = abs(sixths - F(3)), abs(sixths - F(2)), abs(sixths - F(4))
    return _joined(_dimmed(F(2) - red), _dimmed(green - F(1)), _dimmed(blue - F(1)))


@inlined
def _dimmed(share: Any) -> Any:
    return F(255) - F(255 * SATURATION) * min(F(1), max(F(0), share))


@inlined
def _clipped(part: float) -> Any:
    return min(F(255), max(F(0), F(part)))


@inlined
def _joined(red: Any, green: Any, blue: Any) -> int:
    high = np.int32(np.int32(red + F(0.5)) << 16 | BLACK)
    return int(
        np.int32(high | np.int32(np.int32(green + F(0.5)) << 8) | np.int32(blue + F(0.5))) + 0
    )


@kernel
def _hues(degrees: Doubles, packed: Longs) -> None:
    for i in range(len(degrees)):
        packed[i] = wheel(degrees[i])


def colors(name: str, value: Any) -> Numbers:
    """Check a colour's name or number, or an array of either, and give the numbers."""
    if isinstance(value, str):
        number = int(value) if value.isdecimal() else 0  # in a list that has names too
        return float(
            number if BLACK <= number <= WHITE else NAMED[checks.choice(name, value, NAMED)]
        )
    array = checks.as_array(name, value)
    if array.dtype.kind not in "UOT":
        try:
            return checks.wholes(name, value, BLACK, WHITE)
        except ValueError:
            raise ValueError(
                f"{name} must be a name such as 'red', cf.hue(degrees) or "
                f"cf.rgb(red, green, blue), not {reprlib.repr(value)}"
            ) from None
    array = array.astype(str, copy=False)
    packed = np.zeros(array.shape)
    while packed.size and not packed.flat[first := packed.argmin()]:
        packed[array == array.flat[first]] = colors(name, str(array.flat[first]))
    return packed


def color(name: str, value: Any) -> int:
    return checks.whole(name, colors(name, value))


def describe(packed: int) -> str:
    """A colour as a script would write it."""
    parts = f"rgb({packed >> 16 & 255}, {packed >> 8 & 255}, {packed & 255})"
    return next((name for name, known in NAMED.items() if known == packed), parts)
