"""Work out where each bullet or laser of a command starts, from its formation and its `at`."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..core import checks
from ..core.checks import Each, Point
from ..core.kernel import Doubles
from . import options
from .formation import ANGLE, PACE, PAINT, ROWS, Formation, arrange, common_shape
from .options import Values
from .remains import Remains
from .volley import Volley

Shape: TypeAlias = Formation | Each
"""A Formation, an angle, or an array of angles."""
Muzzle: TypeAlias = Point | tuple[Each, Each] | Volley | Remains
"""`(x, y)`, an enemy, a Volley, or a volley's `ended`."""


class Layout(NamedTuple):
    x: Doubles
    y: Doubles
    angle: Doubles
    pace: Doubles
    values: Values
    """The other options, with one value a bullet."""


def lay_out(
    formation: Any, at: Any, values: Values, target: tuple[float, float] | None, relative: bool
) -> Layout:
    """`values` are checked options; an `angle` among them turns the whole formation."""
    table = _table(formation)
    x: Any
    y: Any
    if isinstance(at, Volley | Remains):
        parents = at.ended if isinstance(at, Volley) and not len(at) else at
        x, y = parents.x[:, None], parents.y[:, None]
        shape = _from_parents(len(x), table)
        if not len(x):  # arrays that were made for parents who have since died are not at fault
            table, shape = table.reshape(ROWS, -1)[:, :0], (0, 0)
            values = {
                k: v.ravel()[:0] if isinstance(v, np.ndarray) else v for k, v in values.items()
            }
    else:
        if relative:
            raise ValueError("relative=True needs bullets to fire from: at must be a Volley")
        x, y = checks.pair("at", getattr(at, "position", at))
        x, y = checks.numbers("at's x", x), checks.numbers("at's y", y)
        shape = common_shape({"at's x": x, "at's y": y, **values}, table.shape[1:])
    values = options.spread(values, shape)
    angle = values.pop("angle", 0.0)
    if isinstance(angle, np.ndarray):
        angle = angle.reshape(shape)
    if relative:
        angle = angle + parents.angle[:, None]
    x, y, angle, pace, paint = arrange(table, shape, x, y, angle, target)
    if np.count_nonzero(table[PAINT]):
        values["color"] = np.where(paint, paint, values["color"])
    return Layout(x, y, angle, pace, values)


def _table(formation: Any) -> Doubles:
    if isinstance(formation, Formation):
        return formation._table
    angles = np.atleast_1d(checks.numbers("formation", formation))
    table = np.zeros((ROWS, *angles.shape))
    table[ANGLE], table[PACE] = angles, 1
    return table


def _from_parents(parents: int, table: Doubles) -> tuple[int, ...]:
    if table.ndim > 3 or (table.ndim == 3 and parents and table.shape[1] not in (1, parents)):
        raise ValueError(
            f"formation has shape {table.shape[1:]}, which does not fit {parents} parents"
        )
    return parents, table.shape[-1]
