"""The panel beside the field."""

from numbers import Integral, Real

from curtainfire.sim.actors.player import MAX_BOMBS, MAX_LIVES, MAX_POWER, POWER_PER_LEVEL, Player
from curtainfire.sim.world import World

from ..art import theme
from ..art.theme import PAGE, Box, Color
from .pen import Pen

PANEL_WIDTH = 320
PANEL_VALUES = 4
"""How many of a game's own values there is room for."""
HELP = (
    ("Arrows", "move"),
    ("Shift", "focus"),
    ("Z", "shoot"),
    ("X", "bomb"),
    ("Esc", "pause"),
)


def layout(size: tuple[float, float]) -> tuple[Box, Box]:
    """Where a field of that size and its panel go: side by side, in the middle of the page."""
    field = PAGE._replace(width=PAGE.width - PANEL_WIDTH).fit(size)
    field = field._replace(left=(PAGE.width - PANEL_WIDTH - field.width) / 2)
    return field, Box(field.right, 0, PANEL_WIDTH, PAGE.height)


def draw_panel(
    pen: Pen,
    panel: Box,
    w: World,
    title: str,
    fps: float,
    best: int | None = None,
    keys: tuple[tuple[str, str], ...] = HELP,
    player: Player | None = None,
) -> None:
    """Score, stock and counts. `best` is a high score to show, and `keys` is the help."""
    box, player = panel.inset(32), player or w.player
    size = pen.title_size(title, box.width, 18, 32)
    pen.text(title, box.left, box.top - 30, size, theme.GOLD, font="title", width=box.width)
    pen.text(w.difficulty.upper(), box.left, box.top - 54, 13, theme.MUTED, font="bold")
    _rule(pen, box, 72)
    _label(pen, box, 102, "SCORE")
    if best is not None:
        text = f"BEST {max(best, player.score):,}"
        pen.text(text, box.right, box.top - 102, 13, theme.MUTED, "right", "bold")
    pen.text(f"{player.score:,}", box.right, box.top - 142, 36, align="right", font="bold")
    _rule(pen, box, 164)
    _pips(pen, box, 200, "LIVES", "♥", player.lives, MAX_LIVES, theme.ROSE)
    _pips(pen, box, 236, "BOMBS", "♦", player.bombs, MAX_BOMBS, theme.MINT)
    _power(pen, box, 272, player.power)
    _rule(pen, box, 298)
    rows = [("Graze", player.grazes), ("Bullets", w.engine.bullets.live), *w.panel.items()]
    del rows[2 + PANEL_VALUES :]
    for row, (name, value) in enumerate(rows):
        _value(pen, box, 330 + 30 * row, str(name).upper(), value)
    _rule(pen, box, 324 + 30 * len(rows))
    _keys(pen, box, keys)
    pen.text(f"{fps:.0f} fps", box.right, box.bottom, 14, theme.MUTED, "right")


def _rule(pen: Pen, box: Box, down: float) -> None:
    pen.box(Box(box.left, box.top - down, box.width, 1), theme.LINE)


def _label(pen: Pen, box: Box, down: float, name: str) -> None:
    pen.text(name, box.left, box.top - down, 13, theme.MUTED, font="bold")


def _value(pen: Pen, box: Box, down: float, name: str, value: object) -> None:
    if isinstance(value, Real) and not isinstance(value, bool):
        value = f"{value:,}" if isinstance(value, Integral) else f"{float(value):,.2f}"
    pen.text(name, box.left, box.top - down, 13, theme.MUTED, font="bold", width=box.width / 2)
    room = box.width - min(pen.measure(name, 13, "bold"), box.width / 2) - 12
    pen.text(str(value), box.right, box.top - down, 22, align="right", font="bold", width=room)


def _pips(
    pen: Pen, box: Box, down: float, name: str, pip: str, count: int, most: int, color: Color
) -> None:
    _label(pen, box, down, name)
    for k in range(most):
        x = box.right - 22 * (most - k) + 11
        pen.text(pip, x, box.top - down - 3, 30, color if k < count else theme.PANEL, "center")


def _power(pen: Pen, box: Box, down: float, power: int) -> None:
    """One bar for each level, the first always full."""
    _label(pen, box, down, "POWER")
    bars = 1 + MAX_POWER // POWER_PER_LEVEL
    for k in range(bars):
        bar = Box(box.right - 44 * (bars - k) + 4, box.top - down, 40, 9)
        share = min(max(power / POWER_PER_LEVEL + 1 - k, 0), 1)
        pen.box(bar, theme.PANEL, corner=3)
        pen.box(bar._replace(width=bar.width * share), theme.GOLD, corner=3)


def _keys(pen: Pen, box: Box, keys: tuple[tuple[str, str], ...]) -> None:
    for row, (key, action) in enumerate(reversed(keys)):
        y = box.bottom + 27 * row
        cap = Box(box.left, y - 6, max(pen.measure(key, 12, "bold") + 16, 64), 21)
        pen.box(cap, theme.LINE, corner=5, outline=1)
        pen.text(key, cap.center[0], y, 12, theme.MUTED, "center", "bold")
        pen.text(action, cap.right + 12, y, 14, theme.MUTED)
