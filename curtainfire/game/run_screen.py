"""The screen on which a run is played, and the dialogs that stop it."""

from collections.abc import Callable
from dataclasses import replace

from arcade import key as keys

from curtainfire.render.art import theme
from curtainfire.render.art.theme import Box, faded
from curtainfire.render.pacing import clock
from curtainfire.render.window.buttons import label, name_of
from curtainfire.render.window.hud import draw_panel
from curtainfire.render.window.pen import Pen
from curtainfire.render.words.captions import boss_of
from curtainfire.sim.core.controls import Controls
from curtainfire.sim.world import World

from .app import App
from .ending import EndingScreen
from .menu import Item
from .menu_screens import Dialog
from .play_screen import PlayScreen
from .run import Result, Run, RunPlan, Tally

FADE_FRAMES, TITLE_FRAMES = 30, 210
INPUT_DELAY = 30
"""A result ignores buttons for this long, since the player is still fighting."""

Shortcuts = dict[str, tuple[str, Callable[[], object]]]
"""What every dialog offers, by its key: a name, and what to call once the dialog has gone."""


class RunScreen(PlayScreen):
    def __init__(self, app: App, plan: RunPlan) -> None:
        self.app, self.run = app, Run(plan, app)
        self._reviving = False
        super().__init__(app.window, plan.title, self._enter_stage)

    def _enter_stage(self) -> World:
        self.title = self.run.recorder.stage.title
        self.view.scene.calm = self.app.settings.calm
        self._title_ends = TITLE_FRAMES if len(self.run.plan.stages) > 1 else 0
        return self.run.world

    def retry(self) -> None:
        self.run.save()
        self.run = Run(self.run.plan, self.app)
        self.restart()

    def next_stage(self) -> None:
        self.run.next_stage()
        self.restart()

    def revive(self) -> None:
        self._reviving = True

    def leave(self) -> None:
        self.run.close()

    def shortcuts(self) -> Shortcuts:
        return {"R": ("Retry", self.retry), "Q": ("Quit", self.window.pop)}

    def help(self) -> tuple[tuple[str, str], ...]:
        bound = {action: label(names[0]) for action, names in self.window.buttons.keys.items()}
        moves = " ".join(bound.pop(way) for way in ("up", "left", "down", "right"))
        flying = (moves, "move"), *((name, action) for action, name in bound.items())
        return ((bound["pause"], "pause the autopilot"),) if self.run.pilot else flying

    def controls(self) -> Controls:
        if self.run.pilot is not None and not self._reviving:
            return self.run.pilot(self.world)
        reviving, self._reviving = self._reviving, False
        return replace(super().controls(), revive=True) if reviving else super().controls()

    def step(self, controls: Controls) -> None:
        self.run.step(controls)
        w = self.world
        self.app.speaker.follow(w)
        if w.frame < self._title_ends and (boss_of(w) or w.engine.speech.line):  # it gives way
            self._title_ends = min(self._title_ends, w.frame + FADE_FRAMES)

    def pause(self) -> None:
        self.run.save()
        self.app.speaker.hush()
        self.app.speaker.sound("pause")
        self.window.push(PauseDialog(self))

    def over(self) -> bool:
        return self.run.result is not None

    def finished(self) -> None:
        run, result = self.run, self.run.result
        assert result is not None
        if run.plan.ending and run.last and not result.lost:
            self.window.replace(EndingScreen(self.app, run.plan.ending, *_summary(run, result)))
        else:
            self.window.push(_result_dialog(self, result))

    def key_down(self, key: int, modifiers: int) -> None:
        if key == keys.ESCAPE and key not in self.window.buttons.bindings:
            self.pause()
        super().key_down(key, modifiers)

    def draw(self, pen: Pen, fraction: float) -> None:
        super().draw(pen, fraction)
        if self.window.screens[-1] is not self:
            return
        if self.world.frame < self._title_ends:
            time = self.world.frame + fraction
            _draw_stage_title(pen, self.view.box, self.run, time, self._title_ends)
        self.app.messages.draw(pen)

    def draw_panel(self, pen: Pen) -> None:
        fps, best = self.window.pacer.fps, None if self.run.pilot else self.run.best
        # The world plays on after its result, but the panel shows what counts.
        player = self.run.result.player if self.run.result else None
        draw_panel(pen, self.panel, self.world, self.title, fps, best, self.help(), player)


def _draw_stage_title(pen: Pen, field: Box, run: Run, time: float, ends: int) -> None:
    if time < FADE_FRAMES:
        pen.box(field, faded(theme.BACKGROUND, 1 - time / FADE_FRAMES))
    stage, alpha = run.recorder.stage, min(time / 20, (ends - time) / FADE_FRAMES)
    x, y = field.center[0], field.bottom + 0.62 * field.height + time / 20
    number = "  ".join("FINAL STAGE" if run.last else f"STAGE {run.number}")
    pen.text(number, x, y + 62, 16, faded(theme.SKY, alpha), "center", "bold")
    pen.text(stage.title, x, y, 56, faded(theme.GOLD, alpha), "center", "title", field.width)
    about = stage.about.removeprefix(f"Stage {run.number}: ")
    about = about[:1].upper() + about[1:]
    pen.text(about, x, y - 44, 17, faded(theme.TEXT, alpha), "center", width=field.width)


class RunDialog(Dialog):
    """Its first item is `onward`, such as Resume, if given. The screen's shortcuts follow."""

    def __init__(
        self,
        screen: RunScreen,
        heading: str,
        onward: tuple[str, Callable[[], object]] | None,
        facts: tuple[tuple[str, str], ...] = (),
        remark: str = "",
    ) -> None:
        window = screen.window

        def item(name: str, then: Callable[[], object], shortcut: str = "") -> Item:
            def choose() -> None:
                window.pop()
                then()

            return Item(name, choose, lambda: shortcut)

        items = [item(*choice, key) for key, choice in screen.shortcuts().items()]
        items[:0] = [item(*onward)] if onward else []
        super().__init__(screen.app, screen.view.box, heading, items, facts, remark)

    def key_down(self, key: int, modifiers: int) -> None:
        shortcuts = [item.value and item.value() for item in self.menu.items]
        # On a French keyboard Q is also Left, which does nothing here.
        idle = self.window.buttons.bindings.get(key) in (None, "left", "right")
        if name_of(key) in shortcuts and idle:
            self.menu.point(shortcuts.index(name_of(key)))
            key = keys.ENTER
        super().key_down(key, modifiers)


class PauseDialog(RunDialog):
    def __init__(self, screen: RunScreen) -> None:
        super().__init__(screen, "Paused", ("Resume", lambda: None))

    def key_down(self, key: int, modifiers: int) -> None:
        pauses = self.window.buttons.bindings.get(key) == "pause" and key != keys.ENTER
        super().key_down(keys.ESCAPE if pauses else key, modifiers)


class ResultDialog(RunDialog):
    def key_down(self, key: int, modifiers: int) -> None:
        if self.age >= INPUT_DELAY:
            super().key_down(key, modifiers)

    def mouse_down(self, x: float, y: float, button: int) -> None:
        if self.age >= INPUT_DELAY:
            super().mouse_down(x, y, button)

    def back(self) -> None:
        self.menu.point(len(self.menu.items) - 1)


def _result_dialog(screen: RunScreen, result: Result) -> ResultDialog:
    run, lost, player = screen.run, result.lost, result.player
    if not lost and not run.last:
        tally = result.stage_tally
        cards = tuple((name, "Captured" if won else "—") for name, won in tally.cards)
        facts = (*cards, *_facts(tally), ("Score", f"{player.score:,}"))
        return ResultDialog(screen, "Stage clear", ("Next stage", screen.next_stage), facts)
    resumable = lost and player.continues > 0
    onward = (f"Continue ({player.continues} left)", screen.revive) if resumable else None
    heading = "Game over" if lost else "Stage clear"
    return ResultDialog(screen, heading, onward, *_summary(run, result))


def _summary(run: Run, result: Result) -> tuple[tuple[tuple[str, str], ...], str]:
    """The facts of a run that is over, and a remark on its score."""
    tally, place = result.run_tally, result.place
    facts = (("Time", clock(tally.frames)), *_facts(tally))
    if tally.cards:
        facts += (
            ("Cards captured", f"{sum(won for _, won in tally.cards)} of {len(tally.cards)}"),
        )
    if run.continues:
        facts += (("Continues used", f"{run.continues_used}"),)
    remark = (
        "" if place is None else "A new high score!" if place == 1 else f"High score no. {place}"
    )
    return (*facts, ("Score", f"{result.player.score:,}")), remark


def _facts(tally: Tally) -> tuple[tuple[str, str], ...]:
    counts = {"Graze": tally.grazes, "Lives lost": tally.misses, "Bombs used": tally.bombs}
    return tuple((name, f"{count:,}") for name, count in counts.items())
