"""Sparks, explosions and drifting motes. They never touch the world's random stream.

A particle has no state: where it is follows from its burst, its number and its age.
"""

import math
from typing import NamedTuple

import numpy as np

from curtainfire.sim.core.colors import NAMED
from curtainfire.sim.core.cues import Cue
from curtainfire.sim.core.kernel import Doubles, Floats, inlined, kernel
from curtainfire.sim.core.scenery import Shake
from curtainfire.sim.core.trig import heading

from ..paint.atlas import Atlas, built_in
from ..paint.drawlist import DrawList, Styles, put, style


class Burst(NamedTuple):
    picture: str
    color: str
    frames: int
    first: float
    last: float
    """Half a particle's size, at birth and at the end."""
    number: int = 1
    reach: float = 0
    """How far particles fly. Less than 0 draws them inwards."""
    alpha: float = 1
    delay: int = 0


BURSTS = {
    "graze": [Burst("spark", "white", 16, 7, 3, 2, 36)],
    "damage": [Burst("spark", "cyan", 10, 8, 3, 2, 26, 0.8)],
    "miss": [
        Burst("flash", "red", 24, 90, 40),
        Burst("shock", "red", 36, 8, 150),
        Burst("spark", "pink", 44, 20, 6, 36, 170),
    ],
    "defeat": [
        Burst("flash", "orange", 16, 44, 20),
        Burst("shock", "yellow", 22, 8, 48, alpha=0.7),
        Burst("spark", "orange", 30, 13, 3, 14, 64),
    ],
    "bomb": [Burst("flash", "cyan", 30, 130, 60), Burst("glint", "cyan", 60, 14, 4, 40, 260)],
    "item": [Burst("glint", "white", 12, 7, 3, 1, 20, 0.7)],
    "power": [Burst("shock", "orange", 26, 8, 52)],
    "extend": [Burst("shock", "pink", 36, 8, 70), Burst("glint", "pink", 44, 9, 3, 12, 70)],
    "card": [Burst("shock", "purple", 40, 190, 30), Burst("glint", "white", 44, 4, 10, 28, -220)],
    "capture": [
        Burst("shock", "yellow", 44, 20, 190),
        Burst("glint", "yellow", 70, 14, 4, 40, 240),
    ],
}
"""What each cue looks like. A defeat is for an enemy DEFEAT_WIDTH wide."""
DEFEAT_WIDTH = 48
DOWNFALL = [
    Burst("flash", "white", 30, 330, 120),
    Burst("shock", "white", 40, 30, 420),
    Burst("shock", "orange", 50, 20, 340, alpha=0.7, delay=10),
    Burst("spark", "yellow", 70, 34, 8, 70, 520),
    Burst("flash", "yellow", 30, 220, 60, delay=50),
    Burst("shock", "yellow", 38, 20, 460, delay=50),
    Burst("glint", "yellow", 60, 18, 5, 90, 480, delay=50),
]
"""A boss's defeat, for one BOSS_WIDTH wide. Between the two blasts its body burns away."""
BOSS_WIDTH, BURN_FRAMES, RAYS = 128, 56, 9
SHAKES = {"miss": 7.0, "bomb": 5.0, "capture": 3.0}
MOTE_COLORS = {"night": "blue", "marsh": "orange", "deep": "teal", "cosmos": "white"}
MOTES = 70

CAPACITY = 8192
SCORE_FRAMES = 56
X, Y, BORN, PICTURE, COLOR, FRAMES, FIRST, LAST, NUMBER, REACH, ALPHA, FIELDS = range(12)
"""The columns of the table of bursts. NUMBER is 0 for a cancelled bullet, which flies home."""
_GLINT, _MOTE, _SPARK, _RAY = map(built_in, ("glint", "mote", "spark", "ray"))


class Effects:
    """The bursts that are going on. When there are too many, the oldest make way."""

    def __init__(self) -> None:
        self._bursts: Doubles = np.zeros((CAPACITY, FIELDS))
        self._added = 0
        self._fallen: tuple[Cue, int] | None = None
        self.shake = Shake()

    def clear(self) -> None:
        if self._added:
            self._bursts[: self._added] = self._added = 0
        self.shake, self._fallen = Shake(), None

    def add(self, cue: Cue, now: int, calm: bool) -> None:
        scale = min(cue.size / DEFEAT_WIDTH, 4) if cue.kind == "defeat" else 1
        self._start(BURSTS.get(cue.kind, []), cue, now, scale, calm)
        if cue.points is not None:
            self._cash_in(cue.points, now, 0.4 if calm else 0.8)
        if cue.boss is not None:
            self._fall(cue, now, calm)
        elif (strength := SHAKES.get(cue.kind, 6.0 if scale > 1.5 else 0)) > self._shaking(now):
            self.shake = Shake(strength, now)

    def draw(
        self, sprites: DrawList, atlas: Atlas, time: float, player: tuple[float, float], calm: bool
    ) -> None:
        if self._fallen is not None:
            cue, began = self._fallen
            if 0 <= (burnt := (time + 1 - began) / BURN_FRAMES) < 1:
                _draw_fallen(sprites, atlas, cue, burnt, calm)
        if self._added:
            bursts = self._bursts[: self._added]
            sprites.reserve(_particles(bursts, time))
            sprites.count = _put_bursts(*sprites.columns, bursts, time, *player)

    def _shaking(self, now: int) -> float:
        return self.shake.strength * max(1 - (now - self.shake.began) / self.shake.frames, 0) ** 2

    def _fall(self, cue: Cue, now: int, calm: bool) -> None:
        self._fallen, self.shake = (cue, now), Shake(14.0, now, 100)
        self._start(DOWNFALL, cue, now, min(cue.size / BOSS_WIDTH, 1), calm)
        for k in range(1, 9):
            x, y = (0.45 * cue.size * way(2.4 * k) for way in (math.cos, math.sin))
            blast = cue._replace(x=cue.x + x, y=cue.y + y)
            self._start(BURSTS["defeat"], blast, now + 5 * k, 1, calm)

    def _start(self, bursts: list[Burst], cue: Cue, now: int, scale: float, calm: bool) -> None:
        for burst in bursts:
            if calm and burst.picture == "flash":
                continue
            kind = built_in(burst.picture), NAMED[burst.color], burst.frames * scale**0.5
            sizes, alpha = (burst.first * scale, burst.last * scale), burst.alpha / (1 + calm)
            flight = math.ceil(burst.number * scale) if burst.reach else 1, burst.reach * scale
            row = cue.x, cue.y, now - 1 + burst.delay, *kind, *sizes, *flight, alpha
            self._bursts[self._added % CAPACITY] = row
            self._added += 1

    def _cash_in(self, points: Doubles, now: int, alpha: float) -> None:
        # A bomb cancels in every frame, and its sparkles should all last the way home.
        oldest = self._bursts[(self._added + CAPACITY // 2) % CAPACITY]
        if oldest[FRAMES] and oldest[BORN] + SCORE_FRAMES > now:
            points = points[:, :: points.shape[1] * SCORE_FRAMES * 2 // CAPACITY + 1]
        rows = (self._added + np.arange(points.shape[1])) % CAPACITY
        self._bursts[rows] = 0, 0, now - 1, _GLINT, 0, SCORE_FRAMES, 7, 3, 0, 0, alpha
        self._bursts[rows[:, None], [X, Y, COLOR]] = points.T
        self._added += len(rows)


def _draw_fallen(sprites: DrawList, atlas: Atlas, cue: Cue, burnt: float, calm: bool) -> None:
    """A defeated boss sinks and whitens, while light breaks out of it."""
    assert cue.boss is not None
    (look, color), x, y = cue.boss, cue.x, cue.y - 14 * burnt**2
    alpha, tilt = min(8 * (1 - burnt), 1), 0.25 * burnt
    for k in range(RAYS):
        if (grown := 2 * burnt - k / RAYS) > 0:
            cos, sin = math.cos(2.4 * k + tilt), math.sin(2.4 * k + tilt)
            half = 1.6 * min(cue.size, BOSS_WIDTH) * min(3 * grown, 1)
            at, light = (x + cos * half, y + sin * half), alpha * (0.3 if calm else 0.8)
            sprites.add(_RAY, at, (half, half / 5), (cos, sin), NAMED["yellow"], light, glow=1)
    body = atlas.picture(look), (x, y), (cue.size / 2,) * 2, (math.cos(tilt), math.sin(tilt)), color
    sprites.add(*body, alpha)
    sprites.add(*body, alpha * burnt, glow=1)


@inlined
def _chance(seed: float, k: int) -> float:
    """A number from 0 to 1 that looks random."""
    bits = (int(seed) * 7919 + k + 1) * 0x2545F4914F6CDD1D
    return ((bits ^ bits >> 29) * 0x2545F4914F6CDD1D >> 32 & 0xFFFF) / 65536


@kernel
def _particles(bursts: Doubles, time: float) -> int:
    count = 0
    for b in bursts:
        count += max(int(b[NUMBER]), 1) * (b[BORN] <= time < b[BORN] + b[FRAMES])
    return count


@kernel
def _put_bursts(
    shapes: Floats, styles: Styles, n: int, bursts: Doubles, time: float, to_x: float, to_y: float
) -> int:
    for b in bursts:
        if not b[BORN] <= time < b[BORN] + b[FRAMES]:
            continue
        t, seed = (time - b[BORN]) / b[FRAMES], b[BORN] + 31 * (b[X] + 7 * b[Y])
        eased = 1 - (1 - t) ** 3
        half = b[FIRST] + (b[LAST] - b[FIRST]) * (t if b[REACH] else eased)
        packed = style(int(b[PICTURE]), int(b[COLOR]), b[ALPHA] * (1 - t * t), 1.0)
        if not b[NUMBER]:
            home = min(t * (1 + 0.6 * _chance(seed, 0)), 1.0) ** 3
            x, y = b[X] + (to_x - b[X]) * home, b[Y] + 40 * t * (1 - home) + (to_y - b[Y]) * home
            if home < 1:
                n = put(shapes, styles, n, (x, y, 1.0, 0.0, half, half), packed)
        for k in range(int(b[NUMBER])):
            cos, sin = heading(360 * _chance(seed, 2 * k))
            far = b[REACH] * (0.3 + 0.7 * _chance(seed, 2 * k + 1))
            far *= eased if far > 0 else t * t - 1
            x, y = b[X] + cos * far, b[Y] + sin * far
            cos, sin = (cos, sin) if b[PICTURE] == _SPARK else (1.0, 0.0)
            n = put(shapes, styles, n, (x, y, cos, sin, half, half), packed)
    return n


@kernel
def put_motes(
    shapes: Floats, styles: Styles, n: int, width: float, height: float, time: float, color: int
) -> int:
    """MOTES soft specks. The larger ones are nearer, and drift faster."""
    for k in range(MOTES):
        near, phase = k / MOTES, 7 * _chance(1, k)
        x = width * (_chance(2, k) + 0.012 * near * math.sin(time / 70 + phase))
        y = height * (1.04 * ((_chance(3, k) - time * (0.0007 + 0.0016 * near * near)) % 1) - 0.02)
        half = (1.4 + 3 * near * near) * math.sqrt(height / 448)
        alpha = (0.3 - 0.14 * near) * (1 + 0.4 * math.sin(time / 25 + phase))
        n = put(shapes, styles, n, (x, y, 1.0, 0.0, half, half), style(_MOTE, color, alpha, 1.0))
    return n
