import itertools

import numpy as np
from _scenery import WATCH_CASE

import curtainfire as cf

PLOUGH = [-280, -170, -90, 10, 50, 210, 240, 10], [20, 85, 65, 35, -65, -55, 65, 35]
CASSIOPEIA = [-250, -130, -10, 110, 240], [110, -50, 20, -110, 60]
ORION = [0, -120, -40, -100, 130, 45, 90, 0], [230, 170, -15, -210, -180, 15, 150, 230]
LION = [210, 130, 70, 90, 170, -130, -270, -140, 90], [150, 190, 120, 30, -90, -80, -100, 20, 30]
SCORPION = [230, 140, 60, 20, -40, -150, -230, -190], [190, 120, 50, -70, -170, -190, -120, -30]
SWAN = [0, 0, -130, -230, -130, 0, 120, 230], [-200, 40, 0, 50, 0, 40, 110, 190]
FIGURES = (PLOUGH, ORION, CASSIOPEIA, LION, SCORPION, SWAN)
SHINES = 190


@cf.card(
    "Star Chart: Snares of the Zodiac",
    hp=1800, seconds=24, bonus=500_000, boss="orrery", size=(1440, 1080), backdrop=WATCH_CASE,
)  # fmt: skip
def zodiac(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Constellations join up into walls of light, one of them round the player."""
    w.music("doom")
    boss.move_to((720, 740), 40)
    w.start(starlight(w, boss))
    for hue in itertools.cycle((165, 250, 200)):
        # The sky is cut into six houses, and shifted so that the player is in the middle of one.
        shift = w.player.x % 480 - 240
        for house, figure in enumerate(w.rng.permutation(len(FIGURES))):
            chart = cf.Formation.of(*FIGURES[figure]).turned(w.rng.uniform(-25, 25))
            x, y = shift + 240 + 480 * (house % 3), 190 + 560 * (house // 3)
            constellation(w, x + 0.85 * chart.x, y + 0.85 * chart.y, hue + 10 * house)
            yield
        yield SHINES + 44


def constellation(w: cf.World, x: np.ndarray, y: np.ndarray, hue: float) -> None:
    color, dx, dy = cf.hue(hue), np.diff(x), np.diff(y)
    warning = w.by_difficulty(90, 80, 70, 60)
    w.fire(90, (x, y), 0, delay=warning, life=SHINES - 30, look="star", size=2.2, color=color)
    lengths, waits = np.sqrt(dx * dx + dy * dy), 4 * np.arange(len(dx))
    w.beam(
        cf.atan2(dy, dx), (x[:-1], y[:-1]), length=lengths, width=12,
        delay=warning + waits, life=SHINES - 30 - waits, color=color,
    )  # fmt: skip


def starlight(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Golden stars, set out like the seeds of a sunflower. They thicken as the card goes on."""
    rim = cf.star(5, 5, 0.45).rigid(3, grow=0.032)
    heart = cf.star(5, 2, 0.45).rigid(1, grow=0.014).painted("yellow")
    arms = w.by_difficulty(11, 14, 16, 19)
    for k in itertools.count():
        star = rim.painted(cf.hue(30 + 20 * cf.sin(20 * k))) + heart
        ring = cf.ring(arms, 137.5 * k / arms) * star
        w.fire(ring, boss, w.by_difficulty(2.05, 2.25, 2.5, 2.8), look="dot", size=0.8)
        yield round(15 * (1 - 0.35 * cf.progress(w)))
