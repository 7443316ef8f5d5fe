import curtainfire as cf


@cf.stage(title="Ricochet")
def ricochet(w: cf.World) -> cf.Script:
    """Cards bounce off the sides and the top, and change colour when they do."""
    boss = w.enemy(at=(192, 340), hp=None, look="drone", color="red")
    for k in range(7):
        for _ in range(7):
            w.fire(
                cf.fan(w.by_difficulty(6, 10, 14, 18), 250, angle=90 + 14 * cf.sin(100 * k)),
                at=boss, speed=2.2, edge="bounce", walls="left right top", bounces=2,
                look="card", color="red", script=recolor,
            )  # fmt: skip
            yield 7
        yield 80


def recolor(cards: cf.Volley) -> cf.Script:
    while True:
        yield
        cards.bounced.set(color="purple")
