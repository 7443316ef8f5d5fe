"""A bullet's or a laser's values, in the words that a script would use."""

from typing import Any

import numpy as np

from curtainfire.sim.bullets import columns as c
from curtainfire.sim.bullets.bullet_pool import BulletPool
from curtainfire.sim.bullets.options import OPTIONS
from curtainfire.sim.core.colors import describe
from curtainfire.sim.core.kernel import Floats
from curtainfire.sim.lasers import laser_pool as la
from curtainfire.sim.lasers import lasers

Values = dict[str, str]
_ONLY = np.zeros(1, np.int64)
"""The slot of the one object in a snapshot."""
_ALWAYS = ("look", "color", "x", "y", "speed", "angle", "age", "radius")


def bullet_values(snapshot: BulletPool) -> Values:
    """The options that it uses, and its data."""
    values = {name: option.read(snapshot, _ONLY)[0] for name, option in OPTIONS.items()}
    ints, now = snapshot.ints[:, 0], snapshot.arena.frame
    values["age"] = max(now, ints[c.WAKES]) - ints[c.BORN]
    values["paused"] = max(ints[c.RESUMES] - now, 0)
    values["easing"] = max(ints[c.RAMP_LEFT], ints[c.SWING_LEFT])
    used = {
        name: value
        for name, value in values.items()
        if _words(name, value) != _words(name, OPTIONS[name].usual if name in OPTIONS else 0)
    }
    data = {name: snapshot.data.read(name, _ONLY)[0] for name in snapshot.data.whole}
    state = values["behavior"].behavior.state if values["behavior"] else ()
    used |= {name: value for name, value in data.items() if value or name in state}
    return {name: _words(name, it) for name, it in ({k: values[k] for k in _ALWAYS} | used).items()}


def laser_values(snapshot: la.LaserPool) -> Values:
    kind = snapshot.ints[la.KIND, 0]
    x, y = laser_nodes(snapshot.cells[:, 0])[-1 if kind == la.BEAM else 0]
    values = {"kind": la.KINDS[kind], "x": x, "y": y}
    for name in lasers.OPTIONS:
        value = lasers.read(snapshot, _ONLY, name)[0]
        usual = {"alpha": 1, "life": np.inf, "angle": 0 if kind == la.TRAIL else None}.get(name, 0)
        if value != usual:
            values["frames" if (name, kind) == ("length", la.TRAIL) else name] = value
    return {name: _words(name, value) for name, value in values.items()}


def laser_nodes(cells: Floats) -> Floats:
    """Rows of (x, y), from the front."""
    count = max(cells[la.COUNT].view(np.int32), 1)
    nodes = cells[la.NODE : la.NODE + 2 * count].reshape(-1, 2)
    return nodes[nodes[:, 0] < np.inf]


def _words(name: str, value: Any) -> str:
    if name == "color":
        return describe(int(value))
    if np.ndim(value):
        return "nan" if np.isnan(value[0]) else f"{value[0]:.0f}, {value[1]:.0f}"
    if isinstance(value, np.bool_):
        return "yes" if value else "0"
    if isinstance(value, int | float | np.number):
        return f"{round(float(value), 4):z.5g}"
    return str(value)
