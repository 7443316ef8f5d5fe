import numpy as np

import curtainfire as cf

CARDS = [
    cf.load(name)
    for name in ("murmuration", "singing-sand", "floating-ink", "heliotrope", "galaxy")
]


@cf.stage(title="The Living Sky", size=(1440, 1080), backdrop="cosmos", capacity=1_100_000)
def extra(w: cf.World) -> cf.Script:
    """Extra: with the Orrery stopped, the sky has begun to move by itself."""
    w.music("swarm")
    boss = w.enemy(
        (720, 1180), None, clears=True, look="peacock", name="Myriad", cards=len(CARDS),
        drops={"point": 60},
    )  # fmt: skip
    yield 90
    yield boss.move_to((720, 800), 120, via=(1100, 700))
    yield from w.say("You stopped the clock that kept us all in rows.", boss)
    yield from w.say("Now every spark goes where it likes. And they all like you.", boss)
    for card in CARDS[:-1]:
        yield from card(w, boss)
    yield from w.say("Have you been counting us? Then count these.", boss)
    yield from CARDS[-1](w, boss)
    boss.kill()
    yield from scatter(w, boss.position)


def scatter(w: cf.World, at: tuple[float, float]) -> cf.Script:
    """Myriad comes apart into harmless sparks, which open like the seeds of a sunflower."""
    w.camera.shake(14, 60)
    out = np.sqrt(np.linspace(0, 1, 40_000))
    around = 137.50776 * np.arange(len(out))
    speed = 16 * out * (1 + 0.16 * cf.sin(12 * around + 900 * out))
    sparks = w.fire(
        around, at, speed, drag=0.02, turn=0.5 - 0.6 * out, life=240, look="dot", size=0.7,
        color=cf.hue(50 - 220 * out), glow=True, harmless=True,
    )  # fmt: skip
    for left in range(240, 0, -4):
        sparks.set(alpha=min(left / 160, 1))
        yield 4
    yield 60
