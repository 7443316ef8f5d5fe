"""Stages whose answer is known, for the autopilot."""

import numpy as np

import curtainfire as cf


def _wall(w, gap_at=None, gap=24, speed=1.5):
    """Touching bullets across the field, but for `gap` pixels between two hitboxes."""
    x = np.arange(0.0, w.width + 8, 6)
    if gap_at is not None:
        side = gap / 2 + 5 + x
        x = np.concatenate([gap_at - side, gap_at + side])
        x = x[(x > -8) & (x < w.width + 8)]
    w.fire(np.full(len(x), 270), (x, w.height), speed, radius=5)


@cf.stage
def far_gap(w):
    _wall(w, gap_at=30)


@cf.stage(size=(1440, 1080))
def very_far_gap(w):
    _wall(w, gap_at=1380, speed=3)


@cf.stage
def no_gap(w):
    _wall(w)


@cf.stage
def slalom(w):
    for gap_at in (30, 350, 60, 330):
        _wall(w, gap_at, speed=2)
        yield 100


@cf.stage
def knives(w):
    """They stop, then turn on the player."""

    def strike(volley):
        yield 50
        volley.aim()
        volley.set(speed=7, accel=0)

    for k in range(30):
        w.fire(cf.ring(36, 5 * k), (192, 300), 5, accel=-0.1, limit=0, look="knife", script=strike)
        yield 20


@cf.stage
def sniper(w):
    for _ in range(5):
        w.fire(0, (192, 440), 6, aim=True)
        yield 30


@cf.stage
def bolt_from_blue(w):
    """Shots too fast to react to: the player must know when they come."""
    for _ in range(10):
        w.fire(0, (192, 430), 90, aim=True)
        yield 27
