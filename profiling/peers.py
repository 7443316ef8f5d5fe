"""The scene of storm.c, played by Curtainfire and by the other ways that one might write it.

Every peer fires the same rings, and moves, culls, grazes and hits. The script stops unless they
agree on the number of bullets, and the Python ones on grazes too.
"""

import math
import time
from collections.abc import Iterator
from typing import Protocol

import baseline
import harness
import numpy as np
import scenes
from scenes import HEIGHT, LIFE, LIMIT, MARGIN, RADIUS, RING, WIDTH, Ring

PLAYER_X, PLAYER_Y, HIT, GRAZE = 192, 48, RADIUS + 2, RADIUS + 20


class Peer(Protocol):
    grazes: int

    def step(self, rings: list[Ring]) -> int:
        """Fire, run one frame, and count the live bullets."""


def gone(x: float, y: float) -> bool:
    return not (-MARGIN <= x <= WIDTH + MARGIN and -MARGIN <= y <= HEIGHT + MARGIN)


class PlainNumpy:
    """Float32 columns, with the dead filtered out on every frame."""

    def __init__(self) -> None:
        self.table = np.empty((10, 0), np.float32)
        self.grazes = self.hits = 0

    def step(self, rings: list[Ring]) -> int:
        x, y, speed, first, accel, turn = np.repeat(rings, RING, axis=0).T
        angle = np.radians(first + np.tile(np.arange(RING) * 360 / RING, len(rings)))
        turn = np.radians(turn)
        new = (
            x,
            y,
            np.cos(angle),
            np.sin(angle),
            speed,
            accel,
            np.cos(turn),
            np.sin(turn),
            0 * x,
            0 * x,
        )
        table = np.concatenate([self.table, np.array(new, np.float32)], axis=1)
        x, y, dx, dy, speed, accel, cos, sin, age, grazed = table
        np.minimum(speed + accel, LIMIT, out=speed)
        dx[:], dy[:] = dx * cos - dy * sin, dy * cos + dx * sin
        x += speed * dx
        y += speed * dy
        age += 1
        apart = (x - PLAYER_X) ** 2 + (y - PLAYER_Y) ** 2
        near = np.flatnonzero(apart < GRAZE**2)
        self.grazes += int(np.count_nonzero(grazed[near] == 0))
        self.hits += bool((apart[near] < HIT**2).any())
        grazed[near] = 1
        inside = (abs(x - WIDTH / 2) <= WIDTH / 2 + MARGIN) & (
            abs(y - HEIGHT / 2) <= HEIGHT / 2 + MARGIN
        )
        self.table = table.compress(inside & (age < LIFE), axis=1)
        return int(self.table.shape[1])


class Generators:
    """One Python generator for each bullet, as in an engine with a task for each."""

    def __init__(self) -> None:
        self.bullets: list[Iterator[bool]] = []
        self.grazes = self.hits = 0

    def bullet(
        self, x: float, y: float, speed: float, angle: float, accel: float, turn: float
    ) -> Iterator[bool]:
        dx, dy, grazed = math.cos(math.radians(angle)), math.sin(math.radians(angle)), False
        for _ in range(LIFE - 1):
            if accel:
                speed = min(speed + accel, LIMIT)
            if turn:
                angle += turn
                dx, dy = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            x, y = x + speed * dx, y + speed * dy
            if (apart := math.hypot(x - PLAYER_X, y - PLAYER_Y)) < GRAZE:
                self.grazes, self.hits, grazed = (
                    self.grazes + (not grazed),
                    self.hits + (apart < HIT),
                    True,
                )
            if gone(x, y):
                return
            yield True

    def step(self, rings: list[Ring]) -> int:
        for x, y, speed, first, accel, turn in rings:
            self.bullets += (
                self.bullet(x, y, speed, first + k * 360 / RING, accel, turn) for k in range(RING)
            )
        self.bullets = [bullet for bullet in self.bullets if next(bullet, False)]
        return len(self.bullets)


class Sprites:
    """A Sprite for each bullet in a SpriteList, with arcade's own collision check."""

    def __init__(self) -> None:
        import arcade

        class Bullet(arcade.SpriteCircle):
            speed = heading = accel = bend = 0.0
            age, grazed = 0, False

            def update(self, *_: object, **__: object) -> None:
                self.speed = min(self.speed + self.accel, LIMIT)
                self.heading += self.bend
                x, y = self.position
                self.position = x, y = (
                    x + self.speed * math.cos(self.heading),
                    y + self.speed * math.sin(self.heading),
                )
                self.age += 1
                if self.age >= LIFE or gone(x, y):
                    self.remove_from_sprite_lists()

        self.make, self.touching = Bullet, arcade.check_for_collision_with_list
        self.bullets: arcade.SpriteList[Bullet] = arcade.SpriteList(lazy=True)
        self.player = arcade.SpriteSolidColor(2 * GRAZE, 2 * GRAZE, PLAYER_X, PLAYER_Y)
        self.grazes = self.hits = 0

    def step(self, rings: list[Ring]) -> int:
        for x, y, speed, first, accel, turn in rings:
            for k in range(RING):
                bullet = self.make(RADIUS, (255, 0, 0, 255), center_x=x, center_y=y)
                bullet.position, bullet.speed, bullet.accel = (x, y), speed, accel
                bullet.heading, bullet.bend = (
                    math.radians(first + k * 360 / RING),
                    math.radians(turn),
                )
                self.bullets.append(bullet)
        for bullet in list(self.bullets):
            bullet.update()
        for bullet in self.touching(self.player, self.bullets, method=3):
            if (apart := math.dist(bullet.position, self.player.position)) < GRAZE:
                self.grazes += not bullet.grazed
                self.hits, bullet.grazed = self.hits + (apart < HIT), True
        return len(self.bullets)


def play(peer: Peer, per_frame: int) -> harness.Run:
    run = harness.Run([], [])
    for frame, rings in enumerate(scenes.plan(per_frame)):
        start = time.perf_counter()
        live = peer.step(rings)
        if frame >= scenes.WARM_UP:
            run.seconds.append(time.perf_counter() - start)
            run.bullets.append(live)
    return run


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument(
        "--rings", type=harness.count, default=1, help="a frame; each keeps about 8,000 alive"
    )
    args = parser.parse_args()
    w = scenes.storm_world(args.rings)
    ours = scenes.measure(w)
    with baseline.c_program() as program:
        bullets, _, each = baseline.run_c(program, args.rings, False)
    results = {
        "Curtainfire": (ours.mean_bullets, w.player.grazes, ours.ns_per_bullet),
        "C": (bullets, None, each),
    }
    peers: dict[str, Peer] = {
        "plain numpy": PlainNumpy(),
        "a generator for each bullet": Generators(),
        "arcade SpriteList": Sprites(),
    }
    for name, peer in peers.items():
        run = play(peer, args.rings)
        results[name] = run.mean_bullets, peer.grazes, run.ns_per_bullet
    rows = []
    for name, (bullets, grazes, each) in results.items():
        same = math.isclose(bullets, ours.mean_bullets, rel_tol=0.01)
        if not same or (
            grazes is not None and not math.isclose(grazes, w.player.grazes, rel_tol=0.02)
        ):
            raise SystemExit(f"{name} does other work: {bullets:.0f} bullets, {grazes} grazes")
        slower = each / ours.ns_per_bullet
        rows.append(
            {
                "peer": name,
                "bullets": round(bullets),
                "grazes": grazes,
                "ns/bullet": each,
                "times ours": slower,
            }
        )
    harness.publish({"Peers": rows}, args.json)


if __name__ == "__main__":
    main()
