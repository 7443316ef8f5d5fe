"""What captions and speech are drawn with: the window's pen, or a clip's."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Literal

from PIL import Image

from ..art.theme import BACKGROUND, SHADE, TEXT, Box, Color, faded
from . import fonts

Align = Literal["left", "center", "right"]
LEADING = 1.4
"""From one line of a paragraph to the next, for a size of 1."""
_SHIFT = {"left": 0.0, "center": 0.5, "right": 1.0}


class Writer(ABC):
    """All places and sizes are in the page's units."""

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 18,
        color: Color = TEXT,
        align: Align = "left",
        font: str = "body",
        width: float = math.inf,
        outlined: bool = False,
    ) -> None:
        """One line, with its baseline at `y`, cut short to `width`. Fonts are in the theme."""
        if width < math.inf:
            text = fonts.shortened(text, font, width / size)
        x -= _SHIFT[align] * self.measure(text, size, font)
        if outlined:
            self._write(text, x, y, size, font, (*SHADE[:3], color[3]), spread=1.7)
        self._write(text, x, y, size, font, color, spread=0)

    def paragraph(
        self, text: str, box: Box, size: float, color: Color = TEXT, font: str = "body"
    ) -> None:
        """Wrap a text, and write as many of its lines as the box holds, from the top."""
        lines, step = fonts.wrapped(text, font, box.width / size), LEADING * size
        for row, line in zip(range(round(box.height / step)), lines, strict=False):
            self.text(line, box.left, box.top - size - step * row, size, color, font=font)

    def veil(self, box: Box, alpha: float) -> None:
        """Cover a box with the page's own colour, so that what is in it fades."""
        if alpha > 0:
            self.box(box, faded(BACKGROUND, alpha))

    @staticmethod
    def title_size(text: str, width: float, smallest: int, largest: int) -> int:
        """The size, within those limits, at which a text in the title font fills `width`."""
        return min(max(int(width / max(fonts.measure(text, "title"), 0.01)), smallest), largest)

    @staticmethod
    def measure(text: str, size: float = 18, font: str = "body") -> float:
        return size * fonts.measure(text, font)

    @staticmethod
    def extent(
        text: str, x: float, y: float, size: float, align: Align, font: str, width: float
    ) -> Box:
        """The box that `text` would write in."""
        width = min(Writer.measure(text, size, font), width)
        return Box(x - _SHIFT[align] * width, y - 0.25 * size, width, 1.15 * size)

    @abstractmethod
    def picture(self, image: Image.Image, box: Box, alpha: float = 1) -> None: ...

    @abstractmethod
    def box(self, box: Box, color: Color, corner: float = 0, outline: float = 0) -> None: ...

    @abstractmethod
    def circle(
        self, x: float, y: float, radius: float, color: Color, outline: float = 0
    ) -> None: ...

    @abstractmethod
    def fade(self, box: Box, left: Color, right: Color) -> None: ...

    @abstractmethod
    def line(self, points: Iterable[Iterable[float]], color: Color, width: float = 1) -> None: ...

    @abstractmethod
    def _write(
        self, text: str, x: float, y: float, size: float, font: str, color: Color, spread: float
    ) -> None:
        """Write from the left end of the baseline, with letters thickened by `spread` all round."""
