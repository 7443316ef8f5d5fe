import itertools
import math

import curtainfire as cf

WELL = 720, 800


@cf.card(
    "Ink Sign: Marbled Water",
    hp=2300, seconds=30, bonus=600_000, boss="peacock", size=(1440, 1080), backdrop="deep",
)  # fmt: skip
def floating_ink(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Eddies fold rings of ink. Your shots thin it for a moment, so cut yourself a door."""
    w.music("swarm")
    yield boss.move_to(WELL, 30)
    w.start(cut(w))
    w.start(drip(w, boss))
    count, strokes = 14_000, w.by_difficulty(5, 5, 6, 7)
    for k in itertools.count():
        along, band = w.rng.random(count), w.rng.integers(0, 6, count)
        across = w.rng.uniform(-1, 1, count) * cf.sin(180 * along)
        share = w.by_difficulty(0.48, 0.58, 0.66, 0.76)
        angle = (w.rng.integers(0, strokes, count) + share * along) * 360 / strokes
        angle += w.rng.uniform(0, 360)
        radius = 50 + (6 * band + 1.1 * across) * cf.sin(180 * along)
        stir = w.by_difficulty(0.6, 0.7, 0.85, 0.9) + 0.3 * cf.progress(w)
        colors = cf.hue(225 + 85 * cf.sin(47 * k) + 13 * band + 24 * along)
        w.fire(
            angle, (WELL[0] + radius * cf.cos(angle), WELL[1] + radius * cf.sin(angle)), 0,
            look="dot", size=0.5, color=colors, life=900,
            tag="ink", behavior=float_out(stir, w.by_difficulty(1.2, 1.4, 1.55, 1.7)),
        )  # fmt: skip
        yield w.by_difficulty(120, 98, 78, 64)


def cut(w: cf.World) -> cf.Script:
    """Ink stays thin for some frames after a shot has passed."""
    room, frames = w.by_difficulty((9, 48), (7, 40), (6, 36), (4, 28))
    while True:
        if len(w.shots):
            w.bullets.touching(w.shots, room=room).tagged("ink").data["thin"] = frames
        yield 3


def drip(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Drops that no shot can thin, for whoever stays behind one door."""
    while True:
        yield w.by_difficulty(130, 105, 85, 70)
        drops = cf.fan(w.by_difficulty(3, 5, 7, 9), w.by_difficulty(28, 40, 54, 66))
        w.fire(drops * cf.stack(3, 0.85), boss, 4, aim=True, look="orb", color="white")


@cf.behavior(state={"thin": 0})
def float_out(b: cf.Bullet, stir: float, pace: float) -> None:
    x, y, time = b.x - WELL[0], b.y - WELL[1], 0.35 * b.frame
    far = math.sqrt(x * x + y * y + 1)
    # Each wave flows along its own crests, so the ink folds and never piles up.
    swirl = stir * min(far / 300, 1)
    across = 0.5 * cf.sin(1.25 * y + time)
    rising = 0.42 * cf.sin(0.8 * (x - y) - time)
    falling = 0.34 * cf.sin(1.15 * (x + y) + 0.7 * time)
    upright = 0.3 * cf.sin(2.3 * x - 1.3 * time)
    b.vx = pace * x / far + swirl * (across + rising + falling)
    b.vy = pace * y / far + swirl * (upright + rising - falling)
    b.thin = max(b.thin - 1, 0)
    b.harmless = b.thin > 0
    b.alpha = 0.07 + 0.012 * max(20 - b.thin, 0) if b.harmless else 1
