import curtainfire as cf


@cf.stage(title="Freeze")
def freeze(w: cf.World) -> cf.Script:
    """Everything stops, turns white, and thaws in all directions."""
    boss = w.enemy(at=(192, 330), hp=None, look="wisp", color="cyan")
    for _ in range(3):
        for k in range(30):
            spray = cf.scatter(w.rng, w.by_difficulty(5, 9, 13, 18), slowest=0.3)
            w.fire(spray, at=boss, speed=4, look="pellet", color=cf.hue(12 * k))
            yield 2
        yield 15
        frozen = w.bullets
        frozen.stop()
        frozen.set(look="shard", color="white")
        yield 70
        frozen.set(angle=w.rng.uniform(0, 360, len(frozen)), accel=0.012, limit=1.8, color="cyan")
        yield 190
