import _attacks as attacks
import numpy as np
from _road import LEFT, RIGHT, flywheel, pendulum, squadron, surveyors
from _scenery import WATCH_CASE

import curtainfire as cf

MID_BOSS_CARD = cf.load("perihelion")
BOSS_CARDS = [
    cf.load(name) for name in ("thirteenth-hour", "gear-train", "zodiac", "music-of-the-spheres")
]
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
    late = w.frame + 28 * 60
    yield from comet(w)
    while w.frame < late:
        yield from squadron(w, w.rng.choice((LEFT, RIGHT)))

    for side in (LEFT, RIGHT):
        w.start(pendulum(w, side))
    yield 200
    yield from surveyors(w)
    yield 300
    yield from grand_orrery(w)


def comet(w: cf.World) -> cf.Script:
    w.cancel()
    boss = w.enemy(
        (1520, 1100), None, clears=True, look=COMET, drops={"life": 1, "point": 10},
        name="The Herald Comet", cards=1,
    )  # fmt: skip
    yield boss.move_to((720, 810), 50, curve="out")
    yield from cf.attack(w, boss, attacks.solar_wind, hp=attacks.HP, seconds=attacks.SECONDS)
    yield from MID_BOSS_CARD(w, boss)
    boss.harmless = True
    yield boss.move_to((720, 810), 30)  # its swing may have ended off the field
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
    w.backdrop = WATCH_CASE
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
