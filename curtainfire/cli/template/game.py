"""A small, whole game. Change anything, and see what happens.

curtainfire play game.py           the title page
curtainfire studio game.py:halo    one stage or card, which follows each save
curtainfire check game.py:moon     can it be dodged?
pytest                             the tests in test_game.py

The field is 384 x 448 pixels, with (0, 0) at the bottom left. Angles are degrees, and
270 is down. A script waits n frames with `yield n`, and a second has 60 frames.
"""

import curtainfire as cf

# Paths count from this file. With `tint`, white takes the `color` of what wears it.
PLANE = cf.look("art/plane.png", width=36)
DART = cf.look("art/dart.png", width=22, radius=3, points="up", tint=True)
KITE = cf.look("art/kite.png", width=56, radius=14, frames=4, every=7, tint=True)
MOON = cf.look("art/moon.png", width=96, radius=30)

# A backdrop is a list of layers, from back to front.
SKY = [
    cf.layer("art/stars.png", scroll=0.2),
    cf.layer("art/clouds.png", scroll=(0.1, -0.9), alpha=0.7),
]


def shot(w):
    """Starts again and again while Shoot is held. Power adds darts."""
    darts = cf.fan(2 + w.player.level, 4 if w.controls.focus else 16, 90)
    w.shoot(darts, w.player, 12, look=DART, color="white", alpha=0.5)
    yield 4


def bomb(w):
    """A gust clears a growing circle. The ship is shielded until this ends."""
    at = w.player.position
    w.camera.shake()
    w.shoot(cf.ring(60), at, 6, harmless=True, look="star", color="cyan", glow=True)
    for frame in range(90):
        w.cancel(at, 6 * frame)
        w.hurt(1, at, 6 * frame)
        yield


def kite(w, x, color):
    """One enemy. Its fire is a task that it owns, and so stops when it is gone."""
    drops = {"power": 2, "point": 1}
    enemy = w.enemy((x, 470), hp=8, look=KITE, color=color, drops=drops)
    enemy.fly(270, 1.3, turn=0.2 if x < 192 else -0.2)

    def fire():
        for _ in range(3):
            yield 50
            fan = cf.fan(w.by_difficulty(1, 3, 5, 7), 50)
            w.fire(fan, enemy, 2.2, aim=True, look=DART, color=color)

    w.start(fire(), owner=enemy)


@cf.stage(title="The Kites", backdrop=SKY)
def kites(w):
    """Someone has cut their strings."""
    w.music("night")  # or a file of your own, such as "theme.ogg"
    for x, color in [(60, "pink"), (324, "cyan"), (120, "orange"), (264, "lime")]:
        for _ in range(5):
            kite(w, x, color)
            yield 36
        yield 60
    yield 180
    w.gather()
    yield 60
    w.finish()


@cf.card("Moon Sign: Halo", hp=900, seconds=25, boss=MOON, backdrop=SKY)
def halo(w, boss):
    """A card ends when its health or its time runs out, so its script can loop."""
    angle = 0
    while True:
        ring = cf.ring(w.by_difficulty(12, 20, 28, 36), angle).offset(40)
        w.fire(ring, boss, 1.6, turn=0.2, look="rice", color="yellow")
        w.fire(ring, boss, 1.6, turn=-0.2, look="rice", color="purple")
        angle += 7
        yield 24


@cf.behavior
def sway(b, swing):
    """A behavior moves one bullet, `b`. It is compiled, so thousands cost little."""
    b.angle += swing * cf.cos(4 * b.age)
    b.color = cf.hue(170 + 0.6 * b.age)


@cf.card("Tide Sign: Ebb and Flow", hp=900, seconds=25, boss=MOON, backdrop=SKY)
def tide(w, boss):
    while True:
        ring = cf.ring(w.by_difficulty(8, 12, 16, 20), w.rng.uniform(0, 360))
        for _ in range(12):
            w.fire(ring.offset(40), boss, 2, look="pellet", behavior=sway(2.5))
            yield 4
        yield boss.move_to((w.rng.uniform(130, 254), 340), frames=30)


@cf.stage(title="The Moon", backdrop=SKY)
def moon(w):
    """It was trying to sleep."""
    boss = w.enemy((192, 520), hp=None, look=MOON, name="The Moon", cards=2)
    yield boss.move_to((192, 340), frames=90)
    yield from w.say("Who is flying about at this hour?", boss)
    yield from w.say("Special delivery! Please hold still.", "Paper Plane", PLANE)
    w.music("duel")
    yield from halo(w, boss)
    yield from tide(w, boss)
    boss.kill()
    yield 90
    w.finish()


# Scores and replays are kept under the title. The cards are listed in Practice.
GAME = cf.Game(
    "My Game",
    stages=[kites, moon],
    ships=[cf.Ship("Paper Plane", look=PLANE, margin=12, shot=shot, bomb=bomb)],
    ending="The Moon unfolds the plane, and reads it.\n\nIt says: Good night.",
)
