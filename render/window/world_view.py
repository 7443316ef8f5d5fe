"""A world in a rectangle of the page, with what is written over its field."""

from curtainfire.sim.world import World

from ..art.theme import Box
from ..paint.atlas import Atlas
from ..scene.scene import Scene
from ..words.overlay import Overlay, to_page
from .pen import Pen


class WorldView:
    """Call `observe` after each step, and `draw` for each picture. The world may be swapped."""

    def __init__(self, atlas: Atlas, box: Box) -> None:
        self.scene = Scene(atlas)
        """Has the switches `calm` and `hitboxes`."""
        self.box = box
        """The field is fitted inside this."""
        self.captions = True
        """Whether to show the boss's name and health, its card, and speech."""
        self._overlay = Overlay()

    def observe(self, w: World) -> None:
        self.scene.observe(w)
        self._overlay.observe(w)

    def field(self, w: World) -> Box:
        return self.box.fit(w.size)

    def to_field(self, w: World, x: float, y: float) -> tuple[float, float]:
        field = self.field(w)
        x, y = (x - field.left) / field.width, (y - field.bottom) / field.height
        return self.scene.camera.undo(x * w.width, y * w.height)

    def to_page(self, w: World, x: float, y: float) -> tuple[float, float]:
        return to_page(w, self.field(w), self.scene.camera, x, y)

    def draw(self, pen: Pen, w: World, fraction: float = 1) -> None:
        field = self.field(w)
        pen.field(self.scene.compose(w, fraction), field)
        if self.captions:
            self._overlay.draw(pen, w, field, self.scene.camera, fraction)
