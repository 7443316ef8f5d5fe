"""Pool allocation. A bare Pool needs no World, so these tests are a good place to start."""

import numpy as np
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from support import run, seeded, world

import curtainfire as cf
from curtainfire.sim.core import pool as pool_module
from curtainfire.sim.core.pool import Pool

pytestmark = pytest.mark.filterwarnings("ignore:the .* pool is full")
VALUE, EXTRA = 0, 1


def new_pool(capacity):
    return Pool("test", capacity, columns=2, optional=EXTRA)


def add(pool, values):
    slots = pool.allocate(len(values))
    pool.ints[VALUE, slots] = values[: slots.stop - slots.start]


def contents(pool, column=VALUE):
    pool.validate()
    return pool.ints[column, pool.live_slots()].tolist()


def test_a_pool_fills_to_its_capacity():
    pool = new_pool(5)
    add(pool, [1, 2, 3])
    add(pool, [4, 5])
    assert contents(pool) == [1, 2, 3, 4, 5]
    assert pool.dropped == 0


def test_a_full_pool_drops_counts_and_warns_once():
    pool = new_pool(3)
    with pytest.warns(RuntimeWarning, match="full") as warned:
        add(pool, [1, 2, 3, 4, 5])
        add(pool, [6])
    assert len(warned) == 1
    assert contents(pool) == [1, 2, 3]
    assert pool.dropped == 3


def test_a_death_makes_room_at_once_and_for_ever():
    pool = new_pool(3)
    add(pool, [1, 2, 3])
    for value in range(4, 200):
        pool.kill(pool.live_slots()[1:2])
        add(pool, [value])
    assert contents(pool) == [1, 198, 199]
    assert pool.dropped == 0


def test_a_squeeze_closes_the_holes_and_keeps_the_order():
    pool = new_pool(10)
    add(pool, range(10))
    pool.kill(np.array([0, 3, 4, 8]))
    assert pool.top == 10
    pool.squeeze()
    assert pool.top == 6
    assert contents(pool) == [1, 2, 5, 6, 7, 9]


def test_a_serial_finds_its_object_after_it_moves_and_nothing_after_it_dies():
    pool = new_pool(10)
    add(pool, [10, 11, 12])
    pool.kill(np.array([0]))
    pool.squeeze()
    assert pool.slot_of(2) == 1
    assert pool.slot_of(0) == -1


def test_a_reused_slot_starts_zeroed():
    pool = new_pool(4)
    add(pool, [1, 2])
    pool.use(EXTRA, whole=True)[:2] = 7
    pool.kill(np.array([1]))
    pool.squeeze()
    add(pool, [3])
    assert contents(pool, EXTRA) == [7, 0]


def test_a_column_goes_idle_when_its_last_user_is_squeezed_out():
    pool = new_pool(4)
    add(pool, [1, 2])
    pool.use(EXTRA, whole=True)[1] = 7
    pool.kill(np.array([1]))
    pool.squeeze()
    pool.validate()
    assert not pool.used[EXTRA]


def test_a_large_pool_is_squeezed_over_several_frames_and_stays_searchable():
    count = 6 * pool_module.SQUEEZE_AT_ONCE
    pool = new_pool(count)
    add(pool, np.arange(count))
    pool.kill(np.arange(0, count, 2))
    tops = []
    for _ in range(3):
        pool.tidy()
        tops.append(pool.top)
        assert contents(pool) == list(range(1, count, 2))
    assert tops == [count, count, count // 2]


class PoolIsAList(RuleBasedStateMachine):
    """Whatever is done to it, a pool behaves like a list of (serial, value) with a length limit."""

    def __init__(self):
        super().__init__()
        self.pool, self.model, self.issued = new_pool(40), [], 0

    @rule(values=st.lists(st.integers(0, 99), max_size=30))
    def allocate(self, values):
        add(self.pool, values)
        for value in values[: 40 - len(self.model)]:
            self.model.append((self.issued, value))
            self.issued += 1

    @rule(doomed=st.sets(st.integers(0, 39)))
    def kill(self, doomed):
        places = sorted(place for place in doomed if place < len(self.model))
        self.pool.kill(self.pool.live_slots()[places])
        self.model = [entry for place, entry in enumerate(self.model) if place not in doomed]

    @rule(slots=st.integers(1, 20))
    def squeeze_a_little(self, slots):
        self.pool.squeeze_some(slots)

    @rule()
    def tidy(self):
        self.pool.tidy()

    @invariant()
    def agrees(self):
        assert contents(self.pool) == [value for _, value in self.model]
        slots, serials = self.pool.locate(np.arange(self.issued))
        assert list(zip(serials, self.pool.ints[VALUE, slots], strict=True)) == self.model
        for step in (3, 11):
            slots, _ = self.pool.locate(np.arange(0, self.issued, step))
            assert self.pool.serial[slots].tolist() == [n for n, _ in self.model if n % step == 0]


TestPoolIsAList = PoolIsAList.TestCase
TestPoolIsAList.settings = seeded


def test_a_world_keeps_its_live_bullets_when_it_is_full():
    w = world(capacity=10)
    first = w.fire(cf.ring(8), at=(100, 300), speed=0)
    second = w.fire(cf.ring(8), at=(200, 300), speed=np.arange(8))
    assert (len(first), len(second), w.dropped) == (8, 2, 6)
    assert second.speed.tolist() == [0, 1]
    assert set(first.x) == {100}


def test_a_stale_volley_cannot_touch_the_bullets_that_took_its_slots():
    w = world(capacity=8)
    old = w.fire(cf.ring(8), at=(100, 300), speed=0, life=1)
    for _ in range(20):
        run(w, 1)
        new = w.fire(cf.ring(8), at=(200, 300), speed=0, life=1)
    old.set(x=0)
    old.cancel()
    assert (len(old), new.x.tolist()) == (0, [200] * 8)


def test_a_stale_enemy_cannot_touch_the_one_that_took_its_slot():
    w = world()
    old = [w.enemy((k, 300), hp=1) for k in range(40)]
    kept = w.enemy((77, 300), hp=5)
    for enemy in old:
        enemy.leave()
    run(w, 1)
    old[0].move_to((0, 0), 1)
    old[0].kill()
    run(w, 1)
    assert (kept.position, kept.hp, kept._slot) == ((77, 300), 5, 0)
    assert (old[3].position, old[3].alive) == ((3, 300), False)
