import math

import numpy as np

import curtainfire as cf

CORE = 720, 680
BATCHES, BATCH = 128, 8192
"""1,048,576 stars, fired over two seconds."""
REACH, UNFOLDS = 1080, 200
NOVA, GATHERS = 180, 70
"""The frames from one nova to the next, and those for which it draws the dust in first."""


@cf.card(
    "Last Word: A Million Suns",
    hp=3600, seconds=60, bonus=2_000_000, boss="peacock", size=(1440, 1080), backdrop="dark",
    capacity=1_100_000,
)  # fmt: skip
def galaxy(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Fly the dark lanes between the arms. Wherever you are, the dust gathers into a nova."""
    w.music("swarm")
    yield boss.move_to(CORE, 30)
    nova = w.enemy(CORE, None, look="wisp", color="white")
    nova.harmless, nova.alpha = True, 0
    motion = wheel(nova, w.frame, w.by_difficulty(0.7, 1.0, 1.2, 1.4))
    try:
        for k in range(BATCHES):
            (dust if k < 48 else stars)(w, motion)
            yield
        yield 2 * NOVA - BATCHES
        while True:
            nova.move_to(w.player.position, 0)
            spent = 1 - min(boss.hp / boss.max_hp, 1)
            rays = cf.ring(round(w.by_difficulty(5, 7, 10, 13) * (1 + spent)), w.frame)
            w.fire(rays.offset(6), nova.position, 0.3, accel=0.03, limit=2.4, delay=GATHERS,
                   look="star", size=1.6, color="yellow")  # fmt: skip
            yield NOVA
    finally:
        w.bullets.cancel()  # or the card's end would pay for each of the million


def dust(w: cf.World, motion: cf.Behavior) -> None:
    """The faint, harmless light of the disc, which is thickest along the arms."""
    rng, arms = w.rng, w.by_difficulty(3, 4, 5, 5)
    out = rng.random(BATCH)
    aside = rng.random(BATCH) + rng.random(BATCH) + rng.random(BATCH) - 1.5
    around = (rng.integers(0, arms, BATCH) + 0.5 * aside) * 360 / arms
    w.fire(
        around, CORE, 0, look="dot", size=0.6, glow=True, bombproof=True, edge="keep", life=3700,
        data={"out": out, "around": around, "shine": 0.0, "tint": 245 + 45 * aside}, behavior=motion,
    )  # fmt: skip


def stars(w: cf.World, motion: cf.Behavior) -> None:
    """The arms are rows of feathers, and each feather is a bunch of threads."""
    rng, arms, feathers = w.rng, w.by_difficulty(3, 4, 5, 5), w.by_difficulty(7, 8, 8, 9)
    arm, feather = rng.integers(0, arms, BATCH), rng.integers(0, feathers, BATCH)
    along, across = rng.random(BATCH), cf.sin(360 * rng.random(BATCH))
    across += 0.045 * cf.sin(1300 * across)
    kind = 77 * arm + 131 * feather
    width = cf.sin(180 * along)
    out = (feather + 0.37 * arm + 0.8 * along + 0.07 * across * width) / feathers % 1
    fold = across * cf.cos(260 * along + kind) + 0.5 * cf.sin(130 * across + 400 * along + kind)
    around = arm * 360 / arms + 30 * (along - 0.5) + 7 * width * fold
    w.fire(
        around, CORE, 0, look="dot", size=0.6, glow=True, bombproof=True, edge="keep", life=3700,
        data={"out": out, "around": around, "shine": 1.0,
              "tint": 225 + 32 * across + 45 * cf.sin(kind) * along},
        behavior=motion,
    )  # fmt: skip


@cf.behavior(state={"out": 0.0, "around": 0.0, "shine": 0.0, "tint": 0.0})
def wheel(b: cf.Bullet, nova: cf.Enemy, began: int, pace: float) -> None:
    time = b.frame - began
    laps = b.out + pace * time / 1700
    out = laps - math.floor(laps)
    folded = max(1 - time / UNFOLDS, 0)
    far = REACH * out * (0.3 + 0.7 * out) * (1 - folded * folded)
    angle = b.around + 330 * out * (1 - 0.42 * out) - 0.115 * pace * time + 200 * folded * folded
    x, y = CORE[0] + far * cf.cos(angle), CORE[1] + 0.86 * far * cf.sin(angle)
    # The outer stars begin dark, so that none lights up under the ship.
    lit = b.shine > 0 and (b.out < 0.58 or laps >= 1)
    dx, dy = x - nova.x, y - nova.y
    near = math.sqrt(dx * dx + dy * dy) + 1
    since = time % NOVA - GATHERS
    front = 8 * abs(since)
    wave = max(1 - abs(near - front) / 60, 0) * max(1 - front / 560, 0)
    push = 0 if lit else 45 * wave / near
    b.x, b.y = x + push * dx, y + push * dy
    b.harmless = not lit or folded > 0.2
    b.alpha = 0.03 + 0.62 * out * out if lit else 0.02 + 0.075 * out + 0.2 * wave
    b.color = cf.hue(b.tint + (400 - b.tint) * min(max(1.7 - 3.1 * out, 0), 1))
