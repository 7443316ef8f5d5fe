from _attacks import decoy, pollen, tongue, wingbeats
from _road import LEFT, RIGHT, dusting_moth, lotus_moth, reeds, wisps

import curtainfire as cf

MID_BOSS_CARD = cf.load("foxfire")
BOSS_CARDS = [cf.load(name) for name in ("paper-lanterns", "ember-willow", "moth-to-flame")]


@cf.stage(title="Lantern Marsh", size=(960, 720), backdrop="marsh")
def marsh(w: cf.World) -> cf.Script:
    """Stage 1: follow the lights across the marsh at dusk, to the Moth Empress."""
    w.music("marsh")
    yield 90
    yield from wisps(w, LEFT)
    yield 60
    yield from wisps(w, RIGHT)
    yield 60
    for x in (480, 260, 700):
        w.start(lotus_moth(w, x))
        yield 130
    yield from reeds(w)
    yield 60
    w.start(wisps(w, LEFT))
    yield from wisps(w, RIGHT)
    yield 200

    # Whoever is quick with the mid-boss gets more wisps to shoot.
    late = w.frame + 29 * 60
    yield from lantern(w)
    while w.frame < late:
        yield from wisps(w, w.rng.choice((LEFT, RIGHT)))

    for x in (200, 760):
        w.start(dusting_moth(w, x))
    yield 240
    yield from reeds(w)
    for x in (300, 660):
        w.start(lotus_moth(w, x))
    for side in (RIGHT, LEFT):
        yield 150
        yield from wisps(w, side)
    yield 330
    yield from empress(w)


def lantern(w: cf.World) -> cf.Script:
    w.cancel()
    boss = w.enemy(
        (480, 790), None, clears=True, look="lantern", drops={"bomb": 1, "power": 6},
        name="Old Wick", cards=1,
    )  # fmt: skip
    boss.move_to((480, 540), 60, curve="out")
    yield from w.say("Lost, little light? Follow me. Everyone does.", boss, seconds=2.5)
    yield from cf.attack(w, boss, tongue, hp=320, seconds=10)
    yield from MID_BOSS_CARD(w, boss)
    boss.kill()


def empress(w: cf.World) -> cf.Script:
    w.cancel()
    boss = w.enemy(
        (120, 800), None, clears=True, look="empress", drops={"life": 1, "point": 30},
        name="The Moth Empress", cards=len(BOSS_CARDS),
    )  # fmt: skip
    yield boss.move_to((480, 540), 120, via=(300, 380))
    yield from w.say("The stars have stopped, and my moths cannot steer.", boss, seconds=3)
    yield from w.say(
        "Then let me by, and I will find out why.", w.ship.name, w.ship.look, seconds=2.5
    )
    w.music("duel")
    yield from w.say("Let you by? You are the brightest thing left.", boss, seconds=2.5)
    for attack, card in zip((wingbeats, pollen, decoy), BOSS_CARDS, strict=True):
        yield from cf.attack(w, boss, attack, hp=560, seconds=12)
        yield from card(w, boss)
    yield from w.say("Too bright... Ask below the water. Something sings there.", boss, seconds=3)
    boss.kill()
    yield 300
