"""Ship: what the player flies."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias

from ..core import checks
from ..core.arena import GRAZE_RADIUS, HIT_RADIUS
from ..core.catalog import resolve
from ..core.looks import Look, LookName, ShipLookName
from ..tasks.scripts import Script, check_function

Weapon: TypeAlias = Callable[[Any], Script | None]
"""A script that takes the World."""
Measure: TypeAlias = float | Callable[[Any], float]
"""A number, or a function that takes a new World and gives one."""
_RANGES = {
    "speed": (0.1, 64), "focus_speed": (0.1, 64), "radius": (0, GRAZE_RADIUS), "margin": (0, 4096),
}  # fmt: skip


@dataclass(frozen=True)
class Ship:
    """What the player flies. Whatever is left out is as for the default ship."""

    name: str
    _: KW_ONLY
    about: str = ""
    """A line that tells a player what it is good at."""
    look: ShipLookName | LookName | Look | None = None
    speed: Measure = 4.0
    """In pixels a frame. This and the next three may be functions of the world."""
    focus_speed: Measure = 2.0
    radius: Measure = HIT_RADIUS
    """The radius of its hitbox."""
    margin: Measure = 0.0
    """How far its centre stays from the field's edges."""
    shot: Weapon | None = None
    """Started whenever Shoot is held and none is running."""
    bomb: Weapon | None = None
    """Started by a bomb. The ship is shielded while it runs."""

    def __post_init__(self) -> None:
        if not checks.text("name", self.name).strip():
            raise ValueError("a ship needs a name")
        checks.text("about", self.about)
        if self.look is not None:
            resolve(self.look)
        for name, limits in _RANGES.items():
            if callable(value := getattr(self, name)):
                check_function(value, "w")
            else:
                checks.number(name, value, *limits)
        for name in ("shot", "bomb"):
            if callable(weapon := getattr(self, name)):
                check_function(weapon, "w")
            elif weapon is not None:
                raise TypeError(
                    f"{name} takes a function of the world, uncalled, not {weapon!r}; "
                    f"write {name}={getattr(weapon, '__name__', name)}"
                )


DEFAULT_SHIP = Ship("Curtainfire")


def measures(ship: Ship, world: object) -> list[float]:
    """Its speed, focused speed, radius and margin in one world."""
    given = {name: getattr(ship, name) for name in _RANGES}
    return [
        checks.number(name, value(world) if callable(value) else value, *_RANGES[name])
        for name, value in given.items()
    ]
