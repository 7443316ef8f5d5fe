"""The bosses. Each stands upright in a square from -100 to 100."""

import numpy as np

from .canvas import BRASS, DARK, GOLD, TINT, WHITE, Canvas, Ink, ink
from .shapes import Plane, ramp, stroke, union, within


def _mask(c: Canvas, p: Plane, skin: Ink, eye: Ink) -> None:
    """A calm face, about 28 units wide."""
    c.body(p.at(0, 3, -90).limb(13, 14, 7), skin)
    socket = p.mirrored().at(6.6, 0, 16)
    c.fill(socket.lens(5.6, 2.7), DARK)
    c.fill(socket.at(-0.3, -0.3).circle(1.8), eye)
    c.fill(p.at(0, -11).lens(3, 1.2), ink("c82850"))
    c.fill(p.at(0, 8, 90).lens(3.2, 1.4), ink("c82850"))


def peacock(c: Canvas, p: Plane) -> None:
    root = p.at(0, -22)
    c.halo(root.at(0, 18).circle(62), ink("20b0c0"), 32, 0.4)
    outer, inner = (90, 0.43, 82, 10, "18b884"), (0, 0.62, 56, 7.5, "1c8cd8")
    for angle, droop, reach, size, color in (outer, inner):
        fan = Plane(root.x, root.y / 1.18).repeated(18, angle)
        spread = -root.y - np.abs(root.x) * droop
        feather = within(fan.at(10, 0).limb(reach - 10, 1, size * 1.4), spread)
        c.body(feather, ink("0c2450"), ink(color), ramp(fan.x, reach * 0.35, reach))
        fan = Plane(fan.x, np.where(spread < 0, fan.y, np.float32(100)))
        c.fill(fan.limb(reach, 0.3, 0.6), GOLD, 0.7)
        c.eyespot(fan.at(reach, 0), size * 0.9, ink("30d8f0"))
    m, blue = p.mirrored(), ink("1838c0")
    c.body(m.at(8, -66, -82).limb(22, 2, 1.4), GOLD)
    c.body(m.at(22, -46, -62).lens(30, 11), ink("44248c"), ink("b070f0"))
    breast = union(p.at(0, -46).ellipse(19, 27), p.at(0, -34, 90).limb(42, 13, 6))
    c.body(union(breast, p.at(0, 12).ellipse(11, 12)), blue, ink("48c8ff"))
    for angle in (90, 64):
        plume = m.at(0, 22, angle)
        c.body(union(plume.limb(14, 0.8, 0.8), plume.at(17, 0).lens(5, 3)), GOLD)
    c.fill(m.at(6, 14, 25).lens(5.5, 3.2), WHITE)
    c.fill(m.at(5.6, 13.8).circle(2), DARK)
    c.body(p.at(0, 8, -90).limb(9, 3.2, 0.4), GOLD)
    c.body(p.at(0, -34).star(4, 9, 5), TINT, WHITE)


def empress(c: Canvas, p: Plane) -> None:
    """The moth empress of the marsh."""
    m, fur, dusk = p.mirrored(), ink("fff2dc"), ink("341450")
    c.halo(p.circle(40), ink("ffa050"), 58, 0.45)
    hind, fore = m.at(8, 0, -42), m.at(8, 18, 26)
    wing = union(hind.limb(48, 8, 23), m.at(50, -44, -82).bent(0.007).limb(48, 12, 2.5))
    c.body(wing, dusk, ink("f0588c"), ramp(hind.x, 10, 75))
    c.fill(stroke(wing + 3, 1.2), GOLD)
    c.eyespot(hind.at(50, 0), 10, ink("9040d0"))
    wing = m.polygon((12, 20), (44, 58), (87, 72), (80, 26), (58, 4)) - 9
    c.body(wing, dusk, ink("ff9838"), ramp(fore.x, 12, 88))
    c.fill(within(fore.repeated(26).limb(110, 0.5, 0.7), wing), dusk, 0.6)
    c.fill(within(stroke(wing + 3, 6), 52 - fore.x), dusk)
    c.fill(within(fore.repeated(52).at(0, 0).limb(120, 0, 1.8), stroke(wing + 3, 2.6)), fur)
    c.eyespot(fore.at(58, 0), 13, ink("e02858"))
    gown = m.polygon((-1, 20), (11, 16), (12, -12), (25, -62), (-1, -78))
    c.body(gown, ink("b01c48"), dusk, ramp(p.y, 0, -90))
    c.fill(within(gown, stroke(p.y + 68 - m.x * 0.6, 3)), GOLD)
    c.body(m.at(12, 10, -72).limb(26, 4, 8), fur, ink("e0a0a8"), ramp(p.y, 5, -25))
    c.body(p.at(0, -20).ellipse(8, 10), ink("ff8020"), WHITE)
    c.body(m.at(5, 52, 70).bent(-0.008).at(20, 0).lens(22, 5), GOLD, fur)
    c.body(Plane(p.x, (p.y - 20) * 1.9).gear(14, 20, 4), fur)
    c.body(p.at(0, 41).ellipse(18, 19), ink("5c2c84"))
    _mask(c, p.at(0, 37), fur, ink("ffb040"))
    c.body(m.polygon((-1, 50), (11, 50), (14, 62), (6, 57), (0, 70), (-1, 69)), BRASS, GOLD)


def siren(c: Canvas, p: Plane) -> None:
    """The siren of the deep, under a jellyfish's bell."""
    m, foam, sea = p.mirrored(), ink("dcfcff"), ink("143c8c")
    c.halo(p.at(0, 10).circle(40), ink("30c8e8"), 50, 0.45)
    ribbons = (54, -66, 92, "b070ff"), (42, -76, 112, "40d8e8"), (27, -83, 104, "ff80d0")
    for x, angle, length, color in ribbons:
        ribbon = m.at(x, 46, angle).waved(4.5, 50)
        c.fill(ribbon.limb(length, 4, 0.8), ink(color), 0.9)
        c.halo(ribbon.at(length, 0).circle(2.5), foam, 6, 1)
    c.body(m.at(10, 34, -80).waved(2.5, 44).limb(52, 11, 3), ink("5838b8"), ink("a888ff"))
    c.body(m.at(0, -72, -32).at(17, 0).lens(20, 8), ink("c050d0"), ink("ffc0f0"))
    tail = p.at(0, -14, -90).waved(4, 120).limb(58, 14, 3)
    c.body(tail, sea, ink("38e8c8"))
    scales = Plane(p.x % 7 - 3.5, p.y % 6 - 6)
    c.fill(within(stroke(scales.circle(4), 0.8), tail), foam, 0.45)
    c.body(m.at(10, 8, -44).bent(0.016).limb(28, 3.6, 2.2), foam)
    c.body(p.at(0, 4, -90).limb(15, 10.5, 8), foam, ink("38b8d8"), ramp(p.y, 4, -8))
    c.halo(m.at(39, 4).circle(4), ink("fff0a0"), 12, 1)
    c.fill(m.at(39, 4).circle(4), WHITE)
    _mask(c, p.at(0, 29), foam, ink("40f0e0"))
    frill = union(*(m.at(x, 50 - x / 12).circle(7.5) for x in range(0, 66, 13)))
    bell = union(within(p.at(0, 44).ellipse(69, 48), 47 - p.y), frill)
    c.body(bell, ink("a8f0ff"), ink("5848d8"), ramp(p.y, 42, 78))
    c.fill(within(p.at(0, 104).repeated(20, 9).limb(90, 0, 1), bell + 2), foam, 0.5)
    c.fill(p.at(-34, 74, 26).bent(-0.008).lens(17, 3), WHITE, 0.7)
    c.body(p.at(0, 64).star(5, 11, 5.5, 90), ink("ff80b0"), GOLD)


def orrery(c: Canvas, p: Plane) -> None:
    """The clockwork sun, with its planets."""
    shine = ramp(p.y - p.x, -90, 70)
    c.halo(p.circle(44), ink("9060ff"), 54, 0.55)
    c.body(within(p.gear(36, 82, 5), 74 - p.circle(0)), BRASS, GOLD, shine)
    c.fill(p.repeated(12).at(78.5, 0).box(2.6, 1.2), DARK)
    c.body(p.repeated(4, 45).limb(74, 2.5, 1.5), BRASS)
    for angle in (28, -28):
        c.body(stroke(p.at(0, 0, angle).ellipse(94, 36), 2.2), ink("b8c8f0"))
    c.body(p.star(12, 56, 36, 15), ink("d05828"), ink("ffb040"))
    c.body(p.star(12, 68, 30), BRASS, GOLD, ramp(p.repeated(12).y, -0.5, 0.5))
    c.body(p.circle(35), BRASS, GOLD, shine)
    c.body(p.circle(30), ink("1c1450"), ink("4838a8"))
    c.fill(p.repeated(12).at(26, 0).circle(1.2), GOLD)
    c.body(p.lens(24, 13), ink("fff6e0"))
    c.body(p.circle(11), ink("7030d0"), ink("60e0ff"))
    c.fill(p.star(4, 9, 4), DARK)
    c.fill(p.at(-4, 5).circle(2.4), WHITE)
    planets = (
        (80, 46, 10, "ff6848"),
        (-78, 46, 8, "48c8ff"),
        (-66, -54, 11, "58e0a0"),
        (72, -52, 7, "e088ff"),
    )
    for x, y, size, color in planets:
        at = p.at(x, y)
        c.body(at.circle(size), ink(color), DARK, ramp(at.x - at.y, -size / 2, size * 2.2))
