"""A whole frame with no window, `step` and `cf.picture`, beside pygame-ce's blits alone.

pygame-ce blits one picture, neither turned nor tinted, from a list that is made before the clock
starts, on one core. Ours moves and collides every bullet, and draws each in its own colour.
"""

import os
from collections.abc import Callable

import harness
import numpy as np
from scenes import FIELD, bullet_image, scattered

import curtainfire as cf
from curtainfire.render.paint.atlas import Atlas
from curtainfire.render.scene.scene import Scene

os.environ |= {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
CASES: dict[str, Callable[[int | None], cf.World]] = {
    "50,000 balls of 16 px": lambda threads: scattered(50_000, "ball", threads),
    "200,000 dots of 6 px": lambda threads: scattered(200_000, "dot", threads),
    "1,000,000 dots of 6 px": lambda threads: scattered(1_000_000, "dot", threads),
    "50,000 grains of rice, of 16 px": lambda threads: scattered(50_000, "rice", threads),
    "50,000 stars that spin, of 10 to 30 px": lambda threads: scattered(
        50_000, "star", threads, spin=3, size=np.linspace(0.5, 1.5, 50_000)
    ),
    "2,000 balls of 16 px": lambda threads: scattered(2000, "ball", threads),
}


def blits(w: cf.World) -> Callable[[], object]:
    import pygame

    screen, bullets = pygame.display.set_mode(FIELD), w.bullets
    image = bullet_image(bullets.look[0])
    sprite = pygame.image.frombytes(image.tobytes(), image.size, "RGBA").convert_alpha()
    corners = np.column_stack([bullets.x, FIELD[1] - bullets.y]) - image.width / 2
    batch = [(sprite, (x, y)) for x, y in corners.astype(int).tolist()]
    return lambda: screen.fblits(batch)


def row(name: str, threads: int | None) -> harness.Row:
    w, scene = CASES[name](threads), Scene(Atlas())

    def frame() -> None:
        w.step()
        cf.picture(w)

    for _ in range(3):
        frame()
    theirs, ours = harness.seconds(blits(w)), harness.seconds(frame, at_least=0.05)
    step, draw_list = harness.seconds(w.step), harness.seconds(lambda: scene.compose(w))
    return {
        "scene": name,
        "our cores": w.threads,
        "pygame-ce ms": theirs * 1e3,
        "our ms": ours * 1e3,
        "times as fast": theirs / ours,
        "step ms": step * 1e3,
        "draw list ms": draw_list * 1e3,
        "draw list / step": draw_list / step,
    }


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--threads", type=harness.count, help="(default: as many as help)")
    parser.add_argument("--only", default="", metavar="TEXT", help="scenes with this in their name")
    args = parser.parse_args()
    rows = [row(name, args.threads) for name in CASES if args.only in name]
    harness.publish({"On 1440 x 1080": rows}, args.json)


if __name__ == "__main__":
    main()
