"""The window: a stack of screens, stepped 60 times a second and drawn as often as can be seen."""

import sys
import time
from collections.abc import Callable
from typing import Any

import arcade
import pyglet
from arcade import key as keys

from curtainfire.sim.warmup import warm_up

from ..art import NAMES, theme
from ..art.theme import PAGE
from ..pacing import Pacer
from ..paint.atlas import Atlas
from ..scene.warmup import rehearsal
from .kernels import Kernels
from .native import NativeWindow
from .painters import choose_painter
from .pen import Pen

FASTEST = 1 / 250
"""The shortest time between two pictures, where vertical sync does not set the pace."""


class Screen:
    """One page of the program. Override what you need. Positions are on the theme's PAGE."""

    overlay = False
    """Whether the screen beneath is drawn first. Only the top one gets ticks and input."""

    def __init__(self, window: "Window") -> None:
        self.window = window

    def tick(self) -> None:
        """Called 60 times a second."""

    def draw(self, pen: Pen, fraction: float) -> None:
        """Draw the moment that is `fraction` of the way from the tick before last to the last."""

    def key_down(self, key: int, modifiers: int) -> None:
        """`key` is from `arcade.key`. `window.buttons.bindings` says what it means in play."""

    def mouse_down(self, x: float, y: float, button: int) -> None: ...

    def mouse_drag(self, x: float, y: float) -> None: ...

    def mouse_up(self, x: float, y: float, button: int) -> None: ...

    def hover(self, x: float, y: float) -> None:
        """The pointer has moved here, with no button down."""

    def wheel(self, rows: int) -> None:
        """The wheel has turned so many notches down the page."""

    def blur(self) -> None:
        """The window has lost the keyboard, or the gamepad."""

    def leave(self) -> None:
        """The screen is gone for good: popped, replaced, or closed with the window."""


class Window(NativeWindow):
    def __init__(
        self, title: str = "Curtainfire", painter: str = "auto", size: tuple[int, int] | None = None
    ) -> None:
        self.screens: list[Screen] = []
        self.pacer = Pacer()
        self.focused, self._turned = True, 0.0
        self._blurred = self._shown = self._polling = False
        self.kernels = Kernels(self._load_kernels, self._show)
        self._failure: BaseException | None = None
        width, height = size or _comfortable_size()
        super().__init__(
            width,
            height,
            title,
            resizable=True,
            antialiasing=False,
            vsync=True,
            update_rate=FASTEST,
            draw_rate=FASTEST,
            enable_polling=False,
        )
        self.set_minimum_size(320, 180)
        self.atlas = Atlas()
        self.painter = choose_painter(self.ctx, self.atlas, painter)
        self.pen = Pen(self.ctx, self.painter)
        self._unpainted = list(range(len(NAMES)))
        self._updated = time.perf_counter()

    def use_painter(self, name: str) -> None:
        self.painter = choose_painter(self.ctx, self.atlas, name)
        self.pen = Pen(self.ctx, self.painter)
        if self.kernels.ready:
            self.kernels.prepare(self._load_kernels)

    def _load_kernels(self) -> None:
        warm_up()
        self.painter.draw(rehearsal(self.atlas), (0, 0, 8, 8))

    def _show(self, draw: Callable[[Pen], None]) -> None:
        self.dispatch_events()
        if self.closed:
            raise SystemExit
        self.pen.begin(self.get_framebuffer_size())
        draw(self.pen)
        self.pen.flush()
        self.flip()

    def play(self, screen: Screen) -> None:
        """Show `screen`, and return once the window has closed."""
        self.push(screen)
        try:
            if not self.closed:
                self.dispatch_events()  # the close button may have been pressed already
            if not self.closed:
                arcade.run()
        finally:
            self.close()
        if self._failure is not None:
            raise self._failure

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.buttons.forget_taps()

    def pop(self) -> None:
        """Leave the top screen. With none left, the window closes before its next picture."""
        self.screens.pop().leave()
        self.buttons.forget_taps()

    def replace(self, screen: Screen) -> None:
        self.pop()
        self.push(screen)

    def toggle_fullscreen(self) -> None:
        self.set_fullscreen(not self.fullscreen)
        self.buttons.release_all()  # the window may be a new one, which gets no releases

    def interrupt(self) -> None:
        """Tell the top screen that the keyboard or the gamepad is gone."""
        self._blurred = False
        self._tell(lambda screen: screen.blur())

    def leave_screens(self) -> None:
        super().leave_screens()
        while self.screens:
            self.pop()

    def close(self) -> None:
        if not self.has_exit:  # pyglet's gamepads must hear of it, at once
            pyglet.event.EventDispatcher.dispatch_event(self, "on_close")
        self.leave_screens()

    def dispatch_events(self) -> None:
        self._polling = True
        try:
            super().dispatch_events()
        finally:
            self._polling = False
        if self.has_exit:
            self.on_close()

    def on_close(self) -> None:
        self.has_exit = True
        if self._polling:  # pyglet would go on to poll a window that is gone
            return
        try:
            self.leave_screens()
        finally:
            pyglet.clock.unschedule(self._dispatch_frame)
            if not self.closed:
                super().close()

    def dispatch_event(self, name: str, *args: Any) -> None:
        """Windows and macOS send events from C, which would swallow an error: `play` raises it."""
        try:
            super().dispatch_event(name, *args)
        except BaseException as error:
            if not pyglet.app.event_loop.is_running:
                raise
            self._failure = self._failure or error
            pyglet.app.exit()

    def on_update(self, delta_time: float) -> None:
        began, paced = time.perf_counter(), self.painter.name == "cpu"
        if paced:  # pictures between steps would only take time from them
            time.sleep(max(self._updated + self.pacer.wait - began, 0))
        if self._blurred:
            self.interrupt()
        before, self._updated = self._updated, time.perf_counter()
        steps = self.pacer.advance(self._updated - before)
        # Wait for the next step in the event loop, where keys are heard, and not in that sleep.
        self.set_update_rate(self._updated - began + self.pacer.wait if paced else FASTEST)
        for _ in range(steps):
            self._tell(lambda screen: screen.tick())
        if not self.screens:
            self.close()
        elif self._unpainted and self._shown:  # one at a time, so that nothing waits for them
            self.atlas.paint(self._unpainted.pop())

    def on_draw(self) -> None:
        self.pen.begin(self.get_framebuffer_size())
        lowest = max((i for i, screen in enumerate(self.screens) if not screen.overlay), default=0)
        for screen in self.screens[lowest:]:
            moving = screen is self.screens[-1] and self.painter.name == "gpu"
            screen.draw(self.pen, self.pacer.fraction if moving else 1.0)
        self.pen.flush()
        self._shown = True

    def on_key_press(self, symbol: int | None, modifiers: int) -> None:
        command = modifiers & keys.MOD_COMMAND
        if symbol == keys.F11 or (command and symbol == keys.F):  # macOS keeps F11 for itself
            self.toggle_fullscreen()
        elif command and symbol == keys.Q:
            self.close()
        elif symbol:  # macOS has none for some keys
            self.buttons.press(symbol)
            self._tell(lambda screen: screen.key_down(symbol, modifiers))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.buttons.release(symbol)

    def on_deactivate(self) -> None:
        super().on_deactivate()
        # X11 may give the focus straight back, so pause only if it is still gone at the next step.
        self.buttons.release_all()
        self.focused, self._blurred = False, True

    def on_activate(self) -> None:
        super().on_activate()
        self.focused, self._blurred = True, False

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._tell(lambda screen: screen.mouse_down(*self._on_page(x, y), button))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self._tell(lambda screen: screen.mouse_drag(*self._on_page(x, y)))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._tell(lambda screen: screen.mouse_up(*self._on_page(x, y), button))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if dx or dy:
            self._tell(lambda screen: screen.hover(*self._on_page(x, y)))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._turned -= scroll_y  # a touchpad sends fractions of a notch
        if rows := int(self._turned):
            self._turned -= rows
            self._tell(lambda screen: screen.wheel(rows))

    def _on_page(self, x: float, y: float) -> tuple[float, float]:
        ratio = self.get_framebuffer_size()[0] / self.width
        return self.pen.on_page(x * ratio, y * ratio)

    def _tell(self, call: Callable[[Screen], None]) -> None:
        if self.screens and not self.kernels.busy and self._failure is None:
            call(self.screens[-1])


def _comfortable_size() -> tuple[int, int]:
    monitor = pyglet.display.get_display().get_default_screen()
    # pyglet multiplies a window's size by the scale. Only macOS measures the monitor that way too.
    scale = 1 if sys.platform == "darwin" or pyglet.options.headless else monitor.get_scale()
    width, height = monitor.width / scale, monitor.height / scale
    room = theme.Box(0, 0, min(width * 0.9, 1920), height * 0.88).fit(PAGE[2:])
    return round(room.width), round(room.height)
