"""The screen on which a replay is watched."""

from curtainfire import replays
from curtainfire.render.art import theme
from curtainfire.render.art.theme import Box
from curtainfire.render.window.host import Window
from curtainfire.render.window.hud import PANEL_WIDTH, draw_panel
from curtainfire.render.window.pen import Pen
from curtainfire.sim.core.controls import Controls
from curtainfire.sim.replay.file import Replay
from curtainfire.sim.replay.timeline import Timeline

from ..playback import Playback
from ..preview import Preview
from ..watchdog import Watchdog
from . import panels
from .playback_screen import CONTENT, KEYS, PlaybackScreen


class ReplayScreen(PlaybackScreen):
    """`timeline` plays `replay`."""

    def __init__(self, window: Window, replay: Replay, timeline: Timeline) -> None:
        self._replay, self._watchdog = replay, Watchdog()
        super().__init__(window, Playback(Preview(timeline, self._watchdog)))
        room = CONTENT._replace(width=CONTENT.width + 52 - PANEL_WIDTH - 20)
        self.view.box = room.fit(timeline.world.size)
        self.actions["pause"] = self.actions["bomb"] = window.pop

    def draw(self, pen: Pen, fraction: float) -> None:
        super().draw(pen, fraction)
        w, replay, field = self.playback.world, self._replay, self.view.box
        box = self.heading(pen, "Replay", f"{replay.date.astimezone():%d %b %Y}".lstrip("0"))
        facts = [f"at {replay.date.astimezone():%H:%M}", f"Final score {replay.score:,}"]
        panels.paragraph(pen, facts, box, theme.MUTED)
        panels.keys(pen, box, [*KEYS, ("Esc", "leave")])
        panel = Box(field.right, CONTENT.bottom - 26, PANEL_WIDTH, CONTENT.height + 50)
        draw_panel(pen, panel, w, replay.title, self.window.pacer.fps, keys=())
        _controls(pen, panel.left + 32, panel.bottom + 104, w.engine.controls)
        self._draw_problem(pen, field.inset(12))

    def leave(self) -> None:
        super().leave()
        self._watchdog.close()

    def _draw_problem(self, pen: Pen, room: Box) -> None:
        preview, frame = self.playback.preview, self.playback.frame
        if preview.fault and (frame == preview.end or self.playback.seeking):
            panels.fault(pen, room, preview.fault)
        elif preview.mismatch and frame > preview.mismatch.frame:
            text = replays.difference(self._replay, preview.timeline.stage, preview.mismatch)
            panels.notice(pen, room, "This is not what was played", f"{text[0].upper()}{text[1:]}.")


def _controls(pen: Pen, x: float, y: float, held: Controls) -> None:
    """The buttons that the player held in this frame."""
    for name, down, left, up, width in (
        ("Focus", held.focus, 0, 0, 50),
        ("Shot", held.shoot, 54, 0, 50),
        ("Bomb", held.bomb, 108, 0, 50),
        ("◄", held.dx < 0, 170, 0, 26),
        ("▼", held.dy < 0, 200, 0, 26),
        ("▲", held.dy > 0, 200, 30, 26),
        ("►", held.dx > 0, 230, 0, 26),
    ):
        cap = Box(x + left, y + up, width, 26)
        pen.box(cap, theme.GOLD if down else theme.PANEL, corner=6)
        color = theme.BACKGROUND if down else theme.MUTED
        pen.text(name, cap.center[0], cap.bottom + 9, 12, color, "center", "bold")
