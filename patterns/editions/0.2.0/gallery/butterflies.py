import curtainfire as cf

FLUTTER, POISE, DART = range(3)


@cf.stage(title="Butterflies", backdrop="marsh")
def butterflies(w: cf.World) -> cf.Script:
    """Each butterfly flutters out, stops to take aim, and darts, in its own time."""
    boss = w.enemy(at=(192, 300), hp=None, look="moth", color="purple")
    for k in range(10):
        swarm = cf.ring(w.by_difficulty(30, 60, 70, 80), angle=40 * k)
        w.fire(swarm, at=boss, speed=1.2, look="butterfly", size=0.6, behavior=hunt(len(swarm)))
        yield 60


@cf.behavior(state={"mood": FLUTTER, "since": 0})
def hunt(b: cf.Bullet, count: int) -> None:
    b.since += 1
    if b.mood == FLUTTER:
        b.angle += 0.5 + 2 * cf.cos(8 * b.since)
        b.color = cf.hue(180 + 0.7 * b.since)
        if b.since > 100 + 18 * cf.cos(5 * 360 * b.index / count):
            b.mood, b.since = POISE, 0
    elif b.mood == POISE:
        bearing = cf.atan2(b.player.y - b.y, b.player.x - b.x)
        b.angle += 0.15 * ((bearing - b.angle + 180) % 360 - 180)
        b.speed *= 0.88
        b.color = "yellow"
        if b.since > 60:
            b.mood, b.since = DART, 0
    else:
        b.speed = min(b.speed + 0.06, 2.6)
        b.color = "pink"
