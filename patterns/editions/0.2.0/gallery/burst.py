import curtainfire as cf


@cf.stage(title="Burst, then cruise")
def burst(w: cf.World) -> cf.Script:
    """Rings leap out, brake hard, and drift on."""
    for k in range(14):
        at = w.rng.uniform(90, 294), w.rng.uniform(280, 380)
        for layer in range(3):
            ring = cf.ring(w.by_difficulty(16, 24, 32, 40), angle=7.5 * layer)
            w.fire(
                ring, at, speed=4 + layer, accel=-0.2, limit=1 + 0.25 * layer,
                delay=15, look="ring", color=cf.hue(50 * k + 20 * layer),
            )  # fmt: skip
        yield 70
