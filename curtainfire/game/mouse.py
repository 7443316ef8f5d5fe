"""The mouse's moves and its wheel, which only menus follow."""

from curtainfire.render.window.host import Screen, Window


class MouseScreen(Screen):
    def hover(self, x: float, y: float) -> None:
        """The pointer has moved to this place on the page."""

    def wheel(self, rows: int) -> None:
        """The wheel has turned so many notches down the page."""


class Mouse:
    def __init__(self, window: Window) -> None:
        self._window, self._turned = window, 0.0
        window.push_handlers(on_mouse_motion=self._move, on_mouse_scroll=self._scroll)

    def _move(self, x: int, y: int, dx: int, dy: int) -> None:
        window = self._window
        if (dx or dy) and (screen := self._listener()):
            ratio = window.get_framebuffer_size()[0] / window.width
            screen.hover(*window.pen.on_page(x * ratio, y * ratio))

    def _scroll(self, x: int, y: int, across: float, up: float) -> None:
        self._turned -= up  # a touchpad sends fractions of a notch
        if (rows := int(self._turned)) and (screen := self._listener()):
            screen.wheel(rows)
        self._turned -= rows

    def _listener(self) -> MouseScreen | None:
        screens = self._window.screens
        return screens[-1] if screens and isinstance(screens[-1], MouseScreen) else None
