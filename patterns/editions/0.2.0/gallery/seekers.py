import curtainfire as cf


@cf.stage(title="Seekers")
def seekers(w: cf.World) -> cf.Script:
    """Butterflies home in for a while, but can turn only so fast."""
    boss = w.enemy(at=(192, 360), hp=None, look="moth", color="purple")
    for _ in range(5):
        for k in range(6):
            w.fire(
                cf.fan(6, 200, angle=90), at=boss, speed=2, homing=w.by_difficulty(1, 1.4, 1.7, 2),
                edge="keep", life=420, look="butterfly", color=cf.hue(270 + 14 * k), script=tire,
            )  # fmt: skip
            yield 12
        yield 110


def tire(butterflies: cf.Volley) -> cf.Script:
    yield 140
    butterflies.set(homing=0)
