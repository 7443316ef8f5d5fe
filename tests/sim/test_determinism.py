"""The digest, and the memory of a steady frame."""

import tracemalloc

from support import run, world

import curtainfire as cf


def rain(w, per_frame=40):
    while True:
        yield
        shower = cf.ring(per_frame, w.rng.uniform(0, 360))
        w.fire(shower, (192, 300), 2, turn=0.3 * (w.frame < 50), accel=0.01, life=150)


def digest(frames=300, **options):
    w = world(**{"capacity": 8000} | options)
    w.start(rain(w))
    return run(w, frames).digest()


def test_the_digest_depends_on_the_game_and_not_on_the_capacity():
    assert digest() == digest(capacity=6001) == digest(capacity=1_000_000)
    assert len({digest(), digest(seed=1), digest(301), digest(player_at=(1, 1))}) == 4


def test_the_digest_sees_one_bullet_and_their_order():
    digests = set()
    for x in ([1, 2], [2, 1], [1, 2.0001], [1]):
        w = world()
        w.fire(0, (x, 300), 0)
        digests.add(w.digest())
    assert len(digests) == 4


def test_two_worlds_do_not_affect_each_other():
    worlds = [world(capacity=8000), world(seed=5)]
    worlds[0].start(rain(worlds[0]))
    worlds[1].start(rain(worlds[1], 9))
    for _ in range(300):
        for w in worlds:
            w.step()
    assert worlds[0].digest() == digest()


def test_a_steady_frame_allocates_nothing_the_size_of_a_pool():
    w = world(capacity=100_000)
    w.start(rain(w, 500))
    run(w, 200, cf.Controls(shoot=True))
    tracemalloc.start()
    for _ in range(100):
        w.step(cf.Controls(shoot=True))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(w.bullets) > 40_000 > peak
