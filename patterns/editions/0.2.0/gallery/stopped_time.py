import curtainfire as cf

STOP = 100


@cf.stage(title="Stopped time")
def stopped_time(w: cf.World) -> cf.Script:
    """Time stops for all but the boss, who throws knives. Then everything goes on as it was."""
    boss = w.enemy(at=(192, 320), hp=None, look="drone", color="blue")
    for side in (1, -1, 1):
        for k in range(26):
            spiral = cf.ring(w.by_difficulty(6, 10, 12, 14), angle=5 * side * k)
            w.fire(spiral, boss, 1.7, turn=0.3 * side, look="rice", color=cf.hue(170 + 4 * k))
            yield 5
        yield 20
        yield from stop_time(w)
        yield 110


def stop_time(w: cf.World) -> cf.Script:
    held, (x, y), resumes = w.bullets, w.player.position, w.frame + STOP
    colors = held.color
    held.set(color=cf.rgb(110, 114, 130))
    for thing in (held, w.shots, w.player):
        thing.pause(STOP)
    for k in range(7):
        at = x + 230 * cf.cos(36 + 18 * k), y + 230 * cf.sin(36 + 18 * k)
        knives = w.fire(cf.fan(5, 100), at, 4.5, aim=True, accel=-0.2, limit=1.8, look="knife",
                        color=cf.hue(335 + 12 * k))  # fmt: skip
        yield 10
        knives.pause(resumes - w.frame)
    yield resumes - w.frame
    held.set(color=colors[held.index])
