import curtainfire as cf


@cf.stage(title="Lighthouse")
def lighthouse(w: cf.World) -> cf.Script:
    """Beams sweep from a drifting boss, and bolts fly between them."""
    boss = w.enemy(at=(192, 320), hp=None, look="lantern", color="orange")
    for side in (1, -1, 1, -1):
        boss.move_to((192 + 40 * side, 320), frames=220)
        spokes = cf.ring(w.by_difficulty(5, 7, 9, 11), angle=20 * side).offset(34)
        w.beam(spokes, at=boss, turn=0.22 * side, delay=50, life=150, width=18, color="orange")
        for k in range(4):
            yield 55
            w.fire(cf.ring(22, 8 * k), at=boss, speed=1.3, look="pellet", color="yellow")
        w.bolt(cf.fan(5, 70), at=boss, speed=6, aim=True, color="cyan")
