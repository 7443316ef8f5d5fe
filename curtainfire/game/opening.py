"""Wire the game's screens to the stages, the autopilot and the replays. Needs an open window."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Any

from curtainfire.patterns.game import CAMPAIGN
from curtainfire.patterns.loading import bundled, load
from curtainfire.render.window.host import Window
from curtainfire.sim.replay.file import Replay
from curtainfire.sim.replay.timeline import Timeline

from .. import replays
from .app import App, Library, Pilot
from .saves.settings import SettingsStore

HEADINGS = {"gallery": "Patterns", "demos": "Demos", "barrages": "BulletML"}
FEATURES = ("storm", "jelly-bloom", "paper-lanterns", "zodiac", "moth-to-flame", "sardine-run")


def _library(window: Window) -> Library:
    def new_pilot() -> Pilot:
        from curtainfire.sim.pilot.bot import Bot, warm_up

        window.prepare(warm_up)
        return Bot().controls

    gallery = {
        heading: [name for name, path in bundled().items() if path.parent.name == group]
        for group, heading in HEADINGS.items()
    }
    return Library(
        load,
        CAMPAIGN,
        gallery,
        FEATURES,
        new_pilot,
        replays.keep,
        replays.kept,
        _open_replay,
    )


def _open_replay(replay: Replay) -> tuple[Timeline, list[str]]:
    timeline = replays.open_replay(replay)
    return timeline, replays.changes(replay, timeline.stage)


@contextmanager
def open_game(window: Window, **overrides: Any) -> Iterator[App]:
    """The game in `window`, which shows warnings too. `overrides` are settings for this once."""
    messages: list[str] = []
    with warnings.catch_warnings():
        show = warnings.showwarning

        def show_twice(message: Warning | str, *details: Any, **more: Any) -> None:
            messages.append(str(message))
            show(message, *details, **more)

        warnings.showwarning = show_twice
        settings_store = SettingsStore()
        settings_store.now = replace(settings_store.now, **overrides)
        if settings_store.now.painter not in ("auto", window.painter.name):
            window.use_painter(settings_store.now.painter)
        if settings_store.now.fullscreen:
            window.set_fullscreen(True)
        app = App(window, _library(window), settings_store, messages)
        with closing(app.speaker):
            yield app
