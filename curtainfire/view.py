"""Show a world in another program. The painters and arcade are imported only when asked for."""

from collections.abc import Sequence
from typing import Literal

from curtainfire.sim.core import checks
from curtainfire.sim.core.controls import IDLE, Controls
from curtainfire.sim.core.kernel import Bytes
from curtainfire.sim.world import World, show_worlds_with


def picture(w: World, scale: float = 1, *, hitboxes: bool = False) -> Bytes:
    """The world as an RGB array of (height, width, 3), top row first. It needs no display."""
    from curtainfire.render.capture import offscreen

    if not isinstance(w, World):
        raise TypeError(f"w must be a World, not {w!r}")
    return offscreen.picture(w, scale, checks.flag("hitboxes", hitboxes))


def _png(w: World) -> bytes:
    from curtainfire.render.capture import offscreen

    return offscreen.png(w)


show_worlds_with(_png)


class View:
    """Draws a World in a rectangle of the current arcade window. Make it after the window."""

    def __init__(
        self,
        world: World,
        rect: Sequence[float] | None = None,
        *,
        painter: Literal["auto", "gpu", "cpu"] = "auto",
        calm: bool = False,
        hitboxes: bool = False,
    ) -> None:
        from curtainfire.render.window.guest import Guest

        if not isinstance(world, World):
            raise TypeError(f"world must be a World, not {world!r}")
        self.world, self.rect = world, rect
        """`rect` is an arcade Rect, or left, bottom, width and height. None is the whole window."""
        self.calm, self.hitboxes = checks.flag("calm", calm), checks.flag("hitboxes", hitboxes)
        self._guest = Guest(checks.choice("painter", painter, ("auto", "gpu", "cpu")))
        self._guest.field(world, rect)

    def step(self, controls: Controls = IDLE) -> None:
        """Step the world, and start that frame's sparks even if it is never drawn."""
        self.world.step(controls)
        self._guest.scene.calm = self.calm
        self._guest.scene.observe(self.world)

    def draw(self, fraction: float = 1) -> None:
        """Draw the world `fraction` of the way through its last frame, fitted inside `rect`."""
        self._guest.scene.calm, self._guest.scene.hitboxes = self.calm, self.hitboxes
        self._guest.draw(self.world, self.rect, checks.number("fraction", fraction, 0, 1))

    def to_field(self, x: float, y: float) -> tuple[float, float]:
        """The point of the field that is shown at a point of the window, such as the mouse."""
        field, w = self._guest.field(self.world, self.rect), self.world
        x, y = (x - field.left) / field.width, (y - field.bottom) / field.height
        return self._guest.scene.camera.undo(x * w.width, y * w.height)
