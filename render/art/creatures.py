"""Small enemies and mid-bosses. Each stands upright in a square from -100 to 100."""

import numpy as np

from .canvas import BRASS, DARK, DEEP, GOLD, PALE, TINT, WHITE, Canvas, Ink, ink
from .shapes import Plane, ramp, stroke, union, within

FLAPS = {
    "wisp": (0.1, 0.2),
    "moth": (0.35, 0.3),
    "jelly": (0.18, 0.09),
    "lantern": (0.04, 0.08),
    "comet": (0.05, 0.15),
    "peacock": (0.04, 0.05),
    "empress": (0.14, 0.08),
    "siren": (0.08, 0.05),
}
"""How much an enemy narrows with each beat, and the beat in radians a frame."""


def _eyes(c: Canvas, p: Plane, apart: float, size: float, color: Ink = DARK) -> None:
    eye = p.mirrored().at(apart, 0)
    c.fill(eye.ellipse(size * 0.68, size), color)
    c.fill(eye.at(-size * 0.15, size * 0.38).circle(size * 0.28), WHITE)


def wisp(c: Canvas, p: Plane) -> None:
    up = p.at(0, -28, 90)
    tongues = p.mirrored().at(26, -22, 62).bent(0.006).limb(62, 24, 1)
    flame = union(up.waved(7, 130).limb(112, 50, 1), tongues)
    c.halo(flame, TINT, 20, 0.5)
    c.body(flame, DEEP, TINT, ramp(p.y, 90, 10))
    c.fill(up.at(-4, 0).waved(5, 110).limb(62, 37, 2), ink("b8b4a8", 0.27), soft=9)
    _eyes(c, p.at(0, -28), 17, 13)
    c.fill(p.at(0, -51).ellipse(6, 4.5), DARK)


def moth(c: Canvas, p: Plane) -> None:
    m, fur = p.mirrored(), ink("fff0d2")
    hind, fore = m.at(8, -6, -50), m.at(8, 12, 22)
    c.body(hind.limb(54, 10, 26), DEEP, TINT, ramp(hind.x, 10, 80))
    c.fill(hind.at(56, 0).circle(9), fur)
    wing = m.polygon((14, 12), (44, 44), (84, 54), (76, 10), (52, -2)) - 11
    c.body(wing, ink("2a1838", 0.2), ink("404040", 0.7), ramp(fore.x, 5, 70))
    c.fill(within(stroke(wing + 5, 4), 55 - fore.x), fur)
    c.eyespot(fore.at(56, 0), 14, DEEP)
    c.body(m.at(5, 40, 72).bent(-0.008).at(24, 0).lens(25, 6), GOLD)
    c.body(p.at(0, 0, -90).limb(54, 16, 6), fur, BRASS, ramp(np.sin(p.y * 0.45), 0.2, 0.6))
    c.body(p.at(0, 20).gear(12, 20, 4), fur)
    _eyes(c, p.at(0, 22), 10, 9)


def jelly(c: Canvas, p: Plane) -> None:
    m = p.mirrored()
    for x, angle, length in ((46, -78, 70), (28, -85, 88)):
        c.fill(m.at(x, 0, angle).waved(5, 52).limb(length, 4.5, 1.5), TINT, 0.9)
    c.body(m.at(10, 0, -90).waved(5, 38).limb(78, 9, 2), PALE)
    frill = union(*(m.at(x, 2).circle(13) for x in (0, 25, 50)))
    bell = union(within(p.at(0, 8).ellipse(66, 74), 2 - p.y), frill)
    c.halo(bell, TINT, 17, 0.45)
    c.body(bell, TINT, DEEP, ramp(p.y, 10, 90) * 0.8)
    c.fill(p.at(0, 24).ellipse(44, 27), ink("a0a0a0", 0.37), soft=26)
    c.fill(p.at(-28, 60, 35).bent(-0.01).lens(20, 5), WHITE, 0.8)
    _eyes(c, p.at(0, 24), 21, 11)


def drone(c: Canvas, p: Plane) -> None:
    m = p.mirrored()
    for angle, length in ((-22, 34), (8, 42), (38, 38)):
        c.body(m.at(0, 0, angle).at(56, 0).lens(length, 10), ink("59628c"), ink("dce6ff"))
    c.body(p.at(0, -40, -90).limb(44, 14, 2), BRASS, GOLD)
    c.body(union(p.at(0, 60).box(5, 16), stroke(m.at(14, 78).circle(10), 7)), GOLD)
    c.body(p.gear(10, 48, 10), BRASS, GOLD, ramp(p.y - p.x, -50, 60))
    c.fill(p.circle(36), DARK)
    c.fill(p.circle(30), TINT)
    c.fill(p.circle(17), PALE, soft=16)
    c.fill(p.ellipse(7, 19), DARK)
    c.fill(p.at(-12, 14).circle(6), WHITE)


def lantern(c: Canvas, p: Plane) -> None:
    """A paper lantern with one eye, and its tongue out."""
    m, paper, lacquer = p.mirrored(), p.ellipse(58, 60), ink("35203c")
    c.halo(paper, ink("ff9030"), 38, 0.55)
    flame = m.at(80, -22, 90).waved(2.5, 40).limb(36, 11, 0.5)
    c.body(flame, TINT, WHITE)
    c.body(stroke(p.at(0, 76).circle(14), 4), GOLD)
    c.body(p.at(0, -66, -90).limb(22, 2, 8), ink("e02840"), GOLD, ramp(p.y, -76, -100))
    c.body(paper, ink("c82828"), ink("ffd070"), ramp(p.at(0, -4).circle(0), 60, 6))
    ribs = np.abs((p.y * (1 + (p.x / 125) ** 2)) % 13 - 6.5) - 0.7
    c.fill(within(ribs, paper), ink("701420"), 0.5)
    caps = Plane(p.x, abs(p.y)).at(0, 59)
    c.body(caps.box(29, 8, 3), lacquer)
    c.fill(caps.box(29, 1.3), GOLD)
    c.body(p.at(0, 14).lens(32, 18), ink("fffaf0"))
    c.fill(p.at(0, 13).circle(14), ink("8c1c50"))
    c.fill(p.at(0, 13).circle(8), DARK)
    c.fill(p.at(-5, 19).circle(4), WHITE)
    c.fill(p.at(0, -28).bent(0.011).lens(34, 8), ink("300818"))
    c.body(p.at(5, -33, -78).bent(0.008).limb(22, 8, 8), ink("e83c64"), ink("ff9cb0"))


def nautilus(c: Canvas, p: Plane) -> None:
    pearl, shell = ink("fff0dc"), p.at(8, 18)
    c.halo(shell.circle(58), ink("30d0d0"), 24, 0.45)
    for angle, length in ((-168, 52), (-146, 62), (-122, 60), (-98, 52), (-72, 50), (-46, 52)):
        arm = p.at(-30, -38, angle).waved(4, 44).limb(length, 8, 1.5)
        c.body(arm, ink("e0608c"), ink("ffc8c8"))
    turn = np.arctan2(shell.y, shell.x) / (2 * np.pi) + 0.5
    disc = shell.circle(46) - 20 * ((turn - 0.14) % 1)
    stripes = np.sin(turn * (28 * np.pi) + shell.circle(0) * 0.13)
    c.body(disc, pearl, ink("d8602c"), ramp(stripes, 0, 0.3) * ramp(shell.circle(0), 8, 46))
    coil = (np.log(shell.circle(0) / 46) / 0.62 - 0.58 * ((turn - 0.14) % 1) ** 0.5) % 1
    c.fill(disc, ink("4a2848"), coil**5 * 0.7 * ramp(shell.circle(0), 52, 44))
    c.body(shell.circle(6), TINT, WHITE)
    c.body(p.at(-32, -30, -30).ellipse(29, 22), ink("e0608c"), ink("ffc8c8"))
    c.body(p.at(-38, -10, 8).bent(-0.012).lens(32, 11), ink("70284c"), ink("b84858"))
    c.body(p.at(-32, -34).circle(13), GOLD, WHITE)
    c.fill(p.at(-32, -34).ellipse(9, 5), DARK)


def comet(c: Canvas, p: Plane) -> None:
    head, m = p.at(0, -34), p.mirrored()
    for x, angle, length, color in ((24, 68, 104, "7a48e0"), (14, 80, 118, "3c8cff")):
        tail = m.at(x, -30, angle).waved(3, 70).limb(length, 21, 1)
        c.fill(tail, ink(color), ramp(p.y, 110, 0), soft=3)
    c.fill(head.at(0, 0, 90).limb(128, 30, 1), ink("c8f4ff"), ramp(p.y, 110, -10), soft=5)
    c.halo(head.circle(34), ink("a0e0ff"), 30, 0.7)
    orbit = stroke(head.at(0, 0, 14).ellipse(78, 22), 4.5)
    c.body(orbit, BRASS, GOLD)
    c.body(head.star(8, 56, 38, 90), ink("ffb040"), GOLD)
    c.body(head.circle(32), GOLD, WHITE)
    _eyes(c, head.at(0, 5), 13, 9, ink("2c1c64"))
    c.fill(head.at(0, -13).bent(0.04).lens(9, 2.2), ink("a04030"))
    c.body(within(orbit, within(head.at(0, 0, 14).y + 4, 33 - head.circle(0))), BRASS, GOLD)
    c.body(head.at(70, 8).circle(9), TINT, WHITE)
    c.fill(union(m.at(62, 44).star(4, 13, 4), m.at(30, 78).star(4, 9, 3)), GOLD)
