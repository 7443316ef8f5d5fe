"""`curtainfire record`."""

import importlib.util
import re
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from curtainfire.patterns.loading import load
from curtainfire.render import film
from curtainfire.render.camera import Camera, picture_size
from curtainfire.render.export import FORMATS, Format
from curtainfire.sim.files import replacing

from .common import FRAME_LIMIT, world_options

Span = tuple[int, int | None]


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
        raise ValueError("MP4 needs an extra: pip install 'curtainfire[mp4]'")
    form = FORMATS[ending]
    if fps is not None and fps > form.fastest:
        raise ValueError(f"--fps: a {ending} file holds at most {form.fastest} pictures a second")
    return form._replace(fps=form.fps and (fps or form.fps))


@click.command("record")
@click.argument("spec", metavar="STAGE")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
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
@click.option("--calm", is_flag=True, help="Reduce flashing, and do not shake.")
@world_options
def command(
    spec: str,
    output: Path,
    frames: Span,
    scale: float | None,
    width: int | None,
    fps: int | None,
    hitboxes: bool,
    calm: bool,
    seed: int,
    difficulty: str,
) -> None:
    """Save a picture or a clip. It needs no display.

    The player stands still, invincible.
    """
    if scale is not None and width is not None:
        raise click.UsageError("give --scale or --width, not both")
    form, (after, last) = _format(output, fps), frames
    w = load(spec).world(seed=seed, difficulty=difficulty, invincible=True)
    scale = width / w.width if width else 1 if scale is None else scale
    size, camera = picture_size(w, scale), Camera()
    camera.scene.hitboxes, camera.scene.calm = hitboxes, calm
    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("Recording", total=last)

    def advance() -> bool:
        if w.frame >= last if last is not None else w.done or w.frame >= FRAME_LIMIT:
            return False
        w.step()
        bar.update(task, completed=w.frame)
        return True

    take = w, advance, camera, scale
    with bar, replacing(output) as file:
        pictures = film.clip(*take, after, form.fps) if form.fps else film.still(*take)
        form.write(file, pictures, form.fps)
    what = f"frames {after:,}:{w.frame:,}" if form.fps else f"frame {w.frame:,}"
    why = " (the stage ended)" if w.done else " (the limit)"
    click.echo(
        f"{output}: {what}{why * (last is None)}, {size[0]} x {size[1]}, "
        f"{output.stat().st_size / 1000:,.0f} kB"
    )
