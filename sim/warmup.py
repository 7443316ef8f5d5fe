"""Run every kernel of the simulation once, so that none compiles in the middle of play."""

import numpy as np

from .bullets.formation import Formation
from .bullets.volley import Volley
from .core.colors import hue
from .core.controls import Controls
from .core.trig import atan2, sin
from .replay.recording import check_byte
from .tasks.scripts import Script
from .world import World


def warm_up() -> None:
    w = World(capacity=256, invincible=True)
    pair = Formation(2, sin(0.0) + atan2(1.0, 1.0), 180.0)

    def steer(volley: Volley) -> Script:
        volley.ease(2, speed=1, by=90)
        yield
        volley.where(volley.angle >= 0).release()
        volley.within(50, w.player).aim()
        yield 9

    boss = w.enemy((100, 100), 1, drops={"power": 1})
    w.fire(pair, boss, sin(np.ones(2)), gravity=0.1, drag=0.1, orbit=boss, life=2, script=steer)
    w.fire(pair, boss, 1, homing=1, target=boss, color=hue(0)).touching(w.beam(pair, boss, delay=0))
    w.cancel((0, 0), 1)
    w.engine.enemies.moving()
    for frame in range(6):
        w.step(Controls(shoot=True, bomb=frame == 2))
        w.bullets.touching(w.shots)
        if frame == 3:
            boss.kill()
    w.engine.bullets.squeeze()
    w.engine.bullets.slot_of(0)
    w.engine.bullets.locate(np.zeros(1, np.int64))
    w.digest()
    check_byte(w)
