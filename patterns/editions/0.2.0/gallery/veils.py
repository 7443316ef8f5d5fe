import curtainfire as cf


@cf.stage(title="Veils")
def veils(w: cf.World) -> cf.Script:
    """The rings have no gaps, but parts of each are ghosts. Fly through where they are faint."""
    boss = w.enemy(at=(192, 290), hp=None, look="jelly", color="purple")
    angles = cf.ring(240).angles
    for k in range(w.by_difficulty(16, 22, 25, 28)):
        speed = 1.1 + 0.07 * cf.cos(6 * angles)
        w.fire(angles, at=boss, speed=speed, look="pellet", behavior=haunt(35 * k))
        yield w.by_difficulty(36, 26, 23, 20)


@cf.behavior
def haunt(b: cf.Bullet, phase: float) -> None:
    b.harmless = cf.sin(6 * b.angle + b.age + phase) < 0
    b.alpha = 0.25 if b.harmless else 1
    b.size = 0.45 if b.harmless else 1
    b.color = "white" if b.harmless else cf.hue(390 - 0.7 * b.age)
