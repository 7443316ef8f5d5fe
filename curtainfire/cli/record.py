"""`curtainfire record`."""

import importlib.util
import re
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from curtainfire.render.capture.export import FORMATS, Format
from curtainfire.render.capture.offscreen import Offscreen, picture_size
from curtainfire.render.words import fonts
from curtainfire.sim.core.files import replacing
from curtainfire.sim.core.tracebacks import printable

from .common import (
    FRAME_LIMIT,
    calm_option,
    json_option,
    prints_aside,
    progress,
    report,
    warn_if_nothing_fired,
)
from .outputs import InputGuard, Output
from .subject import Subject, open_subject, subject_options

Span = tuple[int, int | None]


def _steps(subject: Subject) -> Generator[None, None, None]:
    with progress(subject.last) as show:
        while not subject.over:
            subject.step()
            show("Recording", subject.world.frame)
            yield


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
@calm_option
@subject_options
@json_option
def command(
    output: Path,
    frames: Span,
    scale: float | None,
    width: int | None,
    fps: int | None,
    hitboxes: bool,
    captions: bool,
    calm: bool,
    as_json: bool,
    **chosen: Any,
) -> None:
    """Save a picture or a clip. It needs no display.

    Without --bot or a replay, the player stands still, invincible.
    """
    if scale is not None and width is not None:
        raise click.UsageError("give --scale or --width, not both")
    (after, last), form, guard = frames, _format(output, fps), InputGuard(output)
    with prints_aside(as_json):
        subject = open_subject(last, **chosen)
        guard.check(subject.stage)
        w, screen = subject.world, Offscreen(captions)
        scale = width / w.width if width else 1 if scale is None else scale
        width, height = picture_size(w, scale)
        fonts.use(subject.stage.font)
        screen.scene.hitboxes, screen.scene.calm = hitboxes, calm
        with closing(_steps(subject)) as steps, replacing(output) as file:
            form.write(file, screen.film(w, steps, scale, after, form.fps), form.fps)
            guard.check(subject.stage)
    warn_if_nothing_fired(w)
    if as_json:
        facts = {"file": str(output), "frames": w.frame, "width": width, "height": height}
        report(facts | {"stopped_at": subject.stopped_at}, as_json)
        return
    what = f"frames {after}:{w.frame}" if form.fps else f"frame {w.frame:,}"
    why, weight = "" if w.frame == last else f" ({subject.stopped_at})", output.stat().st_size
    click.echo(printable(f"{output}: {what}{why}, {width} x {height}, {weight / 1000:,.0f} kB"))
