import itertools
import math

import numpy as np
from _scenery import SONG

import curtainfire as cf

HOME = 480, 540
BALL = 125
"""The radius at which the sardines mill about the Siren."""


@cf.card(
    "Current Sign: The Great Sardine Run",
    hp=1600, seconds=30, bonus=400_000, boss="siren", size=(960, 720), backdrop=SONG,
)  # fmt: skip
def sardine_run(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Sardines mill about the Siren, and break off in shoals between the files of tuna."""
    w.music("duel")
    boss.move_to(HOME, 30)
    w.start(tuna(w))
    yield 30
    w.start(hatch(w, boss))
    yield 150
    for k in itertools.count():
        toward = cf.atan2(w.player.y - boss.y, w.player.x - boss.x)
        break_off(w, boss, toward)
        if cf.progress(w) > 0.5:  # a second shoal cuts off one way out
            break_off(w, boss, toward + (42, -42)[k % 2])
        yield w.by_difficulty(320, 160, 134, 120)


def hatch(w: cf.World, boss: cf.Enemy) -> cf.Script:
    while True:
        count = round(w.by_difficulty(12, 30, 39, 48) * (1 + cf.progress(w)))
        if len(w.bullets.tagged("milling")) < 50 * count:
            # They hatch beside the Siren, so that there is no shelter inside the ball.
            fry = cf.Formation.of(60, angle=55) * cf.scatter(w.rng, count, 40, radius=24)
            w.fire(
                fry.turned(7 * w.frame), boss, 2, delay=16, look="rice", size=0.55, color="cyan",
                tag="milling", behavior=swim(boss, 0, 0),
            )  # fmt: skip
        yield 4


def break_off(w: cf.World, boss: cf.Enemy, angle: float) -> None:
    """The sardines that are about to face that way leave the ball."""
    ball = w.bullets.tagged("milling")
    facing = cf.cos(cf.atan2(ball.y - boss.y, ball.x - boss.x) - angle + 70)
    pace = w.by_difficulty(2.3, 2.45, 2.65, 2.9)
    ball.where(facing > 0.35).set(tag="running", behavior=swim(boss, angle, pace))


@cf.behavior(sight=18)
def swim(b: cf.Bullet, home: cf.Enemy, angle: float, pace: float) -> None:
    """With a `pace`, it follows a winding current out from `home`. With none, it circles there."""
    x, y, near = b.x - home.x, b.y - home.y, b.crowd
    if pace:
        along, across = x * cf.cos(angle) + y * cf.sin(angle), y * cf.cos(angle) - x * cf.sin(angle)
        course = angle + cf.atan2(50 * cf.sin(1.1 * along) - across, 70)
    else:
        course = cf.atan2(y, x) + 90 + cf.atan2(math.hypot(x, y) - BALL, 70)
    b.vx += 0.16 * cf.cos(course) + 0.06 * (near.vx - b.vx) + 0.3 * (b.random() - 0.5)
    b.vy += 0.16 * cf.sin(course) + 0.06 * (near.vy - b.vy) + 0.3 * (b.random() - 0.5)
    huddle = 0.02 if near.count < 22 else -0.02
    b.vx += huddle * (near.x - b.x)
    b.vy += huddle * (near.y - b.y)
    away_x, away_y = b.x - b.player.x, b.y - b.player.y
    away = math.hypot(away_x, away_y)
    if away < 50:  # too shy to spare a player in their midst
        b.vx += 0.07 * away_x / (away + 1)
        b.vy += 0.07 * away_y / (away + 1)
    b.speed += 0.1 * (max(pace, 1.8) - b.speed)
    flash = 50 * cf.sin(3 * b.angle)  # their flanks catch the light as they turn
    b.color = cf.rgb(110 + 2 * flash, 205 + flash, 255)


def tuna(w: cf.World) -> cf.Script:
    """Files of big fish cross left and right as they sink."""
    sink, ways = w.by_difficulty(0.8, 0.95, 1.1, 1.2), itertools.cycle((1, -1))
    depth = w.by_difficulty(180, 116, 96, 86)
    for y in np.arange(w.height + 20, 260, -depth)[:0:-1]:  # the sea is already full
        w.start(file(w, y, next(ways), sink))
        yield
    for way in ways:
        w.start(file(w, w.height + 20, way, sink))
        yield round(depth / sink)


def file(w: cf.World, y: float, way: int, sink: float) -> cf.Script:
    apart, cruise = w.by_difficulty(200, 156, 140, 126), w.by_difficulty(0.6, 0.75, 0.9, 1.0)
    frames = round((y + 60) / sink)
    along = np.arange(-cruise * frames - apart, w.width + apart, apart) + apart * w.rng.random()
    x = along if way > 0 else w.width - along
    colors = cf.hue((320 if way > 0 else 25) - 1.1 * FISH.x)
    school = w.fire(
        cf.Formation.of(way * FISH.x, FISH.y, cf.atan2(-sink, way * cruise)),
        (x[:, None], y), np.sqrt(sink * sink + cruise * cruise),
        look="dot", size=0.7, color=colors, delay=60, life=frames,
    )  # fmt: skip
    yield 60
    yield school.ease(30, by=12)
    while len(school):
        yield school.ease(60, by=-24)
        yield school.ease(60, by=24)


def fish() -> cf.Formation:
    """A fish that faces along +x: its outline, a gill, a stripe and an eye."""
    t = np.linspace(0, 1, 17)
    x = np.append(34 - 54 * t, [-35, -29])
    y = np.append(13 * cf.sin(172 * np.sqrt(t * np.sqrt(t))), [12, 0])
    side = cf.stroke(x, y) + cf.stroke([18, 15, 14], [10, 5, 0])
    marks = cf.stroke([8, -12], 0) + cf.stroke([24, 23], 2, gap=1)
    return side + cf.Formation.of(side.x, -side.y) + marks


FISH = fish()
