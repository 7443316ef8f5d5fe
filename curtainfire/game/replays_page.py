"""The page that lists the player's replays, and the screen that shows one."""

from functools import partial
from itertools import islice

from curtainfire.render.pacing import clock
from curtainfire.sim.replay.file import Replay
from curtainfire.sim.replay.timeline import Timeline

from .. import replays
from ..studio.screens.replay_screen import ReplayScreen
from .app import App
from .menu import Item
from .menu_screens import BACK_BUTTONS, Page
from .showcase import Showcase

NEWEST = 100
"""How many replays are listed."""


class ReplaysPage(Page):
    def __init__(self, app: App, showcase: Showcase) -> None:
        items, heading = [], ""
        for path, replay in islice(replays.kept(app.own_game), NEWEST):
            when = replay.date.astimezone()
            if (day := f"{when:%A} {when.day} {when:%B %Y}") != heading:
                items.append(Item(heading := day))
            facts = replay.ship, replay.difficulty.capitalize(), f"{clock(replay.frames)} long"
            note = f"{', '.join(filter(None, facts))}. {path.name}"
            score = partial(format, replay.score, ",")
            items.append(Item(replay.title, partial(self._watch, replay), score, note=note))
        nothing = [Item("None yet"), Item("Back", app.window.pop, note="Play, and come back.")]
        super().__init__(app, showcase, "Replays", items or nothing, 19)

    def _watch(self, replay: Replay) -> None:
        app = self.app
        trusted = str(app.contents.path) if app.own_game else None  # the user has chosen to run it
        try:
            self.window.push(GameReplayScreen(app, replay, replays.open_replay(replay, trusted)))
        except ValueError as error:
            self.app.messages.say(str(error))


class GameReplayScreen(ReplayScreen):
    """The replay viewer, with the game's sound and settings."""

    def __init__(self, app: App, replay: Replay, timeline: Timeline) -> None:
        super().__init__(app.window, replay, timeline)
        self._speaker, self.view.scene.calm = app.speaker, app.settings.calm

    def mouse_down(self, x: float, y: float, button: int) -> None:
        if button in BACK_BUTTONS:
            self.window.pop()
        else:
            super().mouse_down(x, y, button)

    def advance(self, behind: bool) -> None:
        before = self.playback.frame
        super().advance(behind)
        if not self.playback.playing:
            self._speaker.hush()
        elif self.playback.frame == before + 1:  # a seek or a fast-forward would only be noise
            self._speaker.follow(self.playback.world)
        elif not self.playback.seeking:
            self._speaker.music(self.playback.world.engine.soundtrack.music)
