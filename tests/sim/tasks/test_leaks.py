"""Whatever a script does again and again, the world keeps no more for it."""

import gc
import sys

import pytest
from support import world

import curtainfire as cf


def sleep(frames):
    yield frames


def wait(event):
    yield event


WAYS = {
    "an event or a frame": lambda w, it: cf.any_of(it.defeated, 1),
    "a frame or an age": lambda w, it: cf.any_of(10**6 + w.frame, 1),
    "nested": lambda w, it: cf.any_of(cf.all_of(it.gone, 10**6), it.gone, 1),
    "what is over": lambda w, it: cf.any_of(it.gone, 0),
    "a glide cut short": lambda w, it: cf.any_of(it.move_to((9, 300), 10**6), 1),
    "a time limit unused": lambda w, it: w.start(sleep(1), frames=10**6),
    "a time limit met": lambda w, it: w.start(sleep(10**6), frames=1),
    "a waiter's limit": lambda w, it: w.start(wait(it.gone), it, frames=1),
    "a cancelled sleeper": lambda w, it: w.start(sleep(10**6), it).cancel(),
    "a cancelled waiter": lambda w, it: w.start(wait(cf.all_of(it.gone, 10**6))).cancel(),
    "a task's task": lambda w, it: w.start(sleep(10**6), w.start(sleep(1))),
    "a volley's script": lambda w, it: (
        w.fire(0, it, 1, life=1, script=lambda v: sleep(10**6)) and 1
    ),
    "a selection's task": lambda w, it: w.start(sleep(1), w.bullets),
    "an enemy's task": lambda w, it: (w.start(sleep(10**6), e := w.enemy(it, 1)), e.leave())[1],
    "all bullets": lambda w, it: len(w.bullets) + len(w.shots) + len(w.bullets.tagged("a")),
}


@pytest.mark.parametrize("way", WAYS)
def test_it_does_not_grow(way):
    def script():
        boss = w.enemy((99, 300), None)
        w.fire(0, boss, 0)
        while True:
            yield WAYS[way](w, boss)
            yield

    def blocks_after(frames):
        for _ in range(frames):
            w.step()
        gc.collect()
        return sys.getallocatedblocks()

    w = world()
    w.start(script())
    before = blocks_after(100)
    assert blocks_after(12_000) - before < 4000
