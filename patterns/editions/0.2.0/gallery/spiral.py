import curtainfire as cf


@cf.stage(title="Winding spiral")
def spiral(w: cf.World) -> cf.Script:
    """A spiral whose spin accelerates, until its arms fold into new shapes."""
    boss = w.enemy(at=(192, 290), hp=None, look="drone", color="purple")
    angle = spin = 0.0
    for k in range(450):
        spin += 0.16
        angle += spin
        arms = cf.ring(w.by_difficulty(3, 5, 6, 8), angle)
        w.fire(arms, at=boss, speed=2.2, look="rice", color=cf.hue(260 + 1.5 * k))
        yield 2
