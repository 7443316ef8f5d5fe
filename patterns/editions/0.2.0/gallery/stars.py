import curtainfire as cf


@cf.stage(title="Shooting stars")
def stars(w: cf.World) -> cf.Script:
    """Stars and pentagons that hold their shape as they fly."""
    boss = w.enemy(at=(192, 330), hp=None, look="comet", color="yellow")
    for k in range(8):
        star = cf.star(5, 6, angle=17 * k).rigid(radius=8, grow=0.13)
        arms = cf.ring(w.by_difficulty(5, 7, 8, 9), angle=23 * k)
        w.fire(arms * star, at=boss, speed=1.4, look="dot", color=cf.hue(50 - 20 * (k % 3)))
        yield 60
        pentagon = cf.polygon(5, 6, angle=36 * k)
        w.fire(pentagon, at=boss, speed=1.7, look="star", spin=4, size=0.8, color="cyan")
        yield 60
