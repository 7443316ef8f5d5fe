"""Uses as much of the engine as it can. Do not edit it: frozen.replay was recorded on it."""

import numpy as np

import curtainfire as cf


@cf.stage(size=(480, 560))
def frozen(w):
    for k in range(6):
        wisp = w.enemy((60 + 70 * k, 540), 6, drops={"power": 8, "point": 3})
        wisp.fly(250 + 8 * k, 1.5, turn=0.1)
        w.fire(cf.fan(3, 25) * cf.stack(2), wisp, 3, aim=True, look="rice", delay=10)
        yield 20
    boss = w.enemy((240, 600), None, clears=True)
    yield boss.move_to((240, 420), 60, via=(60, 480))
    yield from w.card(boss, motions(w, boss), name="Motions", hp=900, seconds=9)
    yield from w.card(boss, lasers(w, boss), name="Lasers", hp=None, seconds=6)
    boss.kill()


def motions(w, boss):
    while True:
        angle = w.rng.uniform(0, 360)
        w.fire(cf.ring(90, angle), boss, 4, accel=-0.08, limit=1.2, turn=0.3, look="dot")
        w.fire(cf.scatter(w.rng, 20, 90, 90), boss, 3, gravity=0.04, wind=0.005, spin=3)
        w.fire(cf.ring(4, angle), boss, 2, homing=1.5, life=120, look="butterfly")
        w.fire(cf.ring(5, angle), boss, 3, edge="bounce", bounces=2, look="card", tag="card")
        w.fire(cf.star(5, 3, angle=angle), boss, 2, edge="wrap", life=200, size=0.5)
        w.fire(cf.ring(12), boss, 1, orbit=boss, turn=2, look="knife", script=strike)
        rockets = w.fire(np.array([200.0, 340.0]), boss, 2 + cf.sin(angle), life=40)
        boss.move_to((240 + 120 * cf.cos(angle), 420), 50)
        yield 40
        w.fire(cf.ring(10), rockets, 1.5, relative=True, color=cf.hue(angle), look="pellet")
        w.bullets.tagged("card").within(150, w.player).set(speed=2)
        yield 20


def strike(knives):
    yield 40
    knives.release()
    yield knives.ease(25, speed=0.5, by=70)
    knives.where(knives.index % 2 == 0).aim()
    knives.set(accel=0.05, limit=4)


def lasers(w, boss):
    while True:
        w.beam(cf.ring(3, w.rng.uniform(0, 120)), boss, turn=0.4, delay=30, life=50)
        w.bolt(cf.fan(3, 40), boss, 6, aim=True)
        w.trail(cf.ring(6, cf.atan2(w.player.y - boss.y, w.player.x - boss.x)), boss, 3, turn=0.8)
        yield 70
