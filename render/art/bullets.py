"""Bullets: a bright core, a coloured rim and a dark outline. Units are pixels; they face +x."""

from .canvas import DARK, DEEP, PALE, TINT, WHITE, Canvas
from .shapes import Field, Plane, ramp, stroke, union, within

OUTLINE = 0.9


def _bullet(c: Canvas, shape: Field, core: Field, soft: float = 1.2) -> None:
    c.fill(shape - OUTLINE, DARK, 0.8)
    c.fill(shape, TINT)
    c.fill(core, WHITE, soft=soft)


def ball(c: Canvas, p: Plane) -> None:
    _bullet(c, p.circle(6.5), p.circle(4.1), soft=2)


def dot(c: Canvas, p: Plane) -> None:
    # Dots overlap to draw lines, which a white core would bleach and an outline would darken.
    c.fill(p.circle(2.5), TINT)
    c.fill(p.circle(0.9), WHITE, 0.45, soft=1.6)


def pellet(c: Canvas, p: Plane) -> None:
    _bullet(c, p.circle(3.8), p.circle(2))


def orb(c: Canvas, p: Plane) -> None:
    _bullet(c, p.circle(14), p.circle(8.6), soft=4)
    c.fill(stroke(p.circle(12.4), 0.7), WHITE, 0.55)


def bubble(c: Canvas, p: Plane) -> None:
    c.halo(p.circle(31), TINT, 5, 0.7 * ramp(p.circle(0), 28, 31))
    c.fill(p.circle(31), TINT, 0.22 + 0.78 * ramp(p.circle(0), 8, 27) ** 2)
    c.fill(stroke(p.circle(28), 3), WHITE, soft=2.5)
    c.fill(p.at(-11, 14, 38).bent(-0.025).lens(9, 2), WHITE, 0.8, soft=1)


def ring(c: Canvas, p: Plane) -> None:
    c.fill(p.circle(5), DEEP, 0.5)
    _bullet(c, stroke(p.circle(5), 3.4), stroke(p.circle(4.9), 1.3), soft=0.8)


def rice(c: Canvas, p: Plane) -> None:
    _bullet(c, p.ellipse(6.9, 3.4), p.ellipse(4.7, 1.6))


def shard(c: Canvas, p: Plane) -> None:
    shape = p.polygon((8.8, 0), (1.5, 3.7), (-8.8, 0), (1.5, -3.7))
    _bullet(c, shape, shape + 1.6, soft=0.6)
    c.fill(within(shape, p.y), TINT, 0.35)


def knife(c: Canvas, p: Plane) -> None:
    _bullet(c, p.at(-12.4, 0).limb(8, 1.6, 1.3), p.at(-12.2, 0).circle(0.7), soft=0.5)
    blade = p.polygon((14, 0), (7, 3.2), (-5, 2.6), (-5, -2.6), (7, -3.2))
    _bullet(c, blade, blade + 1.3, soft=0.8)
    _bullet(c, p.at(-5.5, 0).box(1.1, 4.4, 1), p.at(-5.5, 0).circle(0.7), soft=0.5)


def card(c: Canvas, p: Plane) -> None:
    _bullet(c, p.box(7.6, 5.2, 1), p.box(6, 3.6, 0.4), soft=0.4)
    c.fill(stroke(p.polygon((3.8, 0), (0, 2.2), (-3.8, 0), (0, -2.2)), 1.1), TINT)


def arrow(c: Canvas, p: Plane) -> None:
    shape = p.polygon((7.2, 0), (-6, 5.8), (-3.8, 0), (-6, -5.8)) - 0.6
    _bullet(c, shape, shape + 1.9)


def petal(c: Canvas, p: Plane) -> None:
    notch = p.at(-9, 0).lens(4, 1.8)
    shape = within(union(p.at(-0.5, 0).lens(8, 5), p.at(-2.8, 0).circle(4.8)), -notch)
    _bullet(c, shape, p.at(0.8, 0).lens(5.2, 2.6), soft=2)


def star(c: Canvas, p: Plane) -> None:
    _bullet(c, p.star(5, 7.8, 4.3) - 0.4, p.star(5, 5, 2.6))


def butterfly(c: Canvas, p: Plane) -> None:
    side = Plane(p.x, abs(p.y))
    fore, hind = side.at(0.5, 1, 52), side.at(-1, 1, 135)
    wings = union(fore.limb(9.5, 1.4, 3.9), hind.limb(6.5, 1.4, 3.2))
    _bullet(c, wings, union(fore.limb(9.8, 0, 1.7), hind.limb(6.7, 0, 1.2)), soft=1.8)
    c.fill(p.circle(3.5), PALE, soft=3)
    c.fill(p.ellipse(6, 1.5), WHITE)
    c.fill(side.at(5, 0.4, 22).limb(5, 0.35, 0.45), PALE)


def needle(c: Canvas, p: Plane) -> None:
    """The player's shots are dim and translucent, with no outline."""
    fade = ramp(p.x, -18, 10)
    c.fill(p.lens(17.5, 3), TINT, 0.42 * fade, soft=1.5)
    c.fill(p.at(3, 0).lens(13, 1), PALE, 0.55 * fade)


def leaf(c: Canvas, p: Plane) -> None:
    shape = within(p.at(-2, 0).ellipse(12, 8), -p.at(-9, 0).ellipse(12, 8.5))
    c.fill(shape, TINT, 0.4 * ramp(p.x, -10, 4), soft=1.5)
    c.fill(stroke(shape + 0.6, 0.9), PALE, 0.5 * ramp(p.x, 0, 9))
