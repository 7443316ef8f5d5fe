import numpy as np

import curtainfire as cf


@cf.stage(title="Currents", backdrop="deep")
def currents(w: cf.World) -> cf.Script:
    """Threads of ink sink through slow eddies, which fold them. Pearls fall on the player."""
    threads = w.by_difficulty(4, 6, 7, 8)
    spouts = (np.arange(threads)[:, None] + 0.5) * w.width / threads
    x = (spouts + np.linspace(-5, 5, 5)).ravel()
    for k in range(7):
        for _ in range(36):
            ink = cf.hue(165 + 0.25 * x + 14 * k)
            w.fire(np.full(len(x), 270), (x, w.height + 8), 1, look="dot", size=0.7, color=ink,
                   life=700, behavior=drift)  # fmt: skip
            yield 2
        w.fire(270, (w.player.x, w.height + 8), 2, look="ball", color="white")
        yield 30


@cf.behavior
def drift(b: cf.Bullet) -> None:
    # Each wave flows along its own crests, so the ink never piles up.
    time = 0.5 * b.frame
    across = cf.sin(1.9 * b.y + time)
    rising = cf.sin(1.3 * (b.x - b.y) - time)
    falling = cf.sin(1.7 * (b.x + b.y) + 0.7 * time)
    b.vx = 0.6 * across + 0.45 * rising + 0.35 * falling
    b.vy = 0.45 * rising - 0.35 * falling - 1.2
