import itertools

import numpy as np
from _scenery import WATCH_CASE

import curtainfire as cf

HOME = 720, 680
NUMERALS = ("XII", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI")
LETTERS = {
    "I": ([0, 0], [-1, 1]),
    "V": ([0, 9, 18], [1, -1, 1]),
    "X": ([0, 18, 9, 0, 18], [1, -1, 0, -1, 1]),
}
DRAWN_AT = 600
"""The radius at which a dial is as large as its drawing."""
START = 34
"""A dial begins within the boss, so that there is no shelter inside it."""
TICK = 20


@cf.card(
    "Clock Sign: The Thirteenth Hour",
    hp=None, seconds=23, bonus=1_000_000, boss="orrery", size=(1440, 1080), backdrop=WATCH_CASE,
)  # fmt: skip
def thirteenth_hour(w: cf.World, boss: cf.Enemy) -> cf.Script:
    """Clock faces move only on the tick. Survive until the hands strike thirteen."""
    w.music("doom")
    arrived = boss.move_to(HOME, 30)
    face = yield from dial(w)
    yield arrived
    ticks_apart, stride = w.by_difficulty(9, 7, 6, 5), w.by_difficulty(17, 20, 23, 27)
    for k in range(4):
        yield
        w.start(tick(w, face, k, START + (3 - k) * ticks_apart * stride, stride))
    w.start(strike(w, boss))
    for k in itertools.count(4):
        yield ticks_apart * TICK
        w.start(tick(w, face, k, START, stride))


def tick(w: cf.World, face: cf.Formation, k: int, radius: float, stride: float) -> cf.Script:
    pace = np.sqrt(face.x**2 + face.y**2) / DRAWN_AT
    angle = 35 * k + w.rng.uniform(0, 15)
    colors = cf.hue((45, 180, 15, 260)[k % 4] + 260 * (pace - 1))
    start = cf.shape(face.x / DRAWN_AT, face.y / DRAWN_AT).turned(angle).offset(radius)
    marks = w.fire(start, HOME, 0, delay=2 * TICK, look="dot", size=0.85, color=colors)
    yield 2 * TICK
    while len(marks):
        yield marks.ease(8, speed=pace[marks.index] * stride / 8, curve="linear")
        yield marks.ease(8, speed=0, curve="linear")
        yield TICK - 16


def dial(w: cf.World) -> cf.Script:
    """Gives the hours twice round a circle, inside a broken track of minutes: one a frame."""
    half = w.by_difficulty(24, 31, 39, 50)
    track = cf.stroke(29, [-half, half]) + cf.stroke(41, [-half, half])
    for minute in np.linspace(-half, half, 5):
        track += cf.stroke([29, 41], minute)
    face = cf.ring(24).offset(DRAWN_AT) * track
    for hour in range(12):
        yield
        face += cf.ring(2, 90 - 15 * hour).offset(DRAWN_AT) * numeral(hour)
    return face


def numeral(hour: int) -> cf.Formation:
    """A Roman numeral whose top is towards +x, between two rules."""
    drawing, pen = cf.ring(0), 0
    for letter in NUMERALS[hour]:
        across, up = LETTERS[letter]
        drawing += cf.stroke(19 * np.array(up), -pen - np.array(across))
        pen += max(across) + 8
    for rule in (-19, 19):
        drawing += cf.stroke(rule, [5, 3 - pen])
    return cf.Formation.of(drawing.x, drawing.y + pen / 2 - 4)


def strike(w: cf.World, boss: cf.Enemy) -> cf.Script:
    warning = w.by_difficulty(80, 68, 58, 50)
    for hour in range(1, 14):
        color = "red" if hour == 13 else "white"
        w.beam(cf.ring(hour), boss, aim=True, delay=warning, life=22, width=20, color=color)
        yield 5 * TICK
