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
from .patterns.games import Ending, Game
from .patterns.loading import StageError, load
from .patterns.pictures import layer, look
from .patterns.spells import attack, card, progress
from .replays import open_replay
from .sim.actors.enemies import Enemy
from .sim.actors.items import Item
from .sim.actors.player import Player, Stock
from .sim.bullets.behaviors.bullet import Bullet
from .sim.bullets.behaviors.defining import Behavior, Binding, behavior
from .sim.bullets.formation import Formation
from .sim.bullets.remains import Remains
from .sim.bullets.volley import Volley
from .sim.core.colors import COLORS, Color, hue, rgb
from .sim.core.controls import Controls
from .sim.core.looks import Look, LookName
from .sim.core.scenery import Camera, Layer
from .sim.core.trig import atan2, cos, sin
from .sim.hazards import Hazards
from .sim.lasers.lasers import Lasers
from .sim.pilot.bot import Bot
from .sim.replay import Recorder, Replay
from .sim.rules.happenings import Happening, Listener
from .sim.rules.scoring import Scoring
from .sim.rules.ship import Ship
from .sim.stage import Stage, stage
from .sim.tasks.events import Event, all_of, any_of
from .sim.tasks.scheduler import Task
from .sim.tasks.scripts import Script
from .sim.world import Difficulty, World
from .view import View, picture

__all__ = [
    "COLORS",
    "Behavior",
    "Binding",
    "Bot",
    "Bullet",
    "BulletMLError",
    "Camera",
    "Color",
    "Controls",
    "Difficulty",
    "Ending",
    "Enemy",
    "Event",
    "Formation",
    "Game",
    "Happening",
    "Hazards",
    "Item",
    "Lasers",
    "Layer",
    "Listener",
    "Look",
    "LookName",
    "Player",
    "Recorder",
    "Remains",
    "Replay",
    "Scoring",
    "Script",
    "Ship",
    "Stage",
    "StageError",
    "Stock",
    "Task",
    "View",
    "Volley",
    "World",
    "all_of",
    "any_of",
    "atan2",
    "attack",
    "behavior",
    "bulletml",
    "card",
    "cos",
    "curve",
    "fan",
    "hue",
    "layer",
    "line",
    "load",
    "look",
    "open_replay",
    "picture",
    "polygon",
    "progress",
    "rgb",
    "ring",
    "scatter",
    "shape",
    "sin",
    "stack",
    "stage",
    "star",
    "stroke",
]
