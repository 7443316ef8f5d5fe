"""A hazard's values and the line that fired it, its mark on the field, and the time per phase."""

import math
from collections.abc import Mapping

import numpy as np

from curtainfire.render.art import theme
from curtainfire.render.art.theme import Box, Color
from curtainfire.render.window.pen import Pen
from curtainfire.render.window.world_view import WorldView
from curtainfire.sim.bullets import columns as c
from curtainfire.sim.world import World

from ..probe import Sample
from ..sources import Sources
from ..values import Values, laser_nodes
from . import panels

VALUE_WIDTH, VALUE_STEP, PHASE_STEP = 150, 20, 17
MOST_CONTEXT = 4
"""Lines on either side of the one that fired."""


def draw_sample(
    pen: Pen, room: Box, most: float, sample: Sample, sources: Sources, hit: bool
) -> Box:
    """Gives the room that is left under it. It drops lines of code to fit the height `most`."""
    kind, origin, width = sample.hazard[0], sample.origin, room.width - 2 * panels.PADDING
    color, site = theme.ROSE if hit else theme.SKY, origin.site if origin else None
    columns, values = max(int(width // VALUE_WIDTH), 1), sample.values
    table = VALUE_STEP * math.ceil(len(values) / columns) + 6
    for context in range(MOST_CONTEXT, -1, -1):
        rows = panels.code_rows(site, sources.around(site, context, context), width) if site else []
        height = panels.panel_height(table + (panels.code_height(rows) if rows else 0))
        if height <= most:
            break
    if height > room.height:
        return room
    heading = f"Hit by {'an' if kind == 'enemy' else 'a'} {kind}" if hit else kind.capitalize()
    aside = f"in frame {sample.frame:,}" if hit else ""
    if origin and not hit:
        aside = f"index {origin.place:,} of {origin.number:,}"
    box = panels.panel(pen, room, height, heading, color, aside)
    _table(pen, box, values, columns)
    box = panels.below(box, table)
    if origin and site and rows:
        fired = f"fired in frame {origin.frame:,}"
        pen.text(fired, box.right, box.top - 16, 13, theme.MUTED, "right")
        panels.code(pen, box, site, rows, theme.GOLD, pen.measure(fired, 13) + 8)
    return panels.below(room, height + 10)


def _table(pen: Pen, box: Box, values: Values, columns: int) -> None:
    """Neighbours such as x and y stay together, one above the other."""
    rows, width = math.ceil(len(values) / columns), (box.width + 24) / columns
    for k, (name, value) in enumerate(values.items()):
        x, y = box.left + width * (k // rows), box.top - VALUE_STEP * (k % rows + 1) + 3
        pen.text(name, x, y, 13, theme.MUTED)
        pen.text(value, x + width - 24, y, 13, align="right", font="mono", width=width - 76)


def mark(pen: Pen, view: WorldView, w: World, sample: Sample, lag: float, color: Color) -> None:
    """Ring a bullet or trace a laser, where it was `lag` of a frame ago."""
    field = view.field(w)
    scale = field.width / w.width * max(map(abs, view.scene.camera[:2]))
    if sample.snapshot is None:
        return
    cells = sample.snapshot.cells[:, 0]
    if sample.hazard[0] == "laser":
        nodes = np.array([view.to_page(w, *node) for node in laser_nodes(cells)]).reshape(-1, 2)
        if len(nodes) == 2:
            nodes = np.linspace(nodes[0], nodes[1], 400)
        inside = nodes[((nodes >= field[:2]) & (nodes <= (field.right, field.top))).all(axis=1)]
        pen.line(inside, theme.BACKGROUND, 4)
        pen.line(inside, color, 2)
        return
    ints = cells.view(np.int32)
    back = lag * cells[c.SPEED] * (ints[c.WAKES] < w.frame)
    x, y = view.to_page(w, cells[c.X] - back * cells[c.DX], cells[c.Y] - back * cells[c.DY])
    if field.contains(x, y):
        width = w.engine.arena.looks[ints[c.LOOK]].width * (1 + cells[c.SWELL])
        radius = min(width / 2 * scale + 5, 60)
        heading = np.array([cells[c.DX], cells[c.DY]]) * (-1 if cells[c.SPEED] < 0 else 1)
        heading *= np.sign(view.scene.camera[:2])
        pen.circle(x, y, radius + 1.5, theme.SHADE, outline=5)
        pen.circle(x, y, radius, color, outline=2)
        pen.line(np.outer((radius, radius + 12), heading) + np.array([x, y]), color, 2)


def draw_timings(pen: Pen, room: Box, seconds: Mapping[str, float], drawing: float) -> Box:
    """At the foot of `room`. Gives what is left above it."""
    height, step = panels.panel_height(PHASE_STEP * len(seconds)), sum(seconds.values())
    totals = f"step {step * 1e3:.2f} ms, drawing {drawing * 1e3:.1f} ms"
    foot = room._replace(height=height)
    box = panels.panel(pen, foot, height, "Time per phase", theme.MINT, totals)
    for row, (name, spent) in enumerate(seconds.items(), 1):
        y = box.top - PHASE_STEP * row + 2
        bar = Box(box.left + 116, y + 1, box.width - 206, 6)
        pen.text(name, box.left, y, 13, theme.MUTED)
        pen.box(bar, theme.BACKGROUND, corner=3)
        pen.box(bar._replace(width=bar.width * spent / (step or 1)), theme.MINT, corner=3)
        pen.text(f"{spent * 1e6:,.1f} µs", box.right, y, 13, align="right", font="mono")
    return room._replace(bottom=room.bottom + height + 10, height=room.height - height - 10)
