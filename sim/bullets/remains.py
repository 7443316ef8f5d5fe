"""Remains: bullets that have just ended."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from ..core.checks import frozen
from ..core.kernel import Doubles, Ints, Longs


@dataclass(frozen=True, eq=False)
class Remains:
    """Where some bullets ended, and how they were flying. `fire` takes it as `at`."""

    x: Doubles
    y: Doubles
    angle: Doubles
    speed: Doubles
    index: Longs
    data: Mapping[str, NDArray[Any]]
    _tags: Ints = field(repr=False)

    def __len__(self) -> int:
        return len(self.x)

    def _some(self, places: Longs | slice, index: Longs) -> "Remains":
        rows = self.x, self.y, self.angle, self.speed
        x, y, angle, speed = (frozen(row[places]) for row in rows)
        data = {name: frozen(values[places]) for name, values in self.data.items()}
        return Remains(x, y, angle, speed, frozen(index), data, self._tags[places])
