import curtainfire as cf

GRAVITY = 0.012


@cf.card(
    "Firework: Weeping Willow of Embers",
    hp=1600, seconds=30, bonus=300_000, boss="empress", size=(960, 720), backdrop="marsh",
)  # fmt: skip
def ember_willow(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Rockets burst overhead, and their boughs droop to the ground."""
    w.music("marsh")
    yield boss.move_to((480, 520), 30)
    while True:
        for angle, hue in ((172, 130), (8, 320), (130, 190), (50, 280)):
            w.start(rocket(w, boss, angle + w.rng.uniform(-8, 8), hue))
            yield w.by_difficulty(100, 72, 60, 50)
        leaves = cf.fan(w.by_difficulty(3, 5, 7, 9), 60) * cf.stack(3, 0.8)
        w.fire(leaves, boss, 3, aim=True, look="butterfly", color="white")


def rocket(w: cf.World, boss: cf.Enemy, angle: float, hue: float) -> cf.Script:
    speed, color = 8 - 5.5 * cf.sin(angle), cf.hue(hue)
    shell = w.trail(angle, boss, speed, accel=-0.07, life=45, delay=0, frames=16, color=color)
    yield 45
    burst, count = shell.ended, w.by_difficulty(15, 22, 25, 28)
    lean = w.rng.uniform(-4, 4)
    boughs = cf.curve(count, lambda t: (1.55 * cf.sin(t + lean), 0.7 + 1.1 * cf.cos(t + lean)))
    w.fire(boughs, burst, 1, gravity=GRAVITY, look="star", spin=4, color=color)
    for k in range(48):  # the embers follow their star down its arc
        yield
        embers = boughs.painted(cf.hue(55 - k))
        w.fire(embers, burst, 1, gravity=GRAVITY, look="dot", size=1.2 - k / 80)
