"""`curtainfire record`."""

import importlib.util
import re
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from curtainfire.render.capture import film
from curtainfire.render.capture.export import FORMATS, Format
from curtainfire.render.capture.offscreen import Camera, picture_size
from curtainfire.render.words import fonts
from curtainfire.sim.core.files import replacing
from curtainfire.sim.core.tracebacks import printable

from .common import (
    FRAME_LIMIT,
    bot_option,
    json_option,
    prints_aside,
    report,
    ship_option,
    stopped_at,
    warn_if_nothing_fired,
    world_options,
)
from .outputs import InputGuard, Output
from .subject import Subject, open_subject, stage_option

Span = tuple[int, int | None]


def _advance(subject: Subject, last: int | None, bar: Progress) -> film.Advance:
    w, task = subject.world, bar.add_task("Recording", total=subject.limit(last))

    def advance() -> bool:
        if subject.over(last):
            return False
        subject.step()
        bar.update(task, completed=w.frame)
        return True

    return advance


def _summary(subject: Subject, frames: Span, still: bool) -> str:
    (after, last), w = frames, subject.world
    what = f"frame {w.frame:,}" if still else f"frames {after}:{w.frame}"
    if w.frame == last:
        return what
    return f"{what} ({_stopped_at(subject, last)})"


def _stopped_at(subject: Subject, last: int | None) -> str:
    if subject.length is not None and subject.world.frame != last:
        return "the replay ended"
    return stopped_at(last, subject.world.done)


def _span(ctx: click.Context, param: click.Parameter, text: str) -> Span:
    match = re.fullmatch(r"(?:(\d{0,9}):)?(\d{0,9})", text)
    if match is None:
        raise click.BadParameter(f"write it like 120:600, 120: or 600, not {text!r}")
    after, last = int(match[1] or 0), int(match[2]) if match[2] else None
    if last is not None and last < after:
        raise click.BadParameter(f"{text} ends before it starts")
    return after, last


def _format(output: Path, fps: int | None) -> Format:
    ending = output.suffix.lower()
    if ending not in FORMATS:
        raise ValueError(f"{output.name}: the name must end in one of {', '.join(FORMATS)}")
    if ending == ".mp4" and importlib.util.find_spec("av") is None:
        raise ValueError("MP4 needs PyAV: pip install av")
    form = FORMATS[ending]
    if fps is not None and fps > form.fastest:
        raise ValueError(f"--fps: a {ending} file holds at most {form.fastest} pictures a second")
    return form._replace(fps=form.fps and (fps or form.fps))


@click.command("record")
@click.argument("spec", metavar="STAGE-or-REPLAY")
@click.option(
    "-o",
    "--output",
    required=True,
    type=Output(),
    help="A .png (the last frame), .gif, .webp or .mp4 file.",
)
@click.option(
    "--frames",
    default=":",
    callback=_span,
    metavar="A:B",
    help=f"Skip A frames, and stop at frame B.  [default: to the end, or {FRAME_LIMIT:,}]",
)
@click.option("--scale", type=float, help="Pixels for each of the field's.  [default: 1]")
@click.option("--width", type=click.IntRange(16, 8192), help="The width, in place of --scale.")
@click.option(
    "--fps", type=click.IntRange(1, 60), help="Pictures a second.  [GIF: 25, WebP: 30, MP4: 60]"
)
@click.option("--hitboxes", is_flag=True, help="Show hitboxes.")
@click.option(
    "--captions/--no-captions",
    default=True,
    help="Whether to show speech, and a boss's name, health and card.  [default: yes]",
)
@click.option("--calm", is_flag=True, help="Reduce flashing, and do not shake.")
@stage_option
@bot_option
@ship_option
@world_options
@json_option
def command(
    spec: str,
    output: Path,
    frames: Span,
    scale: float | None,
    width: int | None,
    fps: int | None,
    hitboxes: bool,
    captions: bool,
    calm: bool,
    stage: str | None,
    bot: bool,
    ship: str | None,
    seed: int,
    difficulty: str,
    as_json: bool,
) -> None:
    """Save a picture or a clip. It needs no display.

    Without --bot or a replay, the player stands still, invincible.
    """
    if scale is not None and width is not None:
        raise click.UsageError("give --scale or --width, not both")
    form, guard = _format(output, fps), InputGuard(output)
    with prints_aside(as_json):
        subject = open_subject(spec, stage, bot, ship, seed=seed, difficulty=difficulty)
        guard.check(subject.stage)
        scale = width / subject.world.width if width else 1 if scale is None else scale
        size, camera = picture_size(subject.world, scale), Camera(captions)
        fonts.use(subject.stage.font)
        camera.scene.hitboxes, camera.scene.calm = hitboxes, calm
        console = Console(stderr=True)
        bar = Progress(console=console, transient=True, disable=not console.is_terminal)
        shot = subject.world, _advance(subject, frames[1], bar), camera, scale
        with bar, replacing(output) as file:
            pictures = film.clip(*shot, frames[0], form.fps) if form.fps else film.still(*shot)
            form.write(file, pictures, form.fps)
            guard.check(subject.stage)
    warn_if_nothing_fired(subject.world)
    if as_json:
        facts = {
            "file": str(output),
            "frames": subject.world.frame,
            "width": size[0],
            "height": size[1],
        }
        report(facts | {"stopped_at": _stopped_at(subject, frames[1])}, as_json)
        return
    what, weight = _summary(subject, frames, not form.fps), output.stat().st_size / 1000
    click.echo(printable(f"{output}: {what}, {size[0]} x {size[1]}, {weight:,.0f} kB"))
