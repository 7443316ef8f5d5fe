import curtainfire as cf


@cf.stage(title="Cage")
def cage(w: cf.World) -> cf.Script:
    """Rings close in from off screen, each with one way out."""
    door = 90.0
    for k in range(9):
        bars = cf.fan(130, 360 - w.by_difficulty(70, 50, 40, 30), angle=door)
        # Fired backwards: a negative speed carries each bar from 420 px out to the centre.
        w.fire(
            bars.offset(420), at=(192, 200), speed=-1.4, life=300,
            look="shard", color=cf.hue(45 + 25 * k),
        )  # fmt: skip
        door += w.rng.choice([-55, 55])
        yield 80
