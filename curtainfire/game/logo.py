"""The logo: the name, before a curtain of bullets that is drawn aside and sways."""

import numpy as np

from curtainfire.render.art import theme
from curtainfire.render.art.theme import PAGE, faded
from curtainfire.render.window.host import Window
from curtainfire.render.window.pen import Pen
from curtainfire.render.words.fonts import from_the_left
from curtainfire.sim.core.kernel import Doubles

SIZE, SMALLEST, LEFT, BASELINE, ROOM = 84, 30, 58, 510, 560
STRANDS, BEADS = 30, 26
_FIRE = np.array([(150, 90, 255), theme.ROSE[:3], (255, 150, 70), theme.GOLD[:3], (255, 250, 225)])


def _flame(heat: Doubles) -> Doubles:
    """Rows of red, green and blue: violet at 0, through rose and gold, to white at 1."""
    stops = np.linspace(0, 1, len(_FIRE))
    return np.stack([np.interp(heat, stops, channel) for channel in _FIRE.T], axis=-1)


def greet(window: Window) -> None:
    """Show the window's name where the title page will have it, while the kernels load."""
    window.pen.begin(window.get_framebuffer_size())
    draw_logo(window.pen, window.caption, "", 0)
    window.pen.flush()
    window.flip()


def draw_logo(pen: Pen, name: str, subtitle: str, time: float) -> None:
    _curtain(pen, time)
    size = pen.title_size(name, ROOM, SMALLEST, SIZE)
    for dx, dy in ((-2, 2), (2, 2), (-2, -2), (3, -4)):  # a dark edge, against the curtain
        x, y = LEFT + dx * size / SIZE, BASELINE + dy * size / SIZE
        pen.text(name, x, y, size, theme.BACKGROUND, font="title")
    # The letters cool from left to right, and every six seconds a glint crosses them.
    name = from_the_left(name)
    glint, along = time % 360 / 4 - 8, np.linspace(0, 10, len(name))
    heat = 0.86 - 0.056 * along + 0.25 * np.exp(-((along - glint) ** 2) / 3)
    for place, (red, green, blue) in enumerate(_flame(heat).astype(int).tolist()):
        x = LEFT + pen.measure(name[:place], size, "title")
        pen.text(name[place], x, BASELINE, size, (red, green, blue, 255), font="title")
    rule = theme.Box(LEFT + 8, BASELINE - 26, pen.measure(name, size, "title"), 2)
    pen.fade(rule, theme.GOLD, faded(theme.ROSE, 0))
    words = subtitle.upper()
    spaced = "  ".join(words) if pen.measure("  ".join(words), 13, "bold") < ROOM else words
    pen.text(spaced, rule.left, rule.bottom - 24, 13, theme.MUTED, font="bold", width=ROOM)


def _curtain(pen: Pen, time: float) -> None:
    """Beads slide down strands that hang from the top, and are gathered at the left."""
    across = np.linspace(0, 1, STRANDS)[:, None]
    down = (np.arange(BEADS) + (time / 40 + 5 * across) % 1) / BEADS
    sway = 7 * down * np.sin(time / 50 + 9 * across + 3 * down)
    x = 14 + 500 * across * (1 - 0.97 * down**2.4) + sway
    y = PAGE.top + 6 - down * (190 + 10 * across) - 40 * across * np.sin(np.pi * down)
    fold = 0.65 + 0.35 * np.cos(22 * across + time / 70)
    alpha = 255 * fold * np.minimum(1.8 * (1 - down), 1) * np.minimum(time / 30, 1)
    colors = np.dstack([_flame(0.8 * down + 0.1 * fold), alpha])
    pen.dots(x, y, 1.2 + 2.6 * fold * (1 - 0.6 * down), colors)
