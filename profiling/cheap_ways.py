"""Ways through a card that take no skill: standing still, and tapping without looking."""

from collections.abc import Callable, Iterator

import numpy as np

import curtainfire as cf

Way = Callable[[cf.World], Iterator[int]]
"""It gives `dx` for each frame."""
CELL, TAP = 24, 12
"""In pixels: a square of the survey, and one tap."""


def still(w: cf.World) -> Iterator[int]:
    while True:
        yield 0


def tapping(w: cf.World) -> Iterator[int]:
    """Four taps one way and four back, to a steady beat."""
    while True:
        for way in (1, 1, 1, 1, -1, -1, -1, -1):
            yield from _tap(w, way) + [0] * 34


def tapping_at_warnings(w: cf.World) -> Iterator[int]:
    """One tap to and fro, whenever lasers are fired."""
    way = 1
    while True:
        lasers = len(w.lasers)
        yield 0
        if len(w.lasers) > lasers:
            yield from [0] * 12 + _tap(w, way)
            way = -way


def _tap(w: cf.World, way: int) -> list[int]:
    return [way] * round(TAP / w.player.focus_speed)


def cheap_captures(world: Callable[..., cf.World], places: int) -> Iterator[str]:
    """Try each way, with Shoot held, at the likeliest places. `world` makes the card's world."""
    spots, lasers = _survey(world(), places)
    for way in (still, tapping, tapping_at_warnings)[: 2 + lasers]:
        for spot in spots:
            if _captures(world(player_at=spot), way):
                yield f"{way.__name__.replace('_', ' ')} at ({spot[0]:.0f}, {spot[1]:.0f})"
                break


def _captures(w: cf.World, way: Way) -> bool:
    captures: list[cf.Happening] = []
    w.on("capture", captures.append)
    for dx in way(w):
        if w.done or w.player.hits or captures:
            break
        w.step(cf.Controls(dx=dx, focus=True, shoot=True))
    return bool(captures) and not w.player.hits


def _survey(w: cf.World, places: int) -> tuple[list[tuple[float, float]], bool]:
    """Some places close under the boss, then the quietest; and whether there were lasers."""
    x, y = np.meshgrid(*(np.arange(CELL / 2, side, CELL) for side in w.size), indexing="ij")
    visits, below, lasers = np.zeros(x.shape), np.zeros(x.shape), False
    haunts: list[tuple[float, float]] = []
    while not w.done:
        w.step()
        if w.frame % 12 == 0 and (boss := next(iter(w.enemies), None)):
            few = np.flatnonzero(~w.bullets.harmless)[:: 1 + len(w.bullets) // 20_000]
            columns = np.append(w.bullets.x[few], boss.x) // CELL
            rows = np.append(w.bullets.y[few], boss.y) // CELL
            inside = (columns >= 0) & (columns < x.shape[0]) & (rows >= 0) & (rows < x.shape[1])
            visits[columns[inside].astype(int), rows[inside].astype(int)] += 1
            below += (np.abs(x - boss.x) < 2 * CELL) & (y < boss.y - 2 * CELL)
            haunts.append(boss.position)
            lasers = lasers or len(w.lasers) > 0
    home_x, home_y = np.median(haunts, axis=0).tolist()
    spots = [(home_x, max(home_y - down, CELL)) for down in (64, 88, 112, w.height)]
    for k in range(places):
        cost = visits + (1000 * (below < below.max() / 2) if k % 2 else 0)
        best = np.unravel_index(cost.argmin(), cost.shape)
        spots.append((float(x[best]), float(y[best])))
        visits[np.hypot(x - x[best], y - y[best]) < 2 * CELL] += 500
    return spots, lasers
