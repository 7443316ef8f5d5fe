"""Any number of threads gives the same bits, and they survive fork, errors and other worlds."""

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import posix, run

import curtainfire as cf
from curtainfire.sim.core.threads import shares, side_by_side


@cf.behavior(state={"turns": 0}, sight=20)
def mill(b):
    b.vx += 0.1 * (b.crowd.vx - b.vx) + b.random() - 0.5
    b.turns += b.vx > 0


def crowded(threads, frames=24):
    """Enough bullets to be shared out, of which enough die to be squeezed."""
    w = cf.World(capacity=900_000, invincible=True, threads=threads)
    x, y, angle = w.rng.random((3, 440_000)) * [[384], [448], [360]]
    lives = w.rng.integers(1, 60, len(x))
    w.fire(angle, (x, y), 2, turn=1, accel=0.01, life=lives, gravity=0.01, edge="bounce")
    w.fire(angle, (y, x), 1, behavior=mill, life=lives, homing=1)
    run(w, frames, cf.Controls(dx=1))
    return w.digest(), w.player.hits, w.player.grazes, w.engine.hit_by


@pytest.fixture(scope="module")
def alone():
    return crowded(1)


def test_any_number_of_threads_gives_the_same_bits(alone):
    assert crowded(2) == crowded(5) == alone
    assert any(thread.name.startswith("curtainfire") for thread in threading.enumerate())


def test_worlds_on_threads_of_their_own_do_not_meet(alone):
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(crowded, (2, 3))) == [alone, alone]


@posix
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_has_threads_of_its_own():
    expected = crowded(2, frames=2)
    if not (child := os.fork()):
        os._exit(crowded(2, frames=2) != expected)
    assert os.waitpid(child, 0)[1] == 0


def test_no_job_is_left_running_after_an_interrupt():
    finished = []

    def interrupted():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        side_by_side([interrupted, lambda: finished.append(time.sleep(0.05))])
    assert finished


def test_python_can_exit_after_ctrl_c_as_a_worker_starts():
    ask = """if True:
        import signal, threading
        from curtainfire.sim.core.threads import side_by_side
        start = threading.Thread.start
        threading.Thread.start = lambda it: (start(it), signal.raise_signal(signal.SIGINT))
        try:
            side_by_side([int, int])
        except KeyboardInterrupt:
            print("interrupted")
    """
    assert (
        subprocess.check_output([sys.executable, "-c", ask], timeout=60).strip() == b"interrupted"
    )


def test_a_small_job_is_not_shared_and_a_large_one_is_covered_once():
    assert shares(299_999, 8) == [range(299_999)]
    parts = shares(1_000_003, 4)
    assert len(parts) == 4 and [k for part in parts for k in part] == list(range(1_000_003))


def test_a_replay_does_not_depend_on_threads():
    assert cf.Recorder(cf.load("spiral"), threads=3, seed=1).replay().options == {"seed": 1}


def test_shares_begin_on_whole_blocks():
    """A kernel rounds its end up, and would otherwise move some bullets twice."""
    assert [part.start % 4096 for part in shares(1_000_003, 4)] == [0] * 4
