"""`touching`, against every pair."""

import numpy as np
import pytest
from support import run, world


def scatter(fire, rng, count):
    at = tuple(rng.uniform(-30, 410, (2, count)))
    return fire(rng.uniform(0, 360, count), at, 0, look="knife", size=rng.uniform(0.5, 3, count))


def capsules(seen, chosen):
    """Points along each centre line, and the radii."""
    back, front = (seen.x0 + 1j * seen.y0)[chosen], (seen.x1 + 1j * seen.y1)[chosen]
    return back[:, None] + (front - back)[:, None] * np.linspace(0, 1, 41), seen.radius[chosen]


def check(found, ours, theirs, room, slack, itself=False):
    gaps = np.array([np.abs(line[:, None, None] - theirs[0]).min((0, 2)) for line in ours[0]])
    gaps -= ours[1][:, None] + theirs[1] + room
    if itself:
        np.fill_diagonal(gaps, np.inf)
    least, found = gaps.min(1), set(found.index.tolist())
    assert {*np.flatnonzero(least < -1e-3)} <= found <= {*np.flatnonzero(least < slack)}
    assert 0 < len(found) < len(least)


@pytest.mark.parametrize(("ours", "theirs", "room"), [(150, 20, 0), (20, 150, 0), (60, 60, 9)])
def test_volleys_touch_where_their_hitboxes_overlap(ours, theirs, room):
    w, rng = world(), np.random.default_rng(ours)
    one, other = scatter(w.fire, rng, ours), scatter(w.fire, rng, theirs)
    first, second = (capsules(w.hazards(), part) for part in (slice(ours), slice(ours, None)))
    check(one.touching(other, room), first, second, room, 0.5)
    check(one.touching(one, 15), first, first, 15, 0.5, itself=True)
    rng = np.random.default_rng(ours)
    scatter(w.shoot, rng, ours).cancel()
    scatter(w.shoot, rng, theirs)
    assert one.touching(w.shots, room).index.tolist() == one.touching(other, room).index.tolist()


def test_bullets_touch_lasers_once_those_are_open():
    w = world()
    v = scatter(w.fire, np.random.default_rng(0), 200)
    w.beam([30, 100], (150, 100), length=90, delay=3)
    w.bolt(200, (300, 300), 9, length=60, delay=3)
    w.trail(0, (50, 300), 6, turn=4, delay=3).set(radius=0)
    assert not len(run(w, 3) and v.touching(w.lasers))
    seen = run(w, 15).hazards()
    check(v.touching(w.lasers), capsules(seen, slice(200)), capsules(seen, slice(201, None)), 0, 1)
