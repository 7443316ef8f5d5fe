import _attacks as attacks
import numpy as np

import curtainfire as cf

MID_BOSS_CARD = cf.load("perihelion")
BOSS_CARDS = [
    cf.load(name) for name in ("thirteenth-hour", "gear-train", "zodiac", "music-of-the-spheres")
]
LEFT, RIGHT = -1, 1
DRONE, GREAT_DRONE = cf.Look("drone", width=58, radius=19), cf.Look("drone", width=128, radius=40)
COMET, ORRERY = cf.Look("comet", width=124, radius=36), cf.Look("orrery", width=170, radius=36)


@cf.stage(title="The Clockwork Heavens", size=(1440, 1080), backdrop="cosmos")
def orrery(w: cf.World) -> cf.Script:
    """Stage 3: climb through the machine that turns the sky, and stop the Orrery."""
    w.music("cosmos")
    yield 60
    w.start(squadron(w, LEFT))
    yield from squadron(w, RIGHT)
    for x in (720, 360, 1080):
        w.start(flywheel(w, x))
        yield 90
    yield 90
    yield from surveyors(w)
    yield 260

    # Whoever is quick with the mid-boss gets more drones to shoot.
    interlude = w.frame + 30 * 60
    yield from comet(w)
    while w.frame < interlude - 200:
        yield from squadron(w, LEFT if w.rng.random() < 0.5 else RIGHT)
    yield max(interlude - w.frame, 0)

    for side in (LEFT, RIGHT):
        w.start(pendulum(w, side))
    yield 200
    yield from surveyors(w)
    yield 300
    yield from grand_orrery(w)


def squadron(w: cf.World, side: int) -> cf.Script:
    """A file of drones loops through the middle, throwing knives that stop and take aim."""
    for k in range(12):
        drops = {"point" if k % 2 else "power": 1}
        drone = w.enemy((720 + 750 * side, 900), 5, look=DRONE, color="yellow", drops=drops)
        drone.fly(90 + 130 * side, 5.5, turn=-0.34 * side)
        w.start(knives(w, drone, wait=30 + 8 * k), owner=drone)
        yield 16


def knives(w: cf.World, drone: cf.Enemy, wait: int) -> cf.Script:
    yield wait
    ring = cf.ring(w.by_difficulty(6, 12, 16, 20))
    blades = w.fire(ring, drone, 4, accel=-0.1, limit=0, look="knife", size=1.3, color="cyan")
    w.start(take_aim(w, blades), owner=blades)


def take_aim(w: cf.World, blades: cf.Volley) -> cf.Script:
    yield 50
    blades.aim(offset=w.by_difficulty(2, 5, 5, 5) * (blades.index % 3 - 1))
    blades.set(accel=0.08, limit=w.by_difficulty(3.4, 4, 4.5, 5), color="orange")


def flywheel(w: cf.World, x: float) -> cf.Script:
    drone = w.enemy((x, 1150), 150, look=GREAT_DRONE, color="teal", drops={"power": 4, "point": 6})
    yield drone.move_to((x, 760), 60, curve="out")
    w.start(nuts(w, drone), owner=drone)


def nuts(w: cf.World, drone: cf.Enemy) -> cf.Script:
    """Rings of hexagonal nuts."""
    hexagon = cf.polygon(6, 7).rigid(8, grow=0.025)
    nut = hexagon + cf.ring(18).rigid(3, grow=0.012)
    for k in range(5):
        ring = cf.ring(w.by_difficulty(9, 14, 18, 22), 6 * k) * nut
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
            arms = cf.ring(w.by_difficulty(5, 7, 9, 11), 270 + 34 * side * cf.sin(10 * k))
            w.fire(arms * cf.stack(2, 0.97), drone, 3.2, look="card", color=cf.hue(5 * k))
        yield 4
    drone.fly(90, 2.5)


def comet(w: cf.World) -> cf.Script:
    w.cancel()
    boss = w.enemy(
        (1520, 1100), None, clears=True, look=COMET, drops={"life": 1, "point": 10},
        name="The Herald Comet", cards=1,
    )  # fmt: skip
    yield boss.move_to((720, 810), 50, curve="out")
    yield from cf.attack(w, boss, attacks.solar_wind, hp=attacks.HP, seconds=attacks.SECONDS)
    yield from MID_BOSS_CARD(w, boss)
    boss.kill()


def grand_orrery(w: cf.World) -> cf.Script:
    w.cancel()
    w.music(None)
    boss = w.enemy(
        (720, 1180), None, clears=True, look=ORRERY, drops={"point": 80},
        name="The Grand Orrery", cards=len(BOSS_CARDS),
    )  # fmt: skip
    for y in (1040, 900, 760):  # it is let down a notch at a time
        yield boss.move_to((720, y), 24, curve="in")
        w.sound("tick")
        w.camera.shake(8, 16)
        yield 20
    yield from w.say("I turn the sky. Nothing moves in it but by my leave.", boss)
    yield from w.say("The stars turned before you were built.", w.ship.name, w.ship.look)
    yield from w.say("They ran late. Hold still, and be wound.", boss)
    w.music("doom")
    w.backdrop = watch_case()
    openings = attacks.escapement, attacks.hourglass, attacks.epicycles, attacks.conjunction
    for opening, card in zip(openings, BOSS_CARDS, strict=True):
        yield from cf.attack(w, boss, opening, hp=attacks.HP, seconds=attacks.SECONDS)
        yield from card(w, boss)
    yield from run_down(w, boss)


def run_down(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Its ticks slow, and light breaks from it. After a held breath, it bursts into stars."""
    boss.harmless = True
    w.music(None)
    w.camera.zoom(1.8, frames=200, at=boss)
    for k, wait in enumerate((10, 12, 15, 19, 25, 33, 44)):
        w.sound("tick")
        w.camera.shake(3 + k, 12)
        w.beam(
            cf.ring(2, 137.5 * k), boss, width=8 + 2 * k, turn=0.05, delay=0, life=158,
            color=cf.hue(50 - 4 * k), alpha=0.65, harmless=True,
        )  # fmt: skip
        yield wait
    w.backdrop = "dark"
    w.cancel()
    yield 70

    at = boss.position
    boss.kill()
    w.sound("bomb")
    w.camera.zoom(1, frames=14)
    w.camera.shake(34, 110)
    w.backdrop = "cosmos"
    for k in range(5):
        stars = cf.ring(720).offset(20) + cf.scatter(w.rng, 900, slowest=0.05)
        embers = w.fire(
            stars, at, 20 - 3 * k, drag=0.016, life=260, look="dot", size=1.5 - 0.15 * k,
            color=cf.hue((50, 30, 330, 260, 200)[k]), glow=True, harmless=True,
        )  # fmt: skip
        w.start(fade(embers), owner=embers)
        yield 7
    w.music("dawn")
    yield 300


def fade(embers: cf.Volley) -> cf.Script:
    for alpha in np.linspace(0.8, 0, 26):
        embers.set(alpha=alpha)
        yield 10


def watch_case() -> cf.Layer:
    """The Orrery's backdrop: dark bronze, engraved with rings that overlap."""
    x, y = np.meshgrid(*[np.arange(192.0)] * 2)
    light = np.ones_like(x)
    for shift in (0, 96):
        radius = np.sqrt(((x + shift) % 192 - 96) ** 2 + ((y + shift) % 192 - 96) ** 2)
        light += 1.4 * np.maximum(cf.cos(15 * radius) - 0.6, 0) * np.clip((102 - radius) / 2, 0, 1)
    tile = (light[..., None] * (20, 8, 8)).astype(np.uint8)
    return cf.layer(tile, scroll=0.4, width=360)
