"""Small helpers that many tests share."""

import os

import numpy as np
import pytest
from hypothesis import settings

import curtainfire as cf

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
posix = pytest.mark.skipif(os.name != "posix", reason="it needs signals, limits or fork")


def world(**options):
    """A small world with an invincible player."""
    return cf.World(**{"capacity": 4096, "invincible": True} | options)


def run(w, frames, controls=cf.Controls()):  # noqa: B008
    for _ in range(frames):
        w.step(controls)
    for pool in w.engine.pools:
        pool.validate()
    return w


def points(volley):
    return np.column_stack([volley.x, volley.y])


def close(actual, expected, tolerance=1e-3):
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance)


def same_angles(actual, expected, tolerance=1e-3):
    assert np.shape(actual) == np.shape(expected)
    close((np.asarray(actual) - expected + 180) % 360 - 180, 0, tolerance)
