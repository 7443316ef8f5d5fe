"""The public names, which `curtainfire` hands out."""

from .patterns.bulletml.errors import BulletMLError
from .patterns.bulletml.script import bulletml
from .patterns.formations import (
    curve,
    fan,
    line,
    polygon,
    ring,
    scatter,
    shape,
    stack,
    star,
    stroke,
)
from .patterns.loading import StageError, load
from .patterns.pictures import look
from .patterns.spells import card
from .pictures import picture
from .sim.actors.enemies import Enemy
from .sim.actors.player import Player, Stock
from .sim.bullets.formation import Formation
from .sim.bullets.volley import Remains, Volley
from .sim.core.catalog import hue
from .sim.core.controls import Controls
from .sim.core.looks import COLORS, Look
from .sim.core.trig import atan2, cos, sin
from .sim.lasers.lasers import Lasers
from .sim.stage import Stage, stage
from .sim.tasks.events import Event, all_of, any_of
from .sim.tasks.scheduler import Script, Task
from .sim.world import World

__all__ = [
    "COLORS",
    "BulletMLError",
    "Controls",
    "Enemy",
    "Event",
    "Formation",
    "Lasers",
    "Look",
    "Player",
    "Remains",
    "Script",
    "Stage",
    "StageError",
    "Stock",
    "Task",
    "Volley",
    "World",
    "all_of",
    "any_of",
    "atan2",
    "bulletml",
    "card",
    "cos",
    "curve",
    "fan",
    "hue",
    "line",
    "load",
    "look",
    "picture",
    "polygon",
    "ring",
    "scatter",
    "shape",
    "sin",
    "stack",
    "stage",
    "star",
    "stroke",
]
