import curtainfire as cf


@cf.stage(title="Gravity fountain")
def fountain(w: cf.World) -> cf.Script:
    """Jets arch over the top of the field and come down as rain."""
    boss = w.enemy(at=(192, 250), hp=None, look="jelly", color="cyan")
    for k in range(240):
        sway = 90 + 14 * cf.sin(k * 5)
        jets = cf.scatter(w.rng, w.by_difficulty(3, 5, 7, 9), 36, angle=sway, slowest=0.75)
        color = cf.hue(200 + 30 * cf.sin(k * 9))
        w.fire(jets, at=boss, speed=3.1, gravity=0.025, look="rice", color=color)
        yield 4
