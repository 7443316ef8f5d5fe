import curtainfire as cf


@cf.stage(title="Breathing halo")
def halo(w: cf.World) -> cf.Script:
    """Rings orbit a moving boss, breathe in and out, and are let go."""
    boss = w.enemy(at=(192, 320), hp=None, look="jelly", color="teal")
    for k in range(4):
        boss.move_to((192 + (70 if k % 2 else -70), 310), frames=240, via=(192, 230))
        for layer in range(4):
            w.fire(
                cf.ring(w.by_difficulty(10, 16, 20, 24) + 6 * layer).offset(36 + 20 * layer),
                at=boss, speed=0, orbit=boss, turn=1.1 if layer % 2 else -1.1, delay=20,
                look="pellet" if layer % 2 else "ring", color=cf.hue(150 + 40 * layer),
                script=breathe,
            )  # fmt: skip
        yield 260


def breathe(ring: cf.Volley) -> cf.Script:
    yield 20
    for speed in (0.8, -0.6, 0.6, -0.6, 1):
        yield ring.ease(40, speed=speed)
    ring.release()
