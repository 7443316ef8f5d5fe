"""Items, lasers, effects and overlays. Each fills a square from -100 to 100."""

from .canvas import DARK, DEEP, PALE, TINT, WHITE, Canvas, ink
from .shapes import Field, Plane, ramp, stroke, union, within

BEAM_SOLID = 0.7
"""The share of a laser picture's width that is solid; the rest is glow."""
HEART_SOLID = 0.44
"""The share of the hitbox marker's width that is the hitbox: its white disc."""


def _item(c: Canvas, p: Plane, color: str, mark: Field) -> None:
    """Items are dull tiles with a mark: the opposite of a bullet's bright core."""
    c.fill(p.box(94, 94, 22), DARK, 0.7)
    c.fill(p.box(82, 82, 14), ink("c4c9dc"), 0.85)
    c.fill(p.box(70, 70, 6), ink(color))
    c.fill(mark, ink("e8ecf8"))


def point(c: Canvas, p: Plane) -> None:
    _item(c, p, "233f9c", stroke(p.at(0, 0, 45).box(29, 29), 15))


def power(c: Canvas, p: Plane) -> None:
    bowl = stroke(p.at(0, 17).box(25, 23, 18), 17)
    _item(c, p, "a02232", union(bowl, p.at(-24, 0).box(10, 48)))


def bomb(c: Canvas, p: Plane) -> None:
    _item(c, p, "17753f", p.at(0, -4).star(5, 58, 25, 90))


def life(c: Canvas, p: Plane) -> None:
    _item(c, p, "a82c86", p.mirrored().at(0, -42, 69).limb(60, 4, 26))


def _laser(c: Canvas, distance: Field) -> None:
    solid = 100 * BEAM_SOLID
    c.halo(distance - solid, TINT, 100 - solid, 0.55)
    c.fill(distance - solid, TINT, soft=8)
    c.fill(distance - solid / 2, WHITE, soft=44)


def beam(c: Canvas, p: Plane) -> None:
    _laser(c, abs(p.y))


def cap(c: Canvas, p: Plane) -> None:
    """The round end of a beam, squeezed to half its length when drawn."""
    _laser(c, Plane((p.x + 100) / 2, p.y).circle(0))


def line(c: Canvas, p: Plane) -> None:
    c.fill(abs(p.y) - 55, TINT, soft=80)


def flash(c: Canvas, p: Plane) -> None:
    c.halo(p.circle(10), TINT, 90, 1)
    c.halo(p.circle(5), WHITE, 50, 0.9)


def mote(c: Canvas, p: Plane) -> None:
    c.halo(p.circle(12), TINT, 88, 0.9)


def spark(c: Canvas, p: Plane) -> None:
    c.halo(p.lens(80, 8), TINT, 18, 0.8)
    c.fill(p.lens(70, 8), PALE)


def glint(c: Canvas, p: Plane) -> None:
    c.halo(p.circle(0), TINT, 80, 0.6)
    c.fill(p.star(4, 96, 24), PALE)


def shock(c: Canvas, p: Plane) -> None:
    c.fill(p.circle(94), TINT, 0.7 * ramp(p.circle(0), 60, 94) ** 3, soft=8)
    c.fill(stroke(p.circle(92), 3), PALE, soft=4)


def sigil(c: Canvas, p: Plane) -> None:
    """The circle that turns behind a boss."""
    rings = union(*(stroke(p.circle(radius), 1.1) for radius in (97, 86, 43)))
    triangles = (stroke(p.repeated(3, angle).x - 43, 0.9) for angle in (0, 60))
    beads = stroke(p.repeated(24).at(91.5, 0, 45).box(2, 2), 0.8)
    c.fill(union(rings, beads, *triangles), TINT)


def armor(c: Canvas, p: Plane) -> None:
    """Dull plates round a heavy enemy. They have no bright core, as a bullet has."""
    wedge = p.repeated(6)
    plate = within(stroke(p.circle(83), 14), abs(wedge.y) - 33)
    c.fill(stroke(p.circle(83), 3), DEEP, 0.8)
    c.body(union(plate, wedge.at(84, 0, 45).box(10, 10)), ink("3c4054", 0.15), ink("8890a8", 0.2))


def ray(c: Canvas, p: Plane) -> None:
    """A shaft of light from the left edge."""
    c.fill(abs(p.y) - 0.35 * (p.x + 100), PALE, ramp(p.x, 100, -100) ** 2, soft=40)


def reticle(c: Canvas, p: Plane) -> None:
    """What turns around the focused player."""
    arcs = within(stroke(p.circle(88), 4), abs(p.repeated(4).y) - 42)
    c.fill(union(arcs, p.repeated(4, 45).at(86, 0).lens(13, 5)), PALE)


def heart(c: Canvas, p: Plane) -> None:
    c.fill(p.circle(96), DARK, 0.9)
    c.fill(p.circle(74), ink("ff2850"))
    c.fill(p.circle(100 * HEART_SOLID), WHITE)


def bezel(c: Canvas, p: Plane) -> None:
    """A ring, light on dark, round a heart that is too small to find on its field."""
    c.fill(p.circle(99), DARK, 0.9)
    c.fill(stroke(p.circle(74), 20), WHITE)


def circle(c: Canvas, p: Plane) -> None:
    c.fill(p.circle(100), TINT, 0.35)
    c.fill(stroke(p.circle(92), 16), TINT)


def box(c: Canvas, p: Plane) -> None:
    """With `arch` at each end, the outline of a long hitbox."""
    c.fill(abs(p.y) - 100, TINT, 0.35)
    c.fill(84 - abs(p.y), TINT)


def arch(c: Canvas, p: Plane) -> None:
    circle(c, Plane((p.x + 100) / 2, p.y))
