"""The options page, and the pages that rebind keys and pad buttons."""

import sys
from functools import partial

from arcade import key as keys

from curtainfire.render.bindings import KEYS, PAD, Bindings
from curtainfire.render.window.buttons import WAYS, label, name_of

from .app import App
from .menu import Item
from .menu_screens import BACK_BUTTONS, Page
from .saves.settings import LOUDEST, PAINTERS, rebound
from .showcase import Showcase

WAIT_FRAMES = 300
"""How long a page waits for a new button, since someone with only a pad cannot press Esc."""


def settings_page(app: App, showcase: Showcase) -> Page:
    window = app.window

    def set_calm(_: int) -> None:
        app.change(calm=not app.settings.calm)

    def set_fullscreen(_: int) -> None:
        window.toggle_fullscreen()
        app.change(fullscreen=window.fullscreen)

    def set_painter(step: int) -> None:
        name = PAINTERS[(PAINTERS.index(app.settings.painter) + step) % len(PAINTERS)]
        window.use_painter(name)
        app.change(painter=name)

    def painter() -> str:
        used = window.painter.name.upper()
        return f"Auto ({used})" if app.settings.painter == "auto" else used

    calm_note = "No shaking and gentler flashes. The game plays the same."
    fill_note = "Or press Cmd-F." if sys.platform == "darwin" else "Or press F11."
    painter_note = "What draws the field. Auto takes the GPU if there is one."
    items = [
        Item("Sound"),
        _volume(app, "music"),
        _volume(app, "effects"),
        Item("Picture"),
        Item("Reduce flashing", None, lambda: _on(app.settings.calm), set_calm, calm_note),
        Item("Fullscreen", None, lambda: _on(window.fullscreen), set_fullscreen, fill_note),
        Item("Painter", None, painter, set_painter, painter_note),
        Item("Controls"),
        Item("Keyboard", lambda: window.push(BindingsPage(app, showcase, "keys"))),
        Item("Gamepad", lambda: window.push(BindingsPage(app, showcase, "pad"))),
    ]
    return Page(app, showcase, "Options", items)


def _on(flag: bool) -> str:
    return "On" if flag else "Off"


def _volume(app: App, name: str) -> Item:
    def level() -> int:
        return int(getattr(app.settings, name))

    def adjust(step: int) -> None:
        app.change(**{name: min(max(level() + step, 0), LOUDEST)})

    return Item(name.capitalize(), None, lambda: "●" * level() + "○" * (LOUDEST - level()), adjust)


class BindingsPage(Page):
    """`setting` is "keys" or "pad"."""

    def __init__(self, app: App, showcase: Showcase, setting: str) -> None:
        self._setting, self._for_pad = setting, setting == "pad"
        self._waiting_until = 0
        usual = PAD if self._for_pad else KEYS
        note = (
            "The left stick and the d-pad move. Plug a pad in at any time."
            if self._for_pad
            else "The arrows, Enter and Esc always work in menus."
        )
        items = [
            Item(action.capitalize(), self._wait, partial(self._buttons, action), note=note)
            for action in usual
        ]
        items.append(Item("Reset all", lambda: app.change(**{setting: usual})))
        super().__init__(app, showcase, "Gamepad" if self._for_pad else "Keyboard", items)

    @property
    def _bound(self) -> Bindings:
        return self.app.settings.pad if self._for_pad else self.window.buttons.keys

    @property
    def _rebinding(self) -> str | None:
        return self.menu.item.label.lower() if self.age < self._waiting_until else None

    def key_down(self, key: int, modifiers: int) -> None:
        if (action := self._rebinding) is None:
            super().key_down(key, modifiers)
        elif key == keys.ESCAPE and (self._for_pad or action != "pause"):
            self._waiting_until = 0
        elif (key < 0) == self._for_pad and name_of(key) not in WAYS:
            self._waiting_until = 0
            bound = rebound(self._bound, action, name_of(key))
            if bound == KEYS and self.window.buttons.layout.get(key, key) != key:
                # The default names mean places on the keyboard, and this must mean the letter.
                bound = {**bound, action: [name_of(key).lower()]}
            self.app.change(**{self._setting: bound})
            self.app.speaker.sound("choose")

    def mouse_down(self, x: float, y: float, button: int) -> None:
        cancels = self._rebinding and button in BACK_BUTTONS
        self._waiting_until = 0
        if not cancels:
            super().mouse_down(x, y, button)

    def hover(self, x: float, y: float) -> None:
        if self._rebinding is None:
            super().hover(x, y)

    def wheel(self, rows: int) -> None:
        if self._rebinding is None:
            super().wheel(rows)

    def _wait(self) -> None:
        self._waiting_until = self.age + WAIT_FRAMES

    def _buttons(self, action: str) -> str:
        if action == self._rebinding:
            return "Press a button…" if self._for_pad else "Press a key…"
        return ",  ".join(map(label, self._bound[action]))
