"""Shapes, as each texel's distance from their edge, which is negative inside."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.floating[Any]]
"""One number for each texel."""


def ramp(value: Field, start: float, end: float) -> Field:
    """0 where `value` is at `start`, rising to 1 where it is at `end`."""
    return np.clip((value - start) * (1 / (end - start)), 0, 1)


def stroke(shape: Field, width: float) -> Field:
    return np.abs(shape) - width / 2


def union(*shapes: Field) -> Field:
    joined: Field = np.minimum.reduce(shapes)
    return joined


def within(shape: Field, bounds: Field) -> Field:
    return np.maximum(shape, bounds)


@dataclass(frozen=True)
class Plane:
    """Coordinates for each texel. Shapes are made at the origin, so move the plane first."""

    x: Field
    y: Field

    def at(self, x: float, y: float, angle: float = 0) -> "Plane":
        """The plane with its origin at (x, y), and its x axis along `angle`."""
        dx, dy = self.x - x, self.y - y
        if not angle:
            return Plane(dx, dy)
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        return Plane(dx * cos + dy * sin, dy * cos - dx * sin)

    def mirrored(self) -> "Plane":
        """What is drawn on the right is also drawn on the left."""
        return Plane(np.abs(self.x), self.y)

    def repeated(self, count: int, angle: float = 0) -> "Plane":
        """What is drawn along +x is drawn `count` times around the origin, first at `angle`."""
        wedge = 2 * math.pi / count
        turn = np.arctan2(self.y, self.x) - math.radians(angle)
        turn -= np.rint(turn / wedge) * wedge
        radius = self.circle(0)
        return Plane(radius * np.cos(turn), radius * np.sin(turn))

    def bent(self, curve: float) -> "Plane":
        return Plane(self.x, self.y - curve * self.x * self.x)

    def waved(self, height: float, length: float) -> "Plane":
        return Plane(self.x, self.y - height * np.sin(self.x * (2 * math.pi / length)))

    def circle(self, radius: float) -> Field:
        return np.sqrt(self.x * self.x + self.y * self.y) - radius

    def ellipse(self, a: float, b: float) -> Field:
        level = Plane(self.x / a, self.y / b).circle(0)
        slope = Plane(self.x / a**2, self.y / b**2).circle(-1e-9)
        return level * (level - 1) / slope

    def box(self, a: float, b: float, corner: float = 0) -> Field:
        x, y = np.abs(self.x) - (a - corner), np.abs(self.y) - (b - corner)
        outside = Plane(np.maximum(x, 0), np.maximum(y, 0)).circle(corner)
        return outside + np.minimum(np.maximum(x, y), 0)

    def lens(self, a: float, b: float) -> Field:
        """A leaf, pointed at x = -a and x = a."""
        radius = (a * a + b * b) / (2 * b)
        return Plane(self.x, np.abs(self.y) + (radius - b)).circle(radius)

    def limb(self, length: float, start: float, end: float) -> Field:
        """A round-ended line along +x whose radius goes from `start` to `end`."""
        along = ramp(self.x + np.abs(self.y) * ((end - start) / length), 0, length)
        return Plane(self.x - along * length, self.y).circle(start) - along * (end - start)

    def polygon(self, *corners: tuple[float, float]) -> Field:
        nearest = np.full_like(self.x, np.inf)
        inside = np.zeros(self.x.shape, bool)
        for (ax, ay), (bx, by) in zip(corners, (*corners[1:], corners[0]), strict=True):
            x, y, ex, ey = self.x - ax, self.y - ay, bx - ax, by - ay
            along = ramp(x * ex + y * ey, 0, ex * ex + ey * ey)
            nearest = np.minimum(nearest, Plane(x - along * ex, y - along * ey).circle(0))
            inside ^= ((y >= 0) != (y >= ey)) & ((x * ey < y * ex) == (ey > 0))
        return np.where(inside, -nearest, nearest)

    def star(self, points: int, outer: float, inner: float, angle: float = 0) -> Field:
        wedge = self.repeated(points, angle)
        x, y = inner * math.cos(math.pi / points), inner * math.sin(math.pi / points)
        return ((wedge.x - outer) * y + np.abs(wedge.y) * (outer - x)) / math.hypot(outer - x, y)

    def gear(self, teeth: int, radius: float, tooth: float) -> Field:
        cogs = self.repeated(teeth).at(radius, 0).box(tooth, 1.5 * radius / teeth, tooth / 3)
        return union(self.circle(radius), cogs)
