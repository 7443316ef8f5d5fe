"""What things look like, as far as the rules care: a name, a size and a hitbox."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from . import checks

MAX_PIXELS = 2048
MAX_FRAMES = 256
Direction = Literal["right", "up", "left", "down"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)


@dataclass(frozen=True, eq=False)
class Look:
    """A picture and its hitbox, in pixels at `size=1`."""

    name: str
    width: float
    """The side of the square that the picture fills."""
    radius: float
    """The hit radius."""
    stretch: float = 0
    """How far the hitbox's centre line reaches ahead and behind. 0 makes it a circle."""
    turns: bool = False
    """Whether the picture faces the bullet's heading."""
    png: bytes | None = field(default=None, repr=False)
    """A user's own picture. Without one, the picture is the built-in one of this name."""
    frames: int = 1
    """How many frames of animation the picture holds, one under another."""
    every: int = 4
    """The frames of the game for which each is shown."""
    points: Direction = "right"
    """The side of the picture that is a bullet's front."""
    tint: bool = False
    """Whether the picture's white takes the colour of what wears it."""

    def __post_init__(self) -> None:
        checks.text("name", self.name)
        for name, least in (("width", 1), ("radius", 0), ("stretch", 0)):
            value = checks.number(name, getattr(self, name), least, MAX_PIXELS)
            object.__setattr__(self, name, value)
        for name in ("turns", "tint"):
            object.__setattr__(self, name, checks.flag(name, getattr(self, name)))
        for name, most in (("frames", MAX_FRAMES), ("every", 1 << 20)):
            object.__setattr__(self, name, checks.whole(name, getattr(self, name), 1, most))
        checks.choice("points", self.points, DIRECTIONS)
        if not isinstance(self.png, bytes | None):
            raise TypeError("png must be the bytes of a PNG file; cf.look takes a path")


BULLET_LOOKS = (
    Look("ball", 16, 5),
    Look("dot", 6, 1.5),
    Look("pellet", 10, 3),
    Look("orb", 32, 11),
    Look("bubble", 72, 26),
    Look("ring", 16, 5),
    Look("rice", 16, 2.4, stretch=3, turns=True),
    Look("shard", 20, 2.4, stretch=4, turns=True),
    Look("knife", 30, 2.2, stretch=8, turns=True),
    Look("card", 20, 4, stretch=2, turns=True),
    Look("arrow", 18, 4, turns=True),
    Look("petal", 18, 4, turns=True),
    Look("star", 20, 4.5, turns=True),
    Look("butterfly", 28, 5, turns=True),
)
SHOT_LOOKS = (Look("needle", 36, 6, turns=True), Look("leaf", 24, 8, turns=True))
ENEMY_LOOKS = (
    Look("wisp", 36, 12),
    Look("moth", 48, 15),
    Look("jelly", 48, 15),
    Look("drone", 44, 15),
    Look("lantern", 88, 28),
    Look("nautilus", 88, 28),
    Look("comet", 88, 28),
    Look("peacock", 112, 32),
    Look("empress", 128, 36),
    Look("siren", 128, 36),
    Look("orrery", 128, 36),
)
LOOKS = BULLET_LOOKS + SHOT_LOOKS + ENEMY_LOOKS

ShipLookName = Literal["crane", "kingfisher", "owl"]
SHIP_LOOKS = {name: Look(name, 36, 0) for name in get_args(ShipLookName)}
"""These are only drawn, as ships and portraits, so they have no row in a world."""

LookName = Literal[
    "ball", "dot", "pellet", "orb", "bubble", "ring", "rice", "shard", "knife", "card", "arrow",
    "petal", "star", "butterfly", "needle", "leaf", "wisp", "moth", "jelly", "drone", "lantern",
    "nautilus", "comet", "peacock", "empress", "siren", "orrery",
]  # fmt: skip
ITEMS = "point", "power", "bomb", "life"
