"""What all of the game's screens share."""

import gc
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from curtainfire.render.window.buttons import key_code, pad_code
from curtainfire.render.window.host import Window
from curtainfire.render.window.pads import Pads
from curtainfire.render.window.speaker import Speaker
from curtainfire.sim.core.controls import Controls
from curtainfire.sim.replay.file import Replay
from curtainfire.sim.replay.timeline import Timeline
from curtainfire.sim.stage import Stage
from curtainfire.sim.world import World

from .messages import Messages
from .saves.scores import Scores
from .saves.settings import LOUDEST, Settings, SettingsStore

Pilot = Callable[[World], Controls]


@dataclass(frozen=True)
class Library:
    """What the game needs from the rest of the program. Stages go by the names `load` takes."""

    load: Callable[[str], Stage]
    campaign: Mapping[str, Sequence[str]]
    """Each stage, with its cards."""
    gallery: Mapping[str, Sequence[str]]
    """The other stages, under headings."""
    features: Sequence[str]
    """What plays behind the title, in turn."""
    new_pilot: Callable[[], Pilot]
    keep: Callable[[Replay], object]
    kept: Callable[[], Iterable[tuple[Path, Replay]]]
    open_replay: Callable[[Replay], tuple[Timeline, Sequence[str]]]
    """Also gives what has changed since it was recorded."""


class App:
    def __init__(
        self, window: Window, library: Library, settings_store: SettingsStore, messages: list[str]
    ) -> None:
        """Whatever is added to `messages` is shown to the player."""
        self.window, self.library, self.settings_store = window, library, settings_store
        self.scores, self.messages = Scores(), Messages(messages)
        self.speaker, self.pads = Speaker(), Pads(window)
        self._apply()
        for bound, code in ((self.settings.keys, key_code), (self.settings.pad, pad_code)):
            for name in (name for names in bound.values() for name in names if not code(name)):
                self.messages.say(f"{settings_store.file.path} names an unknown button, {name!r}")

    @property
    def settings(self) -> Settings:
        return self.settings_store.now

    def load(self, name: str) -> Stage:
        """The stage afresh, with its kernels ready."""
        gc.collect()  # a world is a cycle, whose size the collector cannot see
        stage = self.library.load(name)
        if stage.prepare is not None:
            self.window.prepare(stage.prepare)
        return stage

    def change(self, **changes: Any) -> None:
        """Change settings, at once and for good."""
        self.settings_store.change(**changes)
        self._apply()

    def _apply(self) -> None:
        settings = self.settings
        self.speaker.set_volumes(settings.music / LOUDEST, settings.effects / LOUDEST)
        self.window.buttons.bind(settings.keys, settings.pad)
