import curtainfire as cf


@cf.stage(title="Knife flower")
def knives(w: cf.World) -> cf.Script:
    """Knives fan out, hang in the air, and turn on you."""
    boss = w.enemy(at=(192, 320), hp=None, look="drone", color="blue")
    for _ in range(4):
        for k in range(6):
            ring = cf.ring(w.by_difficulty(16, 28, 36, 48), angle=4 * k)
            w.fire(
                ring, at=boss, speed=3.6 - 0.3 * k, accel=-0.05, limit=0,
                look="knife", color="blue", script=strike,
            )  # fmt: skip
            yield 10
        yield 170


def strike(knives: cf.Volley) -> cf.Script:
    yield 80
    knives.aim()
    knives.set(color="red")
    yield 20
    knives.set(accel=0.1, limit=3.5)
