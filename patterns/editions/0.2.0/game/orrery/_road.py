"""The enemies on the way to the bosses."""

import numpy as np

import curtainfire as cf

LEFT, RIGHT = -1, 1
DRONE, GREAT_DRONE = cf.Look("drone", width=58, radius=19), cf.Look("drone", width=128, radius=40)


def squadron(w: cf.World, side: int) -> cf.Script:
    """A file of drones loops through the middle, throwing knives that stop and take aim."""
    for k in range(12):
        drops = {"point" if k % 2 else "power": 1}
        drone = w.enemy((720 + 750 * side, 900), 5, look=DRONE, color="yellow", drops=drops)
        drone.fly(90 + 130 * side, 5.5, turn=-0.34 * side)
        w.start(knives(w, drone, wait=30 + 8 * k))
        yield 16


def knives(w: cf.World, drone: cf.Enemy, wait: int) -> cf.Script:
    """A drone that is shot down lets go of them at once."""
    yield cf.any_of(wait, drone.gone)
    ring = cf.ring(w.by_difficulty(1, 4, 8, 20))
    blades = w.fire(ring, drone, 4, accel=-0.1, limit=0, look="knife", size=1.3, color="cyan")
    yield 50
    blades.aim(offset=w.by_difficulty(1, 3, 5, 5) * (blades.index % 3 - 1))
    blades.set(accel=0.08, limit=w.by_difficulty(3, 3.4, 4, 5), color="orange")


def flywheel(w: cf.World, x: float) -> cf.Script:
    drone = w.enemy((x, 1150), 150, look=GREAT_DRONE, color="teal", drops={"power": 4, "point": 6})
    yield drone.move_to((x, 760), 60, curve="out")
    w.start(nuts(w, drone), owner=drone)


def nuts(w: cf.World, drone: cf.Enemy) -> cf.Script:
    """Rings of hexagonal nuts."""
    hexagon = cf.polygon(6, 7).rigid(8, grow=0.025)
    nut = hexagon + cf.ring(18).rigid(3, grow=0.012)
    for k in range(5):
        ring = cf.ring(w.by_difficulty(7, 12, 19, 28), 6 * k) * nut
        w.fire(ring, drone, 2.6, aim=True, look="dot", color=cf.hue(drone.x / 4 + 14 * k))
        yield 40
    drone.fly(90, 2.5)


def surveyors(w: cf.World) -> cf.Script:
    """Drones line up, and rule a lattice of beams across the sky."""
    for k, x in enumerate(np.linspace(90, 1350, w.by_difficulty(6, 10, 12, 14))):
        drops = {"point": 1, "power": k % 2}
        drone = w.enemy((x, 1120), 24, look=DRONE, color="purple", drops=drops)
        w.start(survey(w, drone), owner=drone)
        yield w.by_difficulty(20, 12, 10, 8)


def survey(w: cf.World, drone: cf.Enemy) -> cf.Script:
    yield drone.move_to((drone.x, 900), 50, curve="out")
    w.beam(
        cf.fan(2, 56, 270), drone, delay=70, life=130, width=14, color=cf.hue(230 + drone.x / 12)
    )
    yield 70
    w.fire(cf.stack(4, 0.8), drone, 4.5, aim=True, size=1.2, color="yellow")
    yield 130
    drone.fly(90, 3)


def pendulum(w: cf.World, side: int) -> cf.Script:
    at = 720 + 330 * side, 1150
    drone = w.enemy(at, 300, look=GREAT_DRONE, color="orange", drops={"power": 5, "point": 10})
    yield drone.move_to((drone.x, 820), 50, curve="out")
    w.start(swing(w, drone, side), owner=drone)


def swing(w: cf.World, drone: cf.Enemy, side: int) -> cf.Script:
    for k in range(72):
        if k % 9 < w.by_difficulty(4, 6, 6, 7):  # the pauses leave doors in the ribbons
            arms = cf.ring(w.by_difficulty(4, 6, 10, 15), 270 + 34 * side * cf.sin(10 * k))
            w.fire(arms * cf.stack(2, 0.97), drone, 3.2, look="card", color=cf.hue(5 * k))
        yield 4
    drone.fly(90, 2.5)
