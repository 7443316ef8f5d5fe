"""A bullet's or a laser's values, in the words that a script would use."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from curtainfire.sim.bullets import columns as c
from curtainfire.sim.core.kernel import Floats
from curtainfire.sim.core.looks import COLORS, HUES
from curtainfire.sim.lasers import laser_pool as la
from curtainfire.sim.world import World

Values = dict[str, str]
LASERS = ("beam", "bolt", "trail")


def bullet_values(w: World, cells: Floats, frame: int) -> Values:
    """From a copy of its `cells`, taken with `frame` frames finished. Defaults are left out."""
    ints = cells.view(np.int32)
    look = w.looks[ints[c.LOOK]]
    values = {
        "look": look.name,
        "color": _color(ints[c.COLOR]),
        "x": cells[c.X],
        "y": cells[c.Y],
        "speed": cells[c.SPEED],
        "angle": round(math.degrees(math.atan2(cells[c.DY], cells[c.DX])), 3) % 360,
        "age": max(frame - ints[c.BORN], 0),
        "radius": cells[c.RADIUS] or look.radius * (1 + cells[c.SWELL]),
    }
    return _words(values | dict(_options(w, cells, frame)))


def _options(w: World, cells: Floats, frame: int) -> Iterator[tuple[str, Any]]:
    ints = cells.view(np.int32)
    options = {
        "accel": cells[c.ACCEL],
        "turn": math.degrees(math.atan2(cells[c.TURN_SIN], 1 + cells[c.TURN_COS])),
        "homing": math.degrees(math.atan2(cells[c.HOME_SIN], 1 + cells[c.HOME_COS])),
        "gravity": -cells[c.PULL_Y],
        "wind": cells[c.PULL_X],
        "delay": max(ints[c.WAKES] - frame, 0),
        "life": max(ints[c.ENDS] - max(frame, ints[c.BORN]), 0),
        "size": cells[c.SWELL] and 1 + cells[c.SWELL],
        "spin": cells[c.SPIN],
        "edge": ints[c.EDGE] & c.EDGE_MODE and c.EDGES[ints[c.EDGE] & c.EDGE_MODE],
        "bounces": ints[c.BOUNCES],
        "orbit": ints[c.ORBIT] and f"{cells[c.PIVOT_X]:.0f}, {cells[c.PIVOT_Y]:.0f}",
        "easing": max(ints[c.RAMP_LEFT], ints[c.SWING_LEFT]),
        "tag": next((tag for tag, number in w.tags.items() if number == ints[c.TAG]), ""),
    }
    for name, value in options.items():
        if value:
            yield name, value
            if name == "accel" and math.isfinite(cells[c.LIMIT]):
                yield "limit", cells[c.LIMIT]


def laser_values(cells: Floats, frame: int) -> Values:
    ints = cells.view(np.int32)
    kind = ints[la.KIND]
    x, y = laser_nodes(cells)[-1 if kind == la.BEAM else 0]
    values = {"kind": LASERS[kind], "color": _color(ints[la.COLOR]), "x": x, "y": y}
    values["width"] = cells[la.FULL_WIDTH]
    if kind == la.TRAIL:
        return _words(values | {"frames": cells[la.LENGTH]})
    values |= {"length": cells[la.LENGTH], "angle": cells[la.ANGLE]}
    options = {
        "speed": cells[la.SPEED],
        "turn": cells[la.TURN],
        "delay": max(ints[la.WAKES] - frame, 0),
        "life": max(ints[la.ENDS] - max(frame, ints[la.WAKES]), 0),
    }
    return _words(values | {name: value for name, value in options.items() if value})


def laser_nodes(cells: Floats) -> Floats:
    """Rows of (x, y), from the front."""
    count = max(cells.view(np.int32)[la.COUNT], 1)
    return cells[la.NODE : la.NODE + 2 * count].reshape(-1, 2)


def _color(row: int) -> str:
    return COLORS[row] if row < len(COLORS) else f"hue({(row - len(COLORS)) * 360 // HUES})"


def _words(values: dict[str, Any]) -> Values:
    return {
        name: value if isinstance(value, str) else f"{round(float(value), 4) + 0.0:.5g}"
        for name, value in values.items()
    }
