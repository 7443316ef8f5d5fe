import curtainfire as cf


@cf.stage(title="Counter-curving flowers")
def flowers(w: cf.World) -> cf.Script:
    """Two rings curve against each other, and weave petals."""
    boss = w.enemy(at=(192, 290), hp=None, look="moth", color="pink")
    for k in range(8):
        for _ in range(12):
            for turn, color in ((0.42, "pink"), (-0.42, "teal")):
                petals = cf.ring(w.by_difficulty(6, 9, 12, 14), angle=20 * k)
                w.fire(petals, boss, speed=2, turn=turn, life=330, look="petal", color=color)
            yield 5
        yield 50
