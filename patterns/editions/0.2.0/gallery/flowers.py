import curtainfire as cf


@cf.stage(title="Counter-curving flowers")
def flowers(w: cf.World) -> cf.Script:
    """Two rings curve against each other, and weave petals."""
    boss = w.enemy(at=(192, 290), hp=None, look="moth", color="pink")
    for k in range(8):
        for _ in range(14):
            for turn, color in ((0.9, "pink"), (-0.9, "teal")):
                petals = cf.ring(w.by_difficulty(6, 9, 12, 14), angle=13 * k)
                w.fire(petals, boss, 1.5, accel=0.016, turn=turn, look="petal", color=color)
            yield 7
        yield 40
