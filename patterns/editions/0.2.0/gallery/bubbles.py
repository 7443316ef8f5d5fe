import numpy as np

import curtainfire as cf


@cf.stage(title="Bubble wall", backdrop="deep")
def bubbles(w: cf.World) -> cf.Script:
    """A wall of bubbles sinks. Follow the winding gap, or shoot a way of your own."""
    row, column = np.divmod(np.arange(24 * 17), 17)
    x, y = 24 * column + 12 * (row % 2), 230 + 21 * row
    wall = w.fire(np.full(len(x), 270), at=(x, y), speed=0.8, delay=30, life=950, look="bubble",
                  size=0.38, color=cf.hue(205 + 45 * cf.sin(x + y)), data={"hp": 6})  # fmt: skip
    wall.where(abs(x - 192 - 110 * cf.cos(15 * row)) < w.by_difficulty(56, 44, 40, 36)).cancel()
    while wall:
        yield
        if struck := wall.touching(w.shots, room=4):
            w.shots.touching(struck, room=4).cancel()
            hurt(struck)


def hurt(bubbles: cf.Volley) -> None:
    hp = bubbles.data["hp"] - 1
    bubbles.set(data={"hp": hp}, color=cf.hue(40 - 18 * hp))
    burst = bubbles.where(hp == 0)
    bubbles.world.fire(cf.ring(14).offset(8), at=burst, speed=1.2, drag=0.05, life=36, look="dot",
                       color="white", alpha=0.3, harmless=True)  # fmt: skip
    burst.cancel()
