"""Make the manual's pictures of looks and stages again: python docs/images/make.py."""

from pathlib import Path

import numpy as np
from PIL import Image

import curtainfire as cf
from curtainfire.cli import main
from curtainfire.sim.core.looks import BULLET_LOOKS

HERE = Path(__file__).parent
MOMENTS = {
    "aimed-fans": 190, "spiral": 330, "flowers": 240, "burst": 200, "fountain": 330, "freeze": 120,
    "knives": 150, "ricochet": 210, "cage": 330, "stars": 230, "fireworks": 235, "halo": 360,
    "seekers": 130, "snakes": 300, "lighthouse": 150, "ribbons": 190, "sun": 420, "starlings": 385,
    "currents": 500, "butterflies": 215, "torus": 330, "stopped-time": 235, "veils": 300,
    "bubbles": 100,
}  # fmt: skip

SCENES = {
    "galaxy": (520, 126), "murmuration": (290, 96), "singing-sand": (152, 60),
    "floating-ink": (700, 42), "heliotrope": (180, 105),
}  # fmt: skip
"""The clip of the extra stage: each card's first frame, and how many follow."""


def record(stage: str, name: str, *options: str) -> None:
    main(["record", stage, "--bot", "-o", str(HERE / name), *options], standalone_mode=False)


def looks() -> None:
    w = cf.World(size=(880, 392), player_at=(-99, -99))
    x, y = 40 + 80 * np.arange(len(cf.COLORS)), 384.0
    for look in BULLET_LOOKS:
        height = (look.width if not look.stretch else 14) + 6
        w.fire(0, (x, y - height / 2), 0, look=look.name, color=cf.COLORS)
        y -= height
    for _ in range(30):
        w.step()
    Image.fromarray(cf.picture(w)).save(HERE / "looks.png", optimize=True)


def extra() -> None:
    pictures = []
    for card, (first, frames) in SCENES.items():
        w, bot = cf.load(card).world(invincible=True, seed=1), cf.Bot(shoot=False)
        while w.frame < first + frames:
            w.step(bot.controls(w) if w.frame > first - 60 else cf.Controls())
            if w.frame > first and w.frame % 3 == 0:
                picture = Image.fromarray(cf.picture(w))
                pictures.append(picture.resize((640, 480), Image.Resampling.BOX))
    pictures[0].save(
        HERE / "extra.webp", save_all=True, append_images=pictures[1:], duration=50, quality=45
    )


if __name__ == "__main__":
    looks()
    plot = ["--plot", str(HERE / "danger.png")]
    main(["check", "orrery", "--clearance", "4", *plot], standalone_mode=False)
    extra()
    for stage, frame in MOMENTS.items():
        record(stage, f"{stage}.png", "--frames", f"{frame}", "--width", "256")
