import numpy as np

import curtainfire as cf


@cf.card(
    "Fox Sign: Will-o'-the-Wisp Waltz",
    hp=780, seconds=18, bonus=200_000, boss="lantern", size=(960, 720), backdrop="night",
)  # fmt: skip
def foxfire(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Wreaths of cold flame wheel round the lantern, and whirl away in three-four time."""
    w.music("marsh")
    yield boss.move_to((480, 490), 30)
    while True:
        for way, hue in ((1, 150), (-1, 280)):
            for beat in range(3):
                w.start(wreath(w, boss, way, beat, hue + 25 * beat))
                yield 20
            darts = cf.fan(w.by_difficulty(3, 3, 5, 7), w.by_difficulty(40, 40, 56, 66))
            w.fire(darts * cf.stack(3, 0.8), boss, 3, aim=True, look="arrow", color="yellow")
            yield round(w.by_difficulty(45, 40, 37, 33) * (1 - cf.progress(w) / 2))


def wreath(w: cf.World, boss: cf.Enemy, way: int, beat: int, hue: float) -> cf.Script:
    count = w.by_difficulty(23, 25, 26, 27)
    tail = np.arange(10)[::-1]
    # Each flame is a round head, and a tail that thins behind it as it wheels.
    angles = cf.ring(count, 360 * w.rng.random()).angles[:, None] - way * 0.75 * tail
    flames = w.fire(
        angles, boss, 4.4 - 0.2 * beat, accel=-0.06, limit=0, orbit=boss, turn=0.7 * way,
        look="pellet", size=1.6 - 0.13 * tail, color=cf.hue(hue + 5 * tail), life=520,
    )  # fmt: skip
    yield 70
    if beat == 1 and cf.progress(w) > 1 / 3:  # the middle wreath dances against the others
        way = -way
    flames.set(turn=0.16 * way)
    flames.ease(50, speed=w.by_difficulty(1.92, 2, 2.03, 2.12))
