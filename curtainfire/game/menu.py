"""The one menu that every screen uses: a scrolling column of items with a cursor."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from curtainfire.render.art import theme
from curtainfire.render.art.theme import Box, Color, faded
from curtainfire.render.window.pen import Pen


@dataclass(frozen=True)
class Item:
    """With nothing to `choose` or `adjust`, it is a heading, which the cursor skips."""

    label: str
    choose: Callable[[], object] | None = None
    value: Callable[[], str] | None = None
    """What to show at its right."""
    adjust: Callable[[int], object] | None = None
    """Called with -1 for left, and 1 for right."""
    note: str = ""
    stage: str = ""
    """The stage to show while the cursor is on it."""
    color: Color = theme.GOLD
    ship: str | None = None
    """The ship to show there."""

    @property
    def selectable(self) -> bool:
        return bool(self.choose or self.adjust)


class Menu:
    def __init__(self, items: Sequence[Item], box: Box, size: int = 24) -> None:
        self.items, self.box, self._size = items, box, size
        self._row_height, self._value_size = 1.8 * size, min(0.75 * size, 17)
        self._rows = int(box.height // self._row_height)
        self._first = 0
        self.cursor = next(place for place, item in enumerate(items) if item.selectable)
        self._highlight = float(self.cursor)

    @property
    def item(self) -> Item:
        return self.items[self.cursor]

    @property
    def bottom(self) -> float:
        """Where the last row that is shown ends."""
        return self._row(self._shown()[-1]).bottom

    def move(self, step: int) -> None:
        self.point((self.cursor + step) % len(self.items))
        if not self.item.selectable:
            self.move(step)

    def point(self, place: int) -> None:
        """Put the cursor there, and scroll to show its neighbours."""
        self.cursor = place
        first = min(max(self._first, place + 2 - self._rows), place - 1)
        self._first = max(min(first, len(self.items) - self._rows), 0)

    def scroll(self, rows: int) -> None:
        """Move the list by so many rows, or once it can go no further, the cursor."""
        first = max(min(self._first + rows, len(self.items) - self._rows), 0)
        scrolled, self._first = first != self._first, first
        wanted = self.cursor if scrolled else self.cursor + rows
        shown = [place for place in self._shown() if self.items[place].selectable]
        self.cursor = min(shown or [self.cursor], key=lambda p: (abs(p - wanted), -p * rows))

    def way_at(self, x: float) -> int:
        """-1 on the left half of the item's value, 1 on the right half, and 0 on its label."""
        value = f"◄  {self.item.value() if self.item.value else ''}  ►"
        width, right = Pen.measure(value, self._value_size), self.box.right - 10
        return 0 if x < right - width - 12 else -1 if x < right - width / 2 else 1

    def place_at(self, x: float, y: float) -> int | None:
        hit = (p for p in self._shown() if self.items[p].selectable and self._row(p).contains(x, y))
        return next(hit, None)

    def tick(self) -> None:
        shown = self._shown()
        self._highlight = min(max(self._highlight, shown[0]), shown[-1])
        gap = self.cursor - self._highlight
        self._highlight += gap if abs(gap) > 2 else 0.45 * gap

    def draw(self, pen: Pen) -> None:
        bar, color = self._row(self._highlight).inset(2), self.item.color
        pen.fade(bar, faded(color, 0.26), faded(color, 0.02))
        pen.box(bar._replace(width=3), color)
        for place in self._shown():
            self._draw_item(pen, place)
        if len(self.items) > self._rows:
            track = self._row_height * self._rows
            share = track / len(self.items)
            pen.box(Box(self.box.left - 12, self.box.top - track, 2, track), theme.LINE)
            top = self.box.top - share * self._first
            thumb = Box(self.box.left - 13, top - share * self._rows, 4, share * self._rows)
            pen.box(thumb, theme.MUTED, corner=2)

    def _draw_item(self, pen: Pen, place: int) -> None:
        item, row, size = self.items[place], self._row(place), self._size
        y, chosen = row.center[1] - 0.33 * size, place == self.cursor
        if not item.selectable:
            pen.text(item.label.upper(), row.left, y - 3, 13, theme.SKY, font="bold")
            return
        value = item.value() if item.value else ""
        value = f"◄  {value}  ►" if item.adjust and chosen else value
        small = self._value_size
        room = row.width - 36 - pen.measure(value, small)
        x = row.left + 14 + 6 * max(1 - abs(place - self._highlight), 0)
        color = item.color if chosen else faded(theme.TEXT, 0.8)
        size = pen.title_size(item.label, room, size - 3, size)
        pen.text(item.label, x, y, size, color, font="title", width=room)
        pen.text(value, row.right - 10, y, small, theme.TEXT if chosen else theme.MUTED, "right")

    def _shown(self) -> range:
        return range(self._first, min(self._first + self._rows, len(self.items)))

    def _row(self, place: float) -> Box:
        bottom = self.box.top - (place - self._first + 1) * self._row_height
        return Box(self.box.left, bottom, self.box.width, self._row_height)
