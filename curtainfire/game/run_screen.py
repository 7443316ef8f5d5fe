"""The screen on which a run is played."""

from dataclasses import replace

from arcade import key as keys

from curtainfire.render.art import theme
from curtainfire.render.art.theme import Box, faded
from curtainfire.render.pacing import clock
from curtainfire.render.window.buttons import label
from curtainfire.render.window.hud import draw_panel
from curtainfire.render.window.pen import Pen
from curtainfire.render.words.captions import boss_of
from curtainfire.sim.core.controls import Controls
from curtainfire.sim.world import World

from .app import App
from .dialogs import Choices, Facts, PauseDialog, ResultDialog
from .ending import EndingScreen
from .play_screen import PlayScreen
from .run import Result, Run, RunPlan

FADE_FRAMES, TITLE_FRAMES = 30, 210
FRAMES_AFTER_END = 90
"""A finished stage plays on for so long, so that its last explosion is seen."""


class RunScreen(PlayScreen):
    def __init__(self, app: App, plan: RunPlan) -> None:
        self.app, self.run = app, Run(plan, app)
        self._reviving = False
        super().__init__(app.window, plan.title, self._enter_stage)

    def _enter_stage(self) -> World:
        self.title = self.run.recorder.stage.title
        self.view.scene.calm = self.app.settings.calm
        self._title_ends = TITLE_FRAMES if len(self.run.plan.stages) > 1 else 0
        self._frames_over = 0
        return self.run.world

    def retry(self) -> None:
        self.run.save()
        self.run = Run(self.run.plan, self.app)
        self.restart()

    def next_stage(self) -> None:
        self.run.next_stage()
        self.restart()

    def revive(self) -> None:
        """A continue is one of the next frame's controls, so that the replay has it."""
        self._reviving = True

    def leave(self) -> None:
        self.run.close()

    def shortcuts(self) -> Choices:
        """What every dialog offers."""
        return {"R": ("Retry", self.retry), "Q": ("Quit", self.window.pop)}

    def help(self) -> tuple[tuple[str, str], ...]:
        bound = {action: label(names[0]) for action, names in self.window.buttons.keys.items()}
        moves = " ".join(bound.pop(way) for way in ("up", "left", "down", "right"))
        flying = (moves, "move"), *((name, action) for action, name in bound.items())
        return ((bound["pause"], "pause the autopilot"),) if self.run.pilot else flying

    def tick(self) -> None:
        reviving, self._reviving = self._reviving, False
        if self.run.pilot is not None and not reviving:
            self.step(self.run.pilot(self.world))
        else:
            self.step(replace(self.window.buttons.controls(), revive=reviving))

    def step(self, controls: Controls) -> None:
        self.run.step(controls)
        w, result = self.world, self.run.result
        self.app.speaker.follow(w)
        self.view.observe(w)
        if w.frame < self._title_ends and (boss_of(w) or w.engine.speech.line):  # cut it short
            self._title_ends = min(self._title_ends, w.frame + FADE_FRAMES)
        self._frames_over = self._frames_over + 1 if result else 0
        if result and self._frames_over >= FRAMES_AFTER_END:
            self._show(result)

    def pause(self) -> None:
        self.run.save()
        self.app.speaker.hush()
        self.app.speaker.sound("pause")
        choices = {"": ("Resume", lambda: None), **self.shortcuts()}
        self.window.push(PauseDialog(self.app, self.view.box, "Paused", choices))

    def blur(self) -> None:
        self.pause()

    def key_down(self, key: int, modifiers: int) -> None:
        unbound = "pause" if key == keys.ESCAPE else None
        if self.window.buttons.bindings.get(key, unbound) == "pause":
            self.pause()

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

    def _show(self, result: Result) -> None:
        run, player, choices = self.run, result.player, self.shortcuts()
        facts, remark = _summary(run, result)
        if result.lost:
            if player.continues:
                choices = {"": (f"Continue ({player.continues} left)", self.revive), **choices}
        elif not run.last:
            choices = {"": ("Next stage", self.next_stage), **choices}
            facts, remark = [*result.stage_tally.facts(name_cards=True), facts[-1]], ""
        elif run.plan.ending:
            self.window.replace(EndingScreen(self.app, run.plan.ending, facts, remark))
            return
        heading = _heading(run, result)
        self.window.push(ResultDialog(self.app, self.view.box, heading, choices, facts, remark))


def _draw_stage_title(pen: Pen, field: Box, run: Run, time: float, ends: int) -> None:
    pen.veil(field, 1 - time / FADE_FRAMES)
    stage, alpha = run.recorder.stage, min(time / 20, (ends - time) / FADE_FRAMES)
    x, y = field.center[0], field.bottom + 0.62 * field.height + time / 20
    number = "  ".join("FINAL STAGE" if run.last else f"STAGE {run.number}")
    about = stage.about.removeprefix(f"Stage {run.number}: ")
    for text, up, size, color, font in (
        (number, 62, 16, theme.SKY, "bold"),
        (stage.title, 0, 56, theme.GOLD, "title"),
        (about[:1].upper() + about[1:], -44, 17, theme.TEXT, "body"),
    ):
        pen.text(text, x, y + up, size, faded(color, alpha), "center", font, field.width, True)


def _heading(run: Run, result: Result) -> str:
    if result.lost:
        return "Game over"
    if not run.recorder.stage.is_card:
        return "Stage clear"
    return "Card captured" if any(won for _, won in result.stage_tally.cards) else "Not captured"


def _summary(run: Run, result: Result) -> tuple[Facts, str]:
    """The facts of the whole run, which end with its score, and a remark on that."""
    tally, place = result.run_tally, result.place
    facts = [("Time", clock(tally.frames)), *tally.facts(name_cards=False)]
    if run.continues:
        facts.append(("Continues used", f"{run.continues_used}"))
    remark = "A new high score!" if place == 1 else f"High score no. {place}" if place else ""
    return [*facts, ("Score", f"{result.player.score:,}")], remark
