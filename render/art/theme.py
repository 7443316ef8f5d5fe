"""The look that all screens share. Screens are laid out on a page of 1280 x 720 units, y up."""

from typing import NamedTuple

Color = tuple[int, int, int, int]


class Box(NamedTuple):
    left: float
    bottom: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def top(self) -> float:
        return self.bottom + self.height

    @property
    def center(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.bottom + self.height / 2

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.bottom <= y < self.top

    def gap(self, other: "Box") -> float:
        """How far apart two boxes are, or 0 if they touch."""
        across = max(other.left - self.right, self.left - other.right)
        return max(across, other.bottom - self.top, self.bottom - other.top, 0)

    def inset(self, margin: float) -> "Box":
        left, bottom, width, height = self
        return Box(left + margin, bottom + margin, width - 2 * margin, height - 2 * margin)

    def fit(self, size: tuple[float, float]) -> "Box":
        """The largest box of that shape, centred in this one."""
        scale = min(self.width / size[0], self.height / size[1])
        (x, y), width, height = self.center, size[0] * scale, size[1] * scale
        return Box(x - width / 2, y - height / 2, width, height)


PAGE = Box(0, 0, 1280, 720)

BACKGROUND: Color = (17, 14, 30, 255)
PANEL: Color = (28, 24, 48, 255)
LINE: Color = (60, 52, 92, 255)
SHADE: Color = (6, 5, 14, 200)
TEXT: Color = (240, 236, 250, 255)
MUTED: Color = (150, 142, 182, 255)
GOLD: Color = (255, 208, 122, 255)
ROSE: Color = (255, 104, 142, 255)
MINT: Color = (104, 232, 180, 255)
SKY: Color = (112, 196, 255, 255)

FONTS = {
    "body": "Sans_Regular",
    "bold": "Sans_Bold",
    "title": "Serif_BoldItalic",
    "mono": "Mono_Regular",
}
"""Faces of Liberation, which comes with arcade."""


def faded(color: Color, alpha: float) -> Color:
    return (*color[:3], round(color[3] * min(max(alpha, 0), 1)))
