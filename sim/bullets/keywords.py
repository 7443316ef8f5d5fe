"""The keywords of `fire`, `shoot`, `trail` and `set`, as editors and type checkers see them."""

from collections.abc import Collection, Mapping
from typing import Any, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from ..core.checks import Each, Point
from ..core.colors import Colors
from ..core.looks import Look, LookName
from ..core.selection import Selection
from .behaviors.defining import Behavior, Binding
from .columns import Edge

Flags: TypeAlias = int | np.bool_ | NDArray[Any] | list[bool]
"""One for all, or an array with one for each."""


class Rarer(TypedDict, total=False):
    """Those that `fire` does not list by name."""

    angle: Each
    relative: bool
    gravity: Each
    wind: Each
    drag: Each
    homing: Each
    target: Point | Selection[Any] | None
    orbit: Point | Selection[Any] | None
    behavior: Binding | Behavior[[]] | None
    edge: Edge
    walls: str | Collection[str]
    bounces: Each | None
    size: Each
    spin: Each
    alpha: Each
    layer: Each
    glow: Flags
    harmless: Flags
    bombproof: Flags
    tag: str | None
    data: Mapping[str, Each]


class Options(Rarer, total=False):
    aim: bool | Point
    accel: Each
    limit: Each | None
    turn: Each
    life: Each | None
    delay: Each
    look: LookName | Look
    color: Colors
    radius: Each | None


class ShotOptions(Options, total=False):
    damage: Each
    pierce: Flags


class Changes(ShotOptions, total=False):
    x: Each
    y: Each
    speed: Each
