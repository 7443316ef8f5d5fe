"""Ships: birds of folded paper. Each flies upwards in a square from -100 to 100."""

from .canvas import DARK, GOLD, WHITE, Canvas, ink
from .shapes import Plane, ramp, stroke, within


def ship(c: Canvas, p: Plane) -> None:
    """A paper swallow."""
    m, paper, fold = p.mirrored(), ink("f6f9ff"), ink("8fa6d8")
    c.halo(p.at(0, -10).circle(20), ink("5ad0ff"), 70, 0.4)
    tail = m.polygon((0, -20), (14, -30), (30, -94), (0, -56))
    c.body(tail, ink("ff5a6e"), GOLD, ramp(p.y, -50, -100))
    wing = m.polygon((8, 34), (48, 20), (92, -52), (44, -18), (8, -30))
    c.body(wing, paper, fold, ramp(m.x - p.y, 10, 150))
    c.fill(m.polygon((8, 6), (46, 2), (92, -52), (44, -18), (8, -30)), ink("4a62b4"))
    c.fill(within(wing, stroke(m.x - p.y * 0.5 - 66, 11)), ink("ff5a6e"))
    hull = m.polygon((-1, 94), (17, 36), (19, -10), (-1, -58))
    c.body(hull, paper, fold, ramp(p.x, -2, 2) * 0.55)
    c.body(p.at(0, 34, 90).lens(24, 8), ink("1470c8"), ink("a8f4ff"))


def crane(c: Canvas, p: Plane) -> None:
    m, paper, fold, red = p.mirrored(), ink("fff8f4"), ink("d8a0b4"), ink("ff4664")
    c.halo(p.circle(20), ink("ff8cb0"), 70, 0.4)
    c.body(m.polygon((-1, -20), (13, -30), (5, -96), (-1, -84)), paper, red, ramp(p.y, -40, -90))
    for tip, root in (((66, -52), -30), ((88, -22), -20)):
        c.body(m.polygon((6, 14), (48, 6), tip, (6, root)), fold, ink("3c2048"), ramp(m.x, 25, 70))
    wing = m.polygon((6, 22), (44, 44), (97, 20), (50, 0), (6, -18))
    c.body(wing, paper, fold, ramp(p.y - 0.2 * m.x, 20, -20))
    c.fill(within(wing, 68 - m.x + 0.4 * p.y), red)
    c.body(m.polygon((-1, 90), (7, 72), (5, 36), (20, 0), (-1, -46)), paper, fold, ramp(p.x, -2, 9))
    c.body(m.polygon((-1, 98), (10, 72), (-1, 60)), red, GOLD, ramp(p.y, 78, 92))


def kingfisher(c: Canvas, p: Plane) -> None:
    m, blue, teal, rust = p.mirrored(), ink("1e64e6"), ink("5af0ff"), ink("ff8c32")
    c.halo(p.at(0, -10).circle(20), teal, 70, 0.4)
    c.body(m.polygon((8, -20), (34, -44), (30, -80), (6, -52)), rust, GOLD, ramp(p.y, -30, -80))
    wing = m.polygon((8, 26), (44, 0), (76, -90), (42, -44), (8, -34))
    c.body(wing, teal, blue, ramp(m.x - p.y, 0, 110))
    c.fill(within(wing, stroke(p.y + 1.1 * m.x - 14, 7)), WHITE, 0.9)
    c.body(m.polygon((-1, 99), (8, 40), (-1, 30)), GOLD, rust, ramp(p.y, 90, 40))
    hull = m.polygon((-1, 54), (18, 32), (20, -12), (-1, -78))
    c.body(hull, ink("c8faff"), blue, ramp(p.x, -2, 2) * 0.5 + ramp(p.y, 10, 50) * 0.5)


def owl(c: Canvas, p: Plane) -> None:
    m, cream, plum, dusk = p.mirrored(), ink("fff0c8"), ink("b48cff"), ink("50329c")
    c.halo(p.circle(20), plum, 70, 0.4)
    for angle in (-68, -90):
        c.body(m.at(0, -56, angle).lens(36, 11), plum, GOLD, ramp(p.y, -55, -90))
    for angle in (-52, -30, -9, 12):
        feather = m.at(14, 8, angle).at(41, 0)
        c.body(feather.lens(42, 14), dusk, plum, ramp(feather.x, -30, 15))
        c.fill(within(feather.lens(42, 14), 24 - feather.x), GOLD)
    c.body(p.at(0, -6).ellipse(27, 46), cream, plum, ramp(p.y, 10, -60))
    c.body(m.polygon((-1, 72), (16, 74), (36, 94), (35, 46), (-1, 24)), plum, dusk)
    c.fill(m.at(15, 55).circle(14), cream)
    c.fill(m.at(14, 55).circle(7), DARK)
    c.fill(m.polygon((-1, 50), (6, 44), (-1, 29)), ink("ffa030"))
