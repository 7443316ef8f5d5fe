"""App: the window, the sound, the settings and the scores that all of the game's screens share."""

import gc
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from curtainfire.patterns.contents import Contents
from curtainfire.patterns.loading import GAME, TODAY, bundled_game, load
from curtainfire.render.window.buttons import key_code, pad_code
from curtainfire.render.window.host import Window
from curtainfire.render.window.pads import Pads
from curtainfire.render.window.speaker import Speaker
from curtainfire.sim.core.controls import Controls
from curtainfire.sim.stage import Stage
from curtainfire.sim.world import World

from .messages import Messages
from .saves.background import BackgroundWriter
from .saves.scores import Scores
from .saves.settings import LOUDEST, Settings, SettingsStore

_T = TypeVar("_T")


class App:
    def __init__(
        self,
        window: Window,
        settings_store: SettingsStore,
        messages: Messages,
        contents: Contents | None = None,
    ) -> None:
        self._contents = contents
        is_own = contents is not None and contents.path != TODAY / GAME
        self.own_game = contents.game.title if contents and is_own else ""
        """The title of the user's game that is open, which keeps its own scores and replays."""
        self.window, self.settings_store, self.messages = window, settings_store, messages
        self.scores, self.speaker, self.pads = Scores(self.own_game), Speaker(), Pads(window)
        self.writer = BackgroundWriter()
        self.ship: str | None = None
        """The name of the ship that was last chosen."""
        window.pen.use_font(contents.game.font if contents else None)
        self._apply()
        for bound, code in ((self.settings.keys, key_code), (self.settings.pad, pad_code)):
            for name in (name for names in bound.values() for name in names if not code(name)):
                self.messages.say(f"{settings_store.file.path} names an unknown button, {name!r}")

    @property
    def settings(self) -> Settings:
        return self.settings_store.now

    @cached_property
    def contents(self) -> Contents:
        """Of the game whose menus these are."""
        return self._contents or bundled_game()

    def load(self, name: str) -> Stage:
        """The stage afresh."""
        gc.collect()  # the last world holds large arrays, and only the collector can free it
        return load(name)

    def prepared(self, make: Callable[[], _T]) -> _T:
        """Make a world, with a notice on screen if its kernels have to be compiled."""
        made: list[_T] = []
        self.window.kernels.prepare(lambda: made.append(make()))
        return made[0]

    def autopilot(self) -> Callable[[World], Controls]:
        from curtainfire.sim.pilot.bot import Bot, warm_up  # playing one stage does not need it

        self.window.kernels.prepare(warm_up)
        return Bot().controls

    def change(self, **changes: Any) -> None:
        """Change settings at once, and save them."""
        self.settings_store.change(**changes)
        self._apply()

    def _apply(self) -> None:
        settings = self.settings
        self.speaker.set_volumes(settings.music / LOUDEST, settings.effects / LOUDEST)
        self.window.buttons.bind(settings.keys, settings.pad)


@contextmanager
def open_app(window: Window, contents: Contents | None = None, **overrides: Any) -> Iterator[App]:
    """While it is open, warnings show in the window too. `overrides` are settings not to save."""
    messages = Messages()
    with warnings.catch_warnings():
        show = warnings.showwarning

        def show_twice(message: Warning | str, *details: Any, **more: Any) -> None:
            messages.say(str(message))
            show(message, *details, **more)

        warnings.showwarning = show_twice
        store = SettingsStore()
        store.now = replace(store.now, **overrides)
        if store.now.painter not in ("auto", window.painter.name):
            window.use_painter(store.now.painter)
        if store.now.fullscreen:
            window.set_fullscreen(True)
        app = App(window, store, messages, contents)
        with closing(app.speaker):
            yield app
