import itertools

import numpy as np
from _scenery import SONG

import curtainfire as cf

SWING, STEP = 150, 5
"""Frames in which a string swings there and back, and from one pose of it to the next."""
RINGS = 2 * SWING


@cf.card(
    "Song Sign: Harp of the Drowned",
    hp=1900, seconds=30, bonus=400_000, boss="siren", size=(960, 720), backdrop=SONG,
)  # fmt: skip
def drowned_harp(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Strings span the field and ring in rising harmonics. Sway with them."""
    w.music("duel")
    boss.move_to((480, 580), 40)
    for harmonic, hue in itertools.cycle(((2, 150), (3, 260), (4, 340), (5, 180))):
        apart = w.by_difficulty(94, 83, 74, 67)
        x = 480 + apart * (np.arange(-(480 // apart) - 1, 480 // apart + 1) + 0.5)
        yield from pluck(w, boss, x[:, None], harmonic, hue)


def pluck(w: cf.World, boss: cf.Enemy, x: np.ndarray, harmonic: int, hue: float) -> cf.Script:
    y = np.tile(np.arange(0, w.height, 3.0), 3)
    strand = np.repeat([0.6, 0.8, 1], len(y) // 3)
    bulge = 47 * strand * cf.sin(180 * harmonic * (y + 60) / 780)
    colors = cf.hue(hue + x / 9 + 90 * (1 - strand))

    w.beam(90, (x, 0), width=8, delay=50, life=12, color=cf.hue(hue + x / 9))
    yield 58
    strings = w.fire(0, (x, y), 0, look="dot", size=0.7, color=colors, edge="keep", life=RINGS)
    w.start(melody(w, boss), frames=RINGS - 100)
    for frame in range(STEP, RINGS + 1, STEP):
        pose = x + bulge * cf.sin(360 * frame / SWING)
        strings.head_for(pose.ravel()[strings.index], strings.y, STEP)
        yield STEP


def melody(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Quavers, the first of them aimed. The tempo rises as the card goes on."""
    t = np.linspace(0, 360, 13)
    head = cf.stroke(5 * cf.cos(t) - 5, 4 * cf.sin(t) - 9)
    quaver = head + cf.stroke([0, 0, 4, 9, 8], [-9, 14, 8, 4, -2])
    while True:
        toward = cf.atan2(w.player.y - boss.y, w.player.x - boss.x)
        angles = cf.ring(w.by_difficulty(15, 18, 21, 24), toward).angles
        notes = cf.Formation.of(quaver.x, quaver.y, angles[:, None])
        w.fire(notes, boss, w.by_difficulty(2.3, 2.45, 2.6, 2.75), look="dot", color="white")
        yield round(w.by_difficulty(64, 52, 47, 43) * (1 - 0.45 * cf.progress(w)))
