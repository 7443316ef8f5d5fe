from _scenery import WING

import curtainfire as cf

GRAVITY = 0.012
SKEIN = cf.stroke([-30, 0, -30], [-40, 0, 40], gap=12.5)
"""A V that is too broad for a tap."""


@cf.card(
    "Firework: Weeping Willow of Embers",
    hp=1400, seconds=30, bonus=300_000, boss="empress", size=(960, 720), backdrop=WING,
)  # fmt: skip
def ember_willow(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Rockets burst overhead, and their boughs droop to the ground. Later the stars crackle."""
    w.music("duel")
    yield boss.move_to((480, 520), 30)
    while True:
        for angle, hue in ((172, 130), (8, 320), (130, 190), (50, 280)):
            w.start(rocket(w, boss, angle + w.rng.uniform(-8, 8), hue))
            yield round(w.by_difficulty(82, 78, 72, 67) * (1 - cf.progress(w) / 4))
        leaves = cf.fan(w.by_difficulty(2, 4, 6, 8), 60) * cf.stack(3, 0.8)
        w.fire(SKEIN + leaves, boss, 3, aim=True, look="butterfly", color="white")


def rocket(w: cf.World, boss: cf.Enemy, angle: float, hue: float) -> cf.Script:
    speed, color = 8 - 5.5 * cf.sin(angle), cf.hue(hue)
    shell = w.trail(angle, boss, speed, accel=-0.07, life=45, delay=0, frames=16, color=color)
    yield 45
    burst, count = shell.ended, w.by_difficulty(20, 22, 23, 24)
    lean = w.rng.uniform(-4, 4)
    boughs = cf.curve(count, lambda t: (1.55 * cf.sin(t + lean), 0.7 + 1.1 * cf.cos(t + lean)))
    stars = w.fire(boughs, burst, 1, gravity=GRAVITY, look="star", spin=4, color=color)
    for k in range(48):  # the embers follow their star down its arc
        yield
        embers = boughs.painted(cf.hue(55 - k))
        w.fire(embers, burst, 1, gravity=GRAVITY, look="dot", size=1.2 - k / 80)
    yield 90
    if cf.progress(w) > 1 / 3:
        sparks = cf.ring(w.by_difficulty(1, 1, 1, 2), 360 * w.rng.random())
        w.fire(sparks, stars, 0.9, gravity=GRAVITY, delay=12, look="pellet", color=color)
