import numpy as np
from _scenery import WATCH_CASE

import curtainfire as cf

ROW = 190
"""Pixels from one row of gears to the next."""
TOP, BOTTOM = 1180, -110
PLUNGE_FRAMES = 100
"""The first rows drop in quickly, to fill the sky."""
TOOTH = 5.2
"""Pixels of radius for each tooth."""


@cf.card(
    "Engine Sign: Gear Train of the Heavens",
    hp=1500, seconds=25, bonus=500_000, boss="orrery", size=(1440, 1080), backdrop=WATCH_CASE,
)  # fmt: skip
def gear_train(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """A wall of turning gears grinds down. Slip between them, or shoot out a hub."""
    w.music("doom")
    boss.move_to((720, 800), 40)
    speed = w.by_difficulty(1.42, 1.6, 1.86, 2.15)
    w.start(sparks(w, boss))
    for row in range(5):
        w.start(gears(w, TOP + row * ROW, speed, plunge=4 * ROW))
        yield
    yield PLUNGE_FRAMES
    while True:
        yield round(ROW / speed)
        w.start(gears(w, TOP, speed, plunge=0))


def gears(w: cf.World, y: float, speed: float, plunge: float) -> cf.Script:
    """A row, at one gear a frame so that no frame is slow. Its lanes narrow as the card goes on."""
    lane = w.by_difficulty(48, 41, 31, 21) * (1 - 0.4 * cf.progress(w))
    x, way = -w.rng.uniform(0, 120), 1
    while x < w.width:
        teeth, hue, drawing = COGS[w.rng.integers(len(COGS))]
        at = x + TOOTH * teeth, y
        hub = w.enemy(at, 30, look="drone", color=cf.hue(hue))
        inward = 1 - np.sqrt(drawing.x**2 + drawing.y**2) / (TOOTH * teeth)
        wheel = w.fire(
            drawing, hub, 0, orbit=hub, turn=way * 12 / teeth,
            look="dot", size=0.8, color=cf.hue(hue + 15 + 50 * inward),
        )  # fmt: skip
        w.start(grind(hub, wheel, speed, plunge))
        x, way = x + 2 * TOOTH * teeth + lane, -way
        yield


def grind(hub: cf.Enemy, wheel: cf.Volley, speed: float, plunge: float) -> cf.Script:
    """A gear goes when its hub reaches the bottom, or is shot."""
    if plunge:
        yield hub.move_to((hub.x, hub.y - plunge), PLUNGE_FRAMES, curve="out")
    yield hub.move_to((hub.x, BOTTOM), round((hub.y - BOTTOM) / speed), curve="linear")
    wheel.cancel()
    hub.leave()


def cog(teeth: int) -> cf.Formation:
    """A toothed rim, with a window between each pair of spokes."""
    radius = TOOTH * teeth
    angle = ((np.arange(teeth)[:, None] + [0, 0.14, 0.44, 0.58]) * 360 / teeth).ravel()
    angle, r = np.append(angle, 0), np.append(np.tile([-11, 0, 0, -11], teeth), -11) + radius
    rim = cf.stroke(r * cf.cos(angle), r * cf.sin(angle))
    spokes = teeth // 3 + 2
    arc = np.linspace(-1, 1, 9) * (180 / spokes - 7)
    angle, r = np.concatenate([[0], arc, [0]]), np.array([16, *[radius - 19] * 9, 16])
    return rim + cf.ring(spokes) * cf.stroke(r * cf.cos(angle), r * cf.sin(angle))


COGS = [(teeth, hue, cog(teeth)) for teeth, hue in ((9, 330), (12, 165), (14, 5), (16, 20))]


def sparks(w: cf.World, boss: cf.Enemy) -> cf.Script:
    while True:
        yield w.by_difficulty(140, 128, 102, 78)
        count = w.by_difficulty(5, 5, 7, 9) + 2 * int(2 * cf.progress(w))
        shower = cf.fan(count, 44) * cf.stack(4, 0.85)
        shower += cf.line(8, 70)  # too broad for a tap
        w.fire(shower, boss, 3.6, aim=True, look="knife", size=1.2, color="white")
