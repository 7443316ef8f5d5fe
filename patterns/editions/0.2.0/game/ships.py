"""The game's three ships. Lengths and speeds are for a field 720 high, and grow with a larger one.

At full power, focused and under a boss, they take about 2, 2.3 and 1.7 of its health in a frame.
A bomb's lights are harmless shots; `w.cancel` and `w.hurt` do its work.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

import curtainfire as cf

RELOAD = 4
AFTERGLOW = 60
"""Frames of shield after a bomb, in which its lights fade and the player finds a way on."""
line, fan = lru_cache(cf.line), lru_cache(cf.fan)  # a ship fires the same few again and again


def scale(w: cf.World) -> float:
    return w.height / 720


def scaled(length: float) -> Callable[[cf.World], float]:
    return lambda w: length * scale(w)


def half_span(w: cf.World) -> float:
    return 9 + w.height / 54


def firepower(w: cf.World, full: float) -> float:
    """The damage of one volley, for a ship that does `full` in a frame at level 4."""
    return RELOAD * full * (2 + w.player.level) / 6


def fade(lights: cf.Volley, frames: int, alpha: float = 1) -> cf.Script:
    for left in range(frames, 0, -1):
        lights.set(alpha=alpha * min(2.5 * left / frames, 1))
        yield
    lights.cancel()


def burst(w: cf.World, at: tuple[float, float], hue: float, reach: float) -> None:
    """A ring of streaks with sparks inside it, which slow to a stop `reach` away."""
    rays = cf.ring(60) * cf.stack(2, 0.8)
    seeds = np.arange(90)
    sparks = cf.Formation.of(angle=137.5 * seeds, pace=0.75 * np.sqrt(seeds / 90))
    for shape in (rays, sparks):
        lights = w.shoot(
            shape, at, 0.08 * reach, drag=0.08, harmless=True, glow=True,
            look="needle" if shape is rays else "star",
            size=(2.2 if shape is rays else 0.7) * scale(w),
            color=cf.hue(hue + np.arange(len(shape)) % 3 * 14),
        )  # fmt: skip
        w.start(fade(lights, 36))


def feathers(w: cf.World) -> cf.Script:
    count, unit, damage = 2 + 2 * w.player.level, scale(w), firepower(w, 2)
    w.shoot(line(2, 14, 90), w.player, 18 * unit, damage=0.2 * damage, look="needle", color="pink")
    spread = fan(count, 7 / unit if w.controls.focus else 6 * count, 90)
    w.shoot(
        spread, w.player, 16 * unit, damage=0.6 * damage / count, look="leaf", color="pink",
        alpha=0.4 if w.controls.focus else 1,  # or together they are as bright as bullets
    )  # fmt: skip
    yield RELOAD


def blossom_gale(w: cf.World) -> cf.Script:
    """Waves of petals sweep the whole field."""
    at, speed = w.player.position, 15 * scale(w)
    swirl = cf.ring(12) * cf.Formation.of(angle=np.linspace(0, 26, 7), pace=np.linspace(1, 0.7, 7))
    burst(w, at, 330, 260 * scale(w))
    for frame in range(round(1.3 * max(w.size) / speed)):
        if frame % 5 == 0 and frame < 50:
            size = (2.4 - frame / 36) * scale(w)
            petals = w.shoot(
                swirl.turned(7 * frame), at, speed * (1 - frame / 110),
                turn=0.6 if frame % 10 else -0.6, spin=7, look="petal", size=size,
                color=cf.hue(345 - frame), harmless=True, glow=True, edge="keep", life=60,
            )  # fmt: skip
            w.start(fade(petals, 60, 0.8))
        w.cancel(at, speed * (frame + 4))
        w.hurt(4, at, speed * (frame + 4))
        yield
    w.player.shield = max(w.player.shield, AFTERGLOW)


def lances(w: cf.World) -> cf.Script:
    """Their speed is the same on every field, since it decides how long they touch an enemy."""
    count = 1 + w.player.level
    row = line(count, (count - 1) * (6 if w.controls.focus else 16), 90)
    w.shoot(
        row, w.player, 28, damage=firepower(w, 2.3) / count / 4.3, pierce=True,
        look="needle", size=1.6, color="cyan",
    )  # fmt: skip
    yield RELOAD


def sunlance(w: cf.World) -> cf.Script:
    """A pillar of light stands on the ship, and goes where it goes."""
    unit, across = scale(w), np.linspace(-1, 1, 11)
    burst(w, w.player.position, 175, 220 * unit)
    w.cancel(w.player, 220 * unit)
    for frame in range(110):
        half = 110 * unit * min((frame + 2) / 10, 1)
        x, y = w.player.position
        streams = cf.Formation.of(
            x=half * (across + 0.05 * cf.sin(70 * frame + 900 * across)),
            y=-50 * unit * (1 - across * across), angle=90, pace=1.3 - 0.5 * np.abs(across),
        )  # fmt: skip
        w.shoot(
            streams, (x, y + 70 * unit), 44 * unit, look="needle", harmless=True, glow=True,
            size=(7 - 4 * np.abs(across)) * unit, color=cf.hue(180 + 45 * np.abs(across)),
            alpha=0.7,
        )  # fmt: skip
        # One circle climbs the pillar again and again, since a sweep of every bullet is dear.
        w.cancel((x, y + frame % 6 * 130 * unit), 1.2 * half)
        for enemy in w.enemies:
            if abs(enemy.x - x) < half + enemy.radius and enemy.y > y - half:
                w.hurt(3.5, enemy, 1)
        if frame % 12 == 0:
            w.camera.shake(3, 14)
        yield
    burst(w, w.player.position, 175, 220 * unit)
    w.cancel(w.player, 220 * unit)
    w.player.shield = max(w.player.shield, AFTERGLOW)


def prey(w: cf.World) -> list[cf.Enemy]:
    return [enemy for enemy in w.enemies if enemy.hp < np.inf]


def seekers(w: cf.World) -> cf.Script:
    """They seek the nearest enemy, or with Focus the strongest."""
    target = max(prey(w), key=lambda enemy: enemy.hp, default=None) if w.controls.focus else None
    level, unit, damage = w.player.level, scale(w), firepower(w, 1.7)
    w.shoot(
        line(2, 12, 90), w.player, 18 * unit, damage=0.2 * damage, look="needle", color="purple"
    )
    wings = fan(2, (30 if w.controls.focus else 90) + 25 * cf.sin(9 * w.frame), 90)
    w.shoot(
        wings, w.player, 12 * unit, homing=7, target=target, life=90, damage=0.3 * damage,
        look="leaf", size=0.7 + 0.1 * level, color="yellow",
    )  # fmt: skip
    yield RELOAD


def moonfall(w: cf.World) -> cf.Script:
    """Six moons wheel out from the ship. Then each in turn falls on an enemy, and bursts."""
    unit = scale(w)
    burst(w, w.player.position, 260, 200 * unit)
    moons = [w.start(moon(w, 60 * k, 50 + 9 * k)) for k in range(6)]
    for frame in range(50):
        w.cancel(w.player, (90 + 3.5 * frame) * unit)
        yield
    yield cf.all_of(*moons)
    w.cancel(w.player, 200 * unit)
    w.player.shield = max(w.player.shield, AFTERGLOW)


def moon(w: cf.World, angle: float, wheels: int) -> cf.Script:
    unit, hue, falls = scale(w), 260 if angle % 120 else 35, 22
    x, y = w.player.position
    ball = w.shoot(
        cf.stack(2, 1), (x, y), 0, look="orb", size=np.array([2.6, 1.7]) * unit, color=cf.hue(hue),
        alpha=0.7, harmless=True, glow=True, edge="keep", life=wheels + falls + 1,
    )  # fmt: skip
    for frame in range(wheels + falls):
        if frame < wheels:
            turned, far = angle + 6 * frame, 170 * unit * frame / (frame + 12)
            x, y = w.player.x + far * cf.cos(turned), w.player.y + far * cf.sin(turned)
        else:
            foes, sky = prey(w), (w.width * (angle + 30) / 360, 0.7 * w.height)
            to_x, to_y = foes[round(angle / 60) % len(foes)].position if foes else sky
            left = wheels + falls - frame
            x, y = x + (to_x - x) / left, y + (to_y - y) / left
        ball.head_for(x, y)
        tail = w.shoot(
            0, (x, y), 0, look="bubble", size=0.8 * unit, color=cf.hue(hue), harmless=True,
            glow=True, alpha=0.25,
        )  # fmt: skip
        w.start(fade(tail, 10, 0.25))
        yield
    ball.cancel()
    burst(w, (x, y), hue, 260 * unit)
    w.cancel((x, y), 300 * unit)
    w.hurt(42, (x, y), 200 * unit)
    w.sound("defeat")
    w.camera.shake(6, 12)


SHIPS = [
    cf.Ship(
        "Crane", about="A wide fan of feathers. Its bomb sweeps the whole field.",
        look="crane", shot=feathers, bomb=blossom_gale,
        speed=scaled(5), focus_speed=scaled(2), margin=half_span,
    ),
    cf.Ship(
        "Kingfisher", about="Quick, with narrow lances that pierce. Its bomb hits the hardest.",
        look="kingfisher", shot=lances, bomb=sunlance,
        speed=scaled(6), focus_speed=scaled(2.3), margin=half_span,
    ),
    cf.Ship(
        "Owl", about="Slow, but its shots and its bomb find their own way to the enemy.",
        look="owl", shot=seekers, bomb=moonfall,
        speed=scaled(4.4), focus_speed=scaled(1.8), margin=half_span,
    ),
]  # fmt: skip
