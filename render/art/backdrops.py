"""Backdrops: dark, quiet squares that wrap from top to bottom, and span the field's width."""

from functools import cache

import numpy as np
from PIL import Image

from curtainfire.sim.core.kernel import Bytes

from .canvas import Canvas, ink
from .shapes import Field, Plane, ramp, stroke, union, within

NOISE = 128
PERIOD = 200


@cache
def backdrop(name: str) -> Bytes:
    """The backdrop's BGRA pixels."""
    paint, side = _PAINTERS[name]
    canvas = Canvas(PERIOD / 2, side)
    paint(canvas, canvas.plane)
    pixels: Bytes = (
        (canvas.layers[[2, 1, 0, 4]] * 255 + 0.5).astype(np.uint8).transpose(1, 2, 0).copy()
    )
    return pixels


def _clouds(p: Plane, seed: int, size: float, stretch: float = 1) -> Field:
    """Wrapping noise with a deviation of 1, whose largest features come `size` to a side."""
    waves = np.fft.fftfreq(NOISE, 1 / NOISE)
    frequency = np.hypot(waves[:, None], waves * stretch)
    phases = np.exp(2j * np.pi * np.random.default_rng(seed).random(frequency.shape))
    noise = np.fft.ifft2(phases * frequency / (size**2 + frequency**2) ** 1.7).real
    padded = Image.fromarray(np.pad(noise / noise.std(), 2, "wrap").astype(np.float32))
    area = (2, 2, 2 + NOISE, 2 + NOISE)
    return np.asarray(padded.resize((len(p.x), len(p.x)), Image.Resampling.BICUBIC, area))


def _wrapped(p: Plane, x: float, y: float) -> Plane:
    """The plane around (x, y), carried on across the top and bottom."""
    dy = p.y - y
    return Plane(p.x - x, dy - PERIOD * np.rint(dy / PERIOD))


def _wash(c: Canvas, color: str, amount: float | Field = 1) -> None:
    c.fill(c.plane.x - PERIOD, ink(color), amount)


def _dark(c: Canvas, p: Plane) -> None:
    _wash(c, "050508")


def _night(c: Canvas, p: Plane) -> None:
    _wash(c, "050510")
    _wash(c, "110f2a", ramp(_clouds(p, 1, 2), -0.8, 2.4))
    _wash(c, "08192a", ramp(_clouds(p, 2, 2.5), 0, 2.6))


def _marsh(c: Canvas, p: Plane) -> None:
    _wash(c, "080a14")
    _wash(c, "24142a", ramp(_clouds(p, 3, 2, 2.5), -1, 2.4))
    _wash(c, "301c20", ramp(_clouds(p, 4, 12, 6), 0.8, 3) * ramp(abs(p.x), 80, 0))
    pads = [(-86, 70, 17), (-62, 47, 9), (-90, -8, 12), (-72, -58, 15), (-46, -80, 7)]
    pads += [(84, 88, 13), (78, 22, 18), (52, 2, 7), (92, -38, 10), (70, -66, 8)]
    leaves, veins, ripples = (np.full_like(p.x, PERIOD) for _ in range(3))
    for x, y, size in pads:
        near = np.s_[:, np.abs(p.x[0] - x) < size + 8]
        pad = _wrapped(Plane(p.x[near], p.y[near]), x, y).at(0, 0, x * y)
        leaf = within(pad.circle(size), pad.x * 0.22 - abs(pad.y))
        leaves[near] = union(leaves[near], leaf)
        veins[near] = union(veins[near], within(abs(pad.repeated(11).y) - 0.2, leaf + 1.5))
        ripples[near] = union(ripples[near], stroke(stroke(pad.circle(size + 4.5), 3.4), 0.4))
    c.fill(ripples, ink("2c2840"), 0.4, soft=0.8)
    c.fill(leaves - 0.8, ink("04060a"), 0.7, soft=2.5)
    c.fill(leaves, ink("0c1e1c"))
    c.fill(union(veins, stroke(leaves + 0.5, 0.7)), ink("16302a"), 0.8)
    _wash(c, "1e1a30", ramp(_clouds(p, 5, 2, 2), 0, 3) * 0.8)


def _deep(c: Canvas, p: Plane) -> None:
    _wash(c, "020812")
    _wash(c, "05203a", ramp(_clouds(p, 6, 1.5, 0.35), -1.4, 2.4))
    caustics = ramp(abs(_clouds(p, 7, 5)), 0.35, 0) ** 2 * ramp(_clouds(p, 8, 1.5), -0.6, 2)
    _wash(c, "0c3c4c", caustics * 0.6)
    rock = _clouds(p, 9, 4) * 4.5 - abs(p.x)
    for edge, color in ((72, "04121f"), (83, "030b16"), (93, "02060d")):
        c.fill(stroke(rock + edge, 0.8), ink("0c3444"), 0.5, soft=2)
        c.fill(rock + edge, ink(color), 0.85, soft=1)


def _cosmos(c: Canvas, p: Plane) -> None:
    _wash(c, "06040f")
    _wash(c, "1e0f34", ramp(_clouds(p, 10, 2), -0.8, 2.6))
    _wash(c, "0c1838", ramp(_clouds(p, 11, 3), 0.2, 2.8))
    dial = _wrapped(p, 8, 0)
    orbits = stroke(stroke(stroke(dial.circle(64), 40), 20), 0.35)
    ticks = dial.repeated(72).at(76, 0).box(1.6, 0.18)
    c.fill(union(orbits, ticks), ink("3c3050"), 0.45)
    for x, y, teeth in ((-92, 52, 20), (-84, -3, 11), (98, -52, 26), (90, 66, 13)):
        hub, radius = _wrapped(p, x, y), teeth * 1.65
        gaps = within(
            stroke(hub.circle(radius * 0.53), radius * 0.52), 1.6 - abs(hub.repeated(6).y)
        )
        gear = within(hub.gear(teeth, radius, 3.4), -union(gaps, hub.circle(2.5)))
        c.fill(gear, ink("191320"), 0.9)
        c.fill(stroke(gear, 0.5), ink("382a28"), 0.8)


_PAINTERS = {
    "dark": (_dark, 8),
    "night": (_night, 128),
    "marsh": (_marsh, 512),
    "deep": (_deep, 512),
    "cosmos": (_cosmos, 512),
}
"""Each painter, and the pixels across that its detail needs."""
