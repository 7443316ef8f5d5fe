"""Compiled behaviors against the same functions as plain Python, and as citizens of a world."""

import math
import os
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from support import close, points, run, world

import curtainfire as cf
from curtainfire.studio.values import bullet_values

OLD_CPU = {
    "NUMBA_CPU_NAME": "generic",
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2",
    "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX512_ICL AVX512_SPR",
}


@cf.behavior(state={"heat": 2.0, "laps": 0})
def well(b, sun, pull, table):
    dx, dy = sun.x - b.x, sun.y - b.y
    r2 = dx * dx + dy * dy + 400
    b.vx += pull * dx / (r2 * math.sqrt(r2)) + table[b.index % 3] * cf.sin(b.frame * 7)
    b.vy += pull * dy / (r2 * math.sqrt(r2))
    b.x += 0.25 * cf.cos(cf.atan2(b.player.y - b.y, b.player.x - b.x))
    b.heat += b.age / 8
    b.laps += b.index
    b.size, b.alpha, b.harmless = 1 + b.age / 64, 1 - b.age / 64, b.index % 2 == 0


@cf.behavior(state={"seen": 0.0, "luck": 0.0}, sight=24)
def flock(b):
    b.seen, b.luck = b.crowd.count, b.random()
    b.vx += (b.crowd.vx - b.vx) / 2 + (b.crowd.x - b.x) / 1000
    b.vy += (b.crowd.vy - b.vy) / 2 + (b.crowd.y - b.y) / 1000


@cf.behavior
def dash(b, when, by, jumps):
    if b.age == when:
        if jumps:
            b.jump(b.x + by, b.y)
        else:
            b.x += by
    if b.age == when + 3:
        b.end()


def test_volleys_with_different_arguments_move_as_in_plain_python():
    w, plain, volleys = world(size=(2000, 2000)), [], []
    boss = w.enemy((1000, 1000), None)
    boss.fly(0, 1)
    for k, (sun, delay) in enumerate([(boss, 0), ((900, 950), 3), (boss, 0)]):
        w.fire(cf.ring(7), (100, 100), 1, life=2)  # these leave holes
        given = 300 + 100.5 * k, np.array([0, 0.1, -0.1]) * k
        v = w.fire(cf.ring(150), (1050, 1020), 2, delay=delay, behavior=well(sun, *given))
        sun = sun if sun is boss else SimpleNamespace(x=sun[0], y=sun[1])
        for index, (vx, vy) in enumerate(zip(v.vx, v.vy, strict=True)):
            b = SimpleNamespace(x=1050, y=1020, vx=vx, vy=vy, index=index, heat=2.0, laps=0)
            plain.append((b, delay, (sun, *given)))
        volleys.append(v)
    for frame in range(20):
        run(w, 1)
        for b, delay, given in plain:
            if frame >= delay:
                b.frame, b.age, b.player = frame, frame - delay, w.player
                well.function(b, *given)
                b.x, b.y = b.x + b.vx, b.y + b.vy
    for name in ("x", "y", "size", "alpha", "harmless", "heat", "laps"):
        read = w.bullets.data[name] if name in well.state else getattr(w.bullets, name)
        close(read, [getattr(b, name) for b, _, _ in plain], 0.01)
    volleys[0].set(behavior=None)
    before, going = points(volleys[0]), np.column_stack([volleys[0].vx, volleys[0].vy])
    close(points(run(w, 5) and volleys[0]), before + 5 * going, 0.01)


def test_a_crowd_is_the_like_bullets_nearby():
    w = world()
    near = w.fire([0, 90, 180, 90], (100, 300), 1, behavior=flock)
    lone = w.fire(0, (300, 300), 1, behavior=flock)
    w.fire(cf.ring(9), (100, 300), 1)
    w.fire(cf.ring(9), (100, 300), 1, behavior=flock, delay=5)
    w.fire(cf.ring(9), (100, 300), 1, behavior=dash(9, 0, False))
    run(w, 1)
    assert near.data["seen"].tolist() == [4] * 4 and lone.data["seen"].tolist() == [1]
    close(near.vx, [0.5, 0, -0.5, 0])
    close(near.vy, [0.25, 0.75, 0.25, 0.75])
    close([lone.vx, lone.vy], [[1], [0]])


def test_random_numbers_are_even_and_differ_by_frame_and_seed():
    draws = []
    for seed in (0, 1):
        w = world(seed=seed)
        v = w.fire(cf.ring(4000), (192, 300), 0, behavior=flock)
        draws += [run(w, 1) and v.data["luck"] for _ in range(2)]
    assert np.abs(np.corrcoef(draws) - np.eye(4)).max() < 0.06
    assert np.histogram(draws, 10, (0, 1))[0].min() > 1450


@pytest.mark.parametrize(("jumps", "hits"), [(False, 1), (True, 0)])
def test_a_shift_hits_what_it_passes_and_a_jump_does_not(jumps, hits):
    w = world(player_at=(200, 100))
    v = w.fire(0, (150, 100), 0, behavior=dash(1, 100, jumps))
    run(w, 2)
    assert (w.player.hits, len(v.hit), v.x[0]) == (hits, hits, 250)
    assert w.hazards().vx.tolist() == [100 * hits]
    assert len(run(w, 3).bullets) == 0 and v.ended.x.tolist() == [250]


def test_the_autopilot_foresees_a_behavior():
    def hits(steered):
        w, bot = world(player_at=(200, 100)), cf.Bot()
        for k in range(3):
            w.fire(0, (140, 100), 0, radius=8, behavior=dash(20 + 25 * k, 110, False))
        for _ in range(80):
            w.step(bot.controls(w) if steered else cf.Controls())
        return w.player.hits

    assert (hits(False), hits(True)) == (3, 0)


def test_the_inspector_names_a_behavior_and_its_state():
    w = world()
    w.fire(0, (100, 300), 1, behavior=well((5, 6), 300, [0.0, 0.0, 0.0]))
    shown = bullet_values(run(w, 1).engine.bullets.snapshot(0))
    assert shown["behavior"] == "well((5, 6), 300, table(3,))"
    assert (shown["heat"], shown["laps"]) == ("2", "0")


def swarm(capacity):
    w = world(capacity=capacity)
    for frame in range(90):
        w.fire(cf.ring(37, frame), (192, 300), 1.5, life=20 + frame % 9, behavior=flock)
        bound = well((100 + frame, 200), 300, [0.01, 0.02, frame / 900])
        w.fire(cf.ring(23), (150, 250), 1, life=25, behavior=bound)
        w.step()
    return w.digest()


def test_the_bits_are_the_same_for_any_capacity_and_on_an_old_processor():
    assert swarm(1700) == swarm(100_000)
    ask = f"import runpy; print(runpy.run_path({__file__!r})['swarm'](4096))"
    environment = os.environ | OLD_CPU | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.check_output([sys.executable, "-c", ask], env=environment).split() == [
        swarm(4096).encode()
    ]


STAGE = """
import numpy as np
import curtainfire as cf

STEP, TABLE = {0}, np.array([{1}])

def helper(by={2}):
    return by + {3}

def make(extra):
    @cf.behavior
    def walk(b):
        b.x += STEP + TABLE[0] + helper() + extra
    return walk

@cf.stage
def walking(w):
    w.fire(0, (0, 300), 0, behavior=make({4}))
"""


def test_a_reload_notices_each_value_that_was_frozen(tmp_path):
    values = [1, 1, 1, 1, 1]
    for place in range(5):
        values[place] += 1
        (tmp_path / "walking.py").write_text(STAGE.format(*values))
        w = run(cf.load(tmp_path / "walking.py").world(), 1)
        assert w.bullets.x.tolist() == [sum(values)]


def test_another_process_finds_the_loop_on_disk(tmp_path):
    (tmp_path / "walking.py").write_text(STAGE.format(*[9] * 5))
    run(cf.load(tmp_path / "walking.py").world(), 1)
    ask = """if True:
        import curtainfire as cf
        from curtainfire.sim.bullets.behaviors.compiling import _loops
        w = cf.load("walking.py").world()
        w.step()
        print(w.bullets.x[0], *(len(it.compiled.stats.cache_misses) for it in _loops.values()))
    """
    assert subprocess.check_output([sys.executable, "-c", ask], cwd=tmp_path).split() == [
        b"45.0",
        b"0",
    ]


def test_a_behavior_finds_its_bullets_among_older_and_newer_ones_as_they_are_squeezed():
    @cf.behavior(state={"frames": 0})
    def counts(b):
        b.frames += 1

    w = world(capacity=9000)
    old, brief, new, _ = (w.fire(cf.ring(1500), (99, 300), 0, life=n) for n in (99, 2, 99, 3))
    new.set(behavior=counts)
    run(w, 1)
    old.where(old.index == 700).set(behavior=counts)
    last = run(w, 5).fire(0, (99, 300), 0, behavior=counts)
    assert run(w, 2).engine.bullets.top == 3001 and not len(brief)
    assert old.data["frames"].tolist() == [7 * (k == 700) for k in range(1500)]
    assert set(new.data["frames"]) == {8} and last.data["frames"] == [2]
