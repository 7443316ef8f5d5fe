import _attacks as attacks
from _road import LEFT, RIGHT, anemone, drifters, procession, sonar, vents
from _scenery import SONG

import curtainfire as cf

MID_BOSS_CARD = cf.load("chambered-shell")
BOSS_CARDS = [cf.load(name) for name in ("sardine-run", "drowned-harp", "jelly-bloom")]


@cf.stage(title="The Singing Abyss", size=(960, 720), backdrop="deep")
def abyss(w: cf.World) -> cf.Script:
    """Stage 2: sink through bubbles and drifting jellies, towards the Siren's song."""
    w.music("deep")
    yield 90
    yield from drifters(w)
    yield 30
    for side in (LEFT, RIGHT):
        yield from procession(w, side)
    for x in (480, 220, 740):
        w.start(sonar(w, x))
        yield 120
    yield 60
    w.start(vents(w))
    yield from drifters(w)
    yield 260

    # Whoever is quick with the mid-boss gets more jellies to shoot.
    late = w.frame + 30 * 60
    yield from nautilus(w)
    while w.frame < late:
        yield from procession(w, w.rng.choice((LEFT, RIGHT)))

    for x in (240, 720):
        w.start(anemone(w, x))
    yield 330
    w.start(vents(w))
    for side in (RIGHT, LEFT):
        yield from procession(w, side)
    w.start(sonar(w, 480))
    yield 420
    yield from siren(w)


def nautilus(w: cf.World) -> cf.Script:
    w.cancel()
    boss = w.enemy(
        (1030, 640), None, clears=True, look="nautilus", drops={"bomb": 1, "point": 10},
        name="Old Nautilus", cards=1,
    )  # fmt: skip
    yield boss.move_to((480, 540), 60, curve="out")
    yield from cf.attack(w, boss, attacks.jets, hp=attacks.HP, seconds=attacks.SECONDS)
    yield from MID_BOSS_CARD(w, boss)
    boss.kill()


def siren(w: cf.World) -> cf.Script:
    w.cancel()
    boss = w.enemy(
        (840, 800), None, clears=True, look="siren", drops={"life": 1, "point": 40},
        name="Lorelei, the Siren", cards=len(BOSS_CARDS),
    )  # fmt: skip
    yield boss.move_to((480, 540), 120, via=(660, 380))
    yield from w.say("A visitor! Have you come all this way to hear me sing?", boss)
    yield from w.say("The tides have stopped. Is that your doing?", w.ship.name, w.ship.look)
    yield from w.say("Ask whoever winds the moon. But first, my song.", boss)
    w.music("duel")
    w.backdrop = SONG
    openings = attacks.whirlpool, attacks.marine_snow, attacks.breakers
    for opening, card in zip(openings, BOSS_CARDS, strict=True):
        yield from cf.attack(w, boss, opening, hp=attacks.HP, seconds=attacks.SECONDS)
        yield from card(w, boss)
    boss.harmless = True
    w.music("deep")
    boss.move_to((480, 440), 150)
    yield from w.say("Go up, then. Past the moon, where it ticks.", boss, seconds=2.5)
    w.camera.shake(12, 40)
    boss.kill()
    w.backdrop = "deep"
    yield 240
