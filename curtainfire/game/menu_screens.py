"""Screens that hold a menu, and the pages that most of them are."""

import math
from collections.abc import Iterator, Sequence

from arcade import MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT
from arcade import key as keys
from pyglet.window.mouse import MOUSE4

from curtainfire.render.art import theme
from curtainfire.render.art.theme import Box, faded
from curtainfire.render.window.buttons import label
from curtainfire.render.window.host import Screen
from curtainfire.render.window.pen import Pen
from curtainfire.render.words.dialogue import portrait_image
from curtainfire.sim.core.catalog import resolve
from curtainfire.sim.core.colors import NAMED

from .app import App
from .menu import Item, Menu
from .showcase import Showcase

FIXED_KEYS = {
    keys.UP: "up",
    keys.DOWN: "down",
    keys.LEFT: "left",
    keys.RIGHT: "right",
    keys.ENTER: "shoot",
    keys.NUM_ENTER: "shoot",
    keys.ESCAPE: "bomb",
}
"""Shoot chooses and bomb goes back. These work whatever is bound, so nobody is locked out."""
BACK_BUTTONS = MOUSE_BUTTON_RIGHT, MOUSE4
REPEAT_AFTER, REPEAT_EVERY = 22, 5
MENU_AREA = Box(64, 140, 380, 450)
"""Where a page has its menu."""
NOTE_HEIGHT = 63


class MenuScreen(Screen):
    def __init__(self, app: App, menu: Menu) -> None:
        super().__init__(app.window)
        self.app, self.menu = app, menu
        self.age = 0
        self._last_key, self._pressed = 0, 0

    def back(self) -> None:
        self.window.pop()

    def tick(self) -> None:
        self.age += 1
        self.menu.tick()
        held, action = self.age - self._pressed - REPEAT_AFTER, self._action(self._last_key)
        if self._last_key not in self.window.buttons.held:
            self._last_key = 0
        elif held >= 0 and not held % REPEAT_EVERY and action in ("up", "down"):
            self._steer(action)

    def key_down(self, key: int, modifiers: int) -> None:
        self._last_key, self._pressed = key, self.age
        action = self._action(key)
        if action in ("shoot", "pause"):
            self._choose()
        elif action == "bomb":
            self._go_back()
        else:
            self._steer(action)

    def mouse_down(self, x: float, y: float, button: int) -> None:
        if button in BACK_BUTTONS:
            self._go_back()
        elif button == MOUSE_BUTTON_LEFT and (place := self.menu.place_at(x, y)) is not None:
            self.menu.cursor = place  # with no scrolling, which would move it from the pointer
            if (way := self.menu.way_at(x)) or self.menu.item.choose or self.menu.item.value:
                self._choose("left" if way < 0 else "right")

    def hover(self, x: float, y: float) -> None:
        if (place := self.menu.place_at(x, y)) is not None and place != self.menu.cursor:
            self.menu.cursor = place
            self.app.speaker.sound("move")

    def wheel(self, rows: int) -> None:
        self.menu.scroll(rows)

    def _go_back(self) -> None:
        self.app.speaker.sound("back")
        self.back()

    def _action(self, key: int) -> str | None:
        return FIXED_KEYS.get(key) or self.window.buttons.bindings.get(key)

    def _choose(self, otherwise: str = "right") -> None:
        if self.menu.item.choose is None:
            self._steer(otherwise)
        else:
            self.app.speaker.sound("choose")
            self.menu.item.choose()

    def _steer(self, action: str | None) -> None:
        if action in ("up", "down"):
            self.menu.move(1 if action == "down" else -1)
        elif action in ("left", "right") and self.menu.item.adjust:
            self.menu.item.adjust(1 if action == "right" else -1)
        else:
            return
        self.app.speaker.sound("move")


class Page(MenuScreen):
    """A heading and a menu at the left, with the autopilot playing behind them."""

    def __init__(
        self, app: App, showcase: Showcase, heading: str, items: Sequence[Item], size: int = 22
    ) -> None:
        super().__init__(app, Menu(items, MENU_AREA, size))
        self.showcase, self.heading = showcase, heading
        self._pointed_hint = ""

    def mouse_down(self, x: float, y: float, button: int) -> None:
        hint = self._hint_at(x, y) if button == MOUSE_BUTTON_LEFT else ""
        if hint == "back":
            self._go_back()
        elif hint == "choose":
            self._choose()
        else:
            super().mouse_down(x, y, button)

    def hover(self, x: float, y: float) -> None:
        super().hover(x, y)
        self._pointed_hint = self._hint_at(x, y)

    def tick(self) -> None:
        super().tick()
        self.app.speaker.music(self.app.contents.game.music)
        self.showcase.tick(self.menu.item.stage, self.menu.item.ship)

    def draw(self, pen: Pen, fraction: float) -> None:
        self.showcase.draw(pen, fraction)
        self.decorate(pen, self.age + fraction)
        self.menu.draw(pen)
        note = MENU_AREA._replace(bottom=self.menu.bottom - 12 - NOTE_HEIGHT, height=NOTE_HEIGHT)
        pen.paragraph(self.menu.item.note, note, 15, theme.MUTED)
        self._draw_ship(pen, self.age + fraction)
        self._draw_hints(pen)
        self.app.messages.draw(pen)

    def decorate(self, pen: Pen, time: float) -> None:
        """Hook: all that is particular to the page."""
        draw_heading(pen, self.heading, MENU_AREA.width, time)

    def _draw_ship(self, pen: Pen, time: float) -> None:
        """The ship under the cursor, where the menu leaves room for it."""
        room = Box(MENU_AREA.left + 80, 96 + 4 * math.sin(time / 25), 200, 200)
        for ship in self.app.contents.game.ships:
            if ship.name == self.menu.item.ship and ship.look and self.menu.bottom > 380:
                look = resolve(ship.look)
                image = portrait_image(look, NAMED["white" if look.png else "cyan"])
                pen.picture(image, room.fit(image.size), 1)

    def _hints(self) -> Iterator[tuple[str, str, Box]]:
        """Each action at the foot of the page, its key, and the box of the key's cap."""
        x, bound = MENU_AREA.left, self.window.buttons.keys
        for name, action in ((bound["shoot"][0], "choose"), (bound["bomb"][0], "back")):
            cap = Box(x, 30, Pen.measure(label(name), 12, "bold") + 16, 21)
            yield action, label(name), cap
            x = cap.right + 76

    def _hint_at(self, x: float, y: float) -> str:
        for action, _, cap in self._hints():
            if cap._replace(width=cap.width + 56).inset(-8).contains(x, y):
                return action
        return ""

    def _draw_hints(self, pen: Pen) -> None:
        for action, key, cap in self._hints():
            color = theme.GOLD if action == self._pointed_hint else theme.MUTED
            pen.box(cap, theme.LINE, corner=5, outline=1)
            pen.text(key, cap.center[0], 36, 12, color, "center", "bold")
            pen.text(action, cap.right + 8, 36, 14, color)


def draw_heading(pen: Pen, heading: str, width: float, time: float) -> None:
    """It slides in at the top left of the page, over a rule."""
    shown, size = min(time / 10, 1), pen.title_size(heading, width, 20, 48)
    x = MENU_AREA.left - 16 * (1 - shown) ** 2
    pen.text(heading, x, 630, size, faded(theme.GOLD, shown), font="title")
    pen.fade(Box(MENU_AREA.left, 608, width, 1), theme.GOLD, faded(theme.GOLD, 0))
