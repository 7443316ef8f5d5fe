"""The pieces that the side panels are made of."""

import textwrap
from collections.abc import Iterable, Iterator

from curtainfire.render.art import theme
from curtainfire.render.art.theme import Box, Color, faded
from curtainfire.render.window.pen import Pen
from curtainfire.render.words import fonts

from ..sources import Fault, Site

PADDING, CODE_SIZE, CODE_STEP, TEXT_SIZE, TEXT_STEP = 16, 13, 18, 14, 19
Keys = Iterable[tuple[str, str]]


def label(pen: Pen, text: str, x: float, y: float, color: Color = theme.MUTED) -> None:
    pen.text(text.upper(), x, y, 11, color, font="bold")


def keys(pen: Pen, box: Box, rows: Keys) -> None:
    """From the foot of `box` upwards."""
    for row, (name, action) in enumerate(reversed(list(rows))):
        y = box.bottom + 6 + 23 * row
        cap = Box(box.left, y - 5, 74, 19)
        pen.box(cap, theme.PANEL, corner=5)
        pen.text(name, cap.center[0], y, 11, theme.TEXT, "center", "bold")
        pen.text(action, cap.right + 9, y, 13, theme.MUTED)


def wrapped(text: str, width: float, size: float = TEXT_SIZE, font: str = "body") -> Iterator[str]:
    return fonts.wrapped(text[:2000], font, width / size)


def paragraph(pen: Pen, lines: list[str], box: Box, color: Color = theme.TEXT) -> Box:
    """Write from the top of `box`, and give what is left of it."""
    for row, line in enumerate(lines, 1):
        pen.text(line, box.left, box.top - TEXT_STEP * row + 5, TEXT_SIZE, color, width=box.width)
    return below(box, TEXT_STEP * len(lines))


def below(box: Box, height: float) -> Box:
    return box._replace(height=box.height - height)


def panel(pen: Pen, room: Box, height: float, heading: str, color: Color, aside: str = "") -> Box:
    """A panel at the top of `room`. Gives the inside, under the heading."""
    box = Box(room.left, room.top - height, room.width, height)
    pen.box(box, theme.PANEL, corner=8)
    pen.box(box, faded(color, 0.55), corner=8, outline=1)
    inside = box.inset(PADDING)
    width = inside.width - pen.measure(aside, 13) - 8
    pen.text(heading, inside.left, inside.top - 13, 17, color, font="bold", width=width)
    pen.text(aside, inside.right, inside.top - 13, 13, theme.MUTED, "right")
    return below(inside, 24)


def panel_height(content: float) -> float:
    return content + 24 + 2 * PADDING


def notice(pen: Pen, room: Box, heading: str, text: str, color: Color = theme.GOLD) -> Box:
    """Gives the room that is left under it."""
    lines = list(wrapped(text, room.width - 2 * PADDING))
    height = panel_height(TEXT_STEP * len(lines))
    paragraph(pen, lines, panel(pen, room, height, heading, color))
    return below(room, height + 10)


def code_rows(site: Site, lines: dict[int, str], width: float) -> list[tuple[int, str]]:
    """The line that matters is wrapped, so that all of it is seen. The others are cut short."""
    letters = max(int((width - 46) / Pen.measure("m", CODE_SIZE, "mono")), 24)
    rows = []
    for number, line in lines.items():
        indent = " " * (min(len(line) - len(line.lstrip()), 12) + 4)
        parts = textwrap.wrap(line[:600], letters, subsequent_indent=indent, max_lines=4)
        rows += [(number, part) for part in (parts if parts and number == site.line else [line])]
    return rows


def code_height(rows: list[tuple[int, str]]) -> float:
    return 32 + CODE_STEP * len(rows)


def code(
    pen: Pen, box: Box, site: Site, rows: list[tuple[int, str]], color: Color, aside: float = 0
) -> Box:
    """A site's name and its `code_rows` from the top of `box`. Gives what is left of it."""
    pen.text(str(site), box.left, box.top - 16, 13, color, font="bold", width=box.width - aside)
    height = code_height(rows)
    pen.box(Box(box.left, box.top - height, box.width, height - 24), theme.BACKGROUND, corner=5)
    for row, (number, line) in enumerate(rows, 1):
        y, chosen = box.top - 23 - CODE_STEP * row, number == site.line
        if chosen:
            pen.box(Box(box.left, y - 5, box.width, CODE_STEP), faded(color, 0.17))
        if row == 1 or rows[row - 2][0] != number:
            shade = color if chosen else faded(theme.MUTED, 0.6)
            pen.text(str(number), box.left + 32, y, 11, shade, "right", "mono")
        shade = theme.TEXT if chosen else theme.MUTED
        pen.text(line[:200], box.left + 42, y, CODE_SIZE, shade, font="mono", width=box.width - 45)
    return below(box, height)


def fault(pen: Pen, room: Box, fault: Fault) -> Box:
    """Gives the room that is left under it."""
    width = room.width - 2 * PADDING
    message = list(wrapped(fault.message, width))[:6]
    callers = [f"called from {site}" for site in list(dict.fromkeys(fault.sites))[1:3]]
    rows = code_rows(fault.sites[0], fault.excerpt, width) if fault.sites else []
    listing = code_height(rows) + 4 if rows else 0
    height = panel_height(TEXT_STEP * (len(message) + len(callers)) + listing)
    when = "while loading" if fault.frame is None else f"in frame {fault.frame:,}"
    box = paragraph(pen, message, panel(pen, room, height, fault.kind, theme.ROSE, when))
    if rows:
        box = below(code(pen, box, fault.sites[0], rows, theme.ROSE), 4)
    paragraph(pen, callers, box, theme.MUTED)
    return below(room, height + 10)
