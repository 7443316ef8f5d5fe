import math

import curtainfire as cf


@cf.stage(title="Gravity sun", backdrop="cosmos")
def sun(w: cf.World) -> cf.Script:
    """Comets swing round a sun, which draws them out into tails. It flares at the player."""
    star = w.enemy(at=(192, 250), hp=None, look="comet", color="orange")
    tail = cf.stack(70, slowest=0.87, angle=90)
    for k in range(9):
        comets = cf.ring(w.by_difficulty(3, 5, 6, 7), angle=17 * k).offset(44) * tail
        w.fire(comets, at=star, speed=3.78, look="dot", life=520, delay=20, behavior=fall(star))
        yield 35
        w.fire(cf.stack(4, 0.7), at=star, speed=2.4, aim=True, look="star", color="yellow")
        yield 35


@cf.behavior
def fall(b: cf.Bullet, star: cf.Enemy) -> None:
    dx, dy = star.x - b.x, star.y - b.y
    r2 = dx * dx + dy * dy + 100
    pull = 380 / (r2 * math.sqrt(r2))
    b.vx += pull * dx
    b.vy += pull * dy
    b.color = cf.hue(205 + 62 * b.speed)
