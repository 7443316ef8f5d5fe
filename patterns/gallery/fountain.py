import curtainfire as cf


@cf.stage(title="Gravity fountain")
def fountain(w: cf.World) -> cf.Script:
    """Jets arch over the top of the field and come down as rain."""
    boss = w.enemy(at=(192, 250), hp=None, look="jelly", color="cyan")
    for k in range(240):
        jets = cf.fan(w.by_difficulty(4, 6, 8, 10), 44, angle=90 + 9 * cf.sin(k * 5))
        color = cf.hue(200 + 30 * cf.sin(k * 9))
        w.fire(jets, at=boss, speed=2.9, gravity=0.025, look="shard", color=color)
        yield 4
