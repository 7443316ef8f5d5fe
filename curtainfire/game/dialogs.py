"""The dialogs that stop play: the pause, and a result."""

from collections.abc import Callable, Sequence
from functools import partial

from arcade import key as keys

from curtainfire.render.art import theme
from curtainfire.render.art.theme import Box, faded
from curtainfire.render.window.buttons import name_of
from curtainfire.render.window.pen import Pen

from .app import App
from .menu import Item, Menu
from .menu_screens import MenuScreen

Choices = dict[str, tuple[str, Callable[[], object]]]
"""By the key that chooses each, or "" for none: its name, and what to call once the dialog goes."""
Facts = Sequence[tuple[str, str]]

PLATE_WIDTH, MARGIN = 520, 40
HEADING_HEIGHT, REMARK_HEIGHT, FACT_HEIGHT, CHOICE_HEIGHT = 104, 30, 28, 40
INPUT_DELAY = 30
"""A result ignores buttons for this many frames, since the player is still fighting."""


class Dialog(MenuScreen):
    """A heading, some facts and a menu, on a plate in the middle of the field."""

    overlay = True

    def __init__(
        self, app: App, field: Box, heading: str, choices: Choices, facts: Facts = (),
        remark: str = "",
    ) -> None:  # fmt: skip
        self._field, self.heading, self.facts, self.remark = field, heading, facts, remark
        self._keys = list(choices)
        items = [
            Item(name, partial(self._close, then), partial(str, key))
            for key, (name, then) in choices.items()
        ]
        above = HEADING_HEIGHT + REMARK_HEIGHT * bool(remark)
        above += FACT_HEIGHT * (len(facts) + 1) if facts else 0
        (x, y), height = field.center, above + CHOICE_HEIGHT * len(items) + 26
        self.plate = Box(x - PLATE_WIDTH / 2, y - height / 2, PLATE_WIDTH, height)
        column = self.plate.inset(MARGIN)._replace(bottom=self.plate.bottom, height=height - above)
        super().__init__(app, Menu(items, column, 22))

    def key_down(self, key: int, modifiers: int) -> None:
        # On a French keyboard Q is also Left, which does nothing here.
        idle = self.window.buttons.bindings.get(key) in (None, "left", "right")
        if name_of(key) in self._keys and idle:
            self.menu.point(self._keys.index(name_of(key)))
            key = keys.ENTER
        super().key_down(key, modifiers)

    def draw(self, pen: Pen, fraction: float) -> None:
        plate, column = self.plate, self.menu.box
        x, y = plate.center[0], plate.top - HEADING_HEIGHT
        pen.box(self._field, faded(theme.SHADE, min((self.age + fraction) / 12, 0.7)))
        draw_plate(pen, plate)
        pen.text(self.heading, x, y + 36, 46, theme.GOLD, "center", "title")
        pen.text(self.remark, x, y, 17, theme.MINT, "center", width=column.width)
        table = column._replace(bottom=column.top + FACT_HEIGHT)
        draw_facts(pen, self.facts, table._replace(height=FACT_HEIGHT * len(self.facts)), self.age)
        pen.box(column._replace(bottom=column.top + 10, height=1), theme.LINE)
        self.menu.draw(pen)
        self.app.messages.draw(pen)

    def _close(self, then: Callable[[], object]) -> None:
        self.window.pop()
        then()


class PauseDialog(Dialog):
    def key_down(self, key: int, modifiers: int) -> None:
        pauses = self.window.buttons.bindings.get(key) == "pause" and key != keys.ENTER
        super().key_down(keys.ESCAPE if pauses else key, modifiers)


class ResultDialog(Dialog):
    def key_down(self, key: int, modifiers: int) -> None:
        if self.age >= INPUT_DELAY:
            super().key_down(key, modifiers)

    def mouse_down(self, x: float, y: float, button: int) -> None:
        if self.age >= INPUT_DELAY:
            super().mouse_down(x, y, button)

    def back(self) -> None:
        self.menu.point(len(self.menu.items) - 1)


def draw_plate(pen: Pen, box: Box) -> None:
    pen.box(box, faded(theme.BACKGROUND, 0.96), corner=12)
    pen.box(box.inset(6), faded(theme.GOLD, 0.35), corner=8, outline=1)


def draw_facts(pen: Pen, facts: Facts, box: Box, time: float, size: int = 17) -> None:
    """Names at the left and values at the right, in rows that fill the box and appear in turn."""
    for row, (name, value) in enumerate(facts):
        shown, y = (time - 3 * row) / 8, box.top - size - box.height * row / len(facts)
        room = box.width - pen.measure(value, size + 1, "bold") - 8
        pen.text(name, box.left, y, size, faded(theme.MUTED, shown), width=room)
        pen.text(value, box.right, y, size + 1, faded(theme.TEXT, shown), "right", "bold")
