import curtainfire as cf


@cf.stage(title="Aimed fans and stacks")
def aimed_fans(w: cf.World) -> cf.Script:
    """Odd fans make you move; even fans punish moving too far."""
    boss = w.enemy(at=(192, 380), hp=None, look="moth", color="orange")
    for k in range(8):
        boss.move_to((192 + (90 if k % 2 else -90), 380), frames=110)
        odd = cf.fan(w.by_difficulty(3, 7, 9, 11), 100) * cf.stack(6, slowest=0.45)
        w.fire(odd, at=boss, speed=3.2, aim=True, look="arrow", color="red")
        yield 50
        for _ in range(5):
            w.fire(cf.fan(10, 150), at=boss, speed=2.2, aim=True, look="rice", color="yellow")
            yield 6
        yield 30
