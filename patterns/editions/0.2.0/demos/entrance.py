import curtainfire as cf


@cf.stage(title="Entrance")
def entrance(w: cf.World) -> cf.Script:
    """A boss glides in, then shoots and moves in two tasks side by side."""
    boss = w.enemy(at=(w.width / 2, w.height + 64), hp=600, clears=True)
    yield boss.move_to((w.width / 2, w.height - 128), frames=120)
    w.start(shoot(w, boss), owner=boss)
    w.start(move(w, boss), owner=boss)


def shoot(w: cf.World, boss: cf.Enemy) -> cf.Script:
    while True:
        for _ in range(5):
            w.fire(0, at=boss, speed=3, aim=True, look="arrow", color="cyan")
            yield 5
        yield 35


def move(w: cf.World, boss: cf.Enemy) -> cf.Script:
    while True:
        for side in (-1, 1):
            yield boss.move_to((w.width / 2 + 100 * side, w.height - 128), frames=120)
