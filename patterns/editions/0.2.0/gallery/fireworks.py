import curtainfire as cf


@cf.stage(title="Fireworks")
def fireworks(w: cf.World) -> cf.Script:
    """Rockets burst into stars, and each star bursts again."""
    for k in range(9):
        w.start(rocket(w, x=192 + 110 * cf.sin(137.5 * k), hue=67 * k))
        yield w.by_difficulty(130, 90, 70, 55)


def rocket(w: cf.World, x: float, hue: float) -> cf.Script:
    shell = w.fire(90, (x, 150), 7, gravity=0.12, delay=20, life=50, glow=True, color="white")
    yield 70
    stars = w.fire(
        cf.ring(12), at=shell, speed=3.4, accel=-0.075, life=40,
        look="star", spin=6, color=cf.hue(hue),
    )  # fmt: skip
    yield 40
    w.fire(
        cf.ring(12), at=stars, speed=0.8, relative=True, gravity=0.009,
        look="pellet", size=0.8, color=cf.hue(hue + 40),
    )  # fmt: skip
