"""The kernels of a frame: run the threads that are due, move bosses, and start new threads."""

import numpy as np

from curtainfire.sim.actors.enemy_pool import push
from curtainfire.sim.bullets import columns as c
from curtainfire.sim.bullets import spawn
from curtainfire.sim.core.anchors import locate
from curtainfire.sim.core.kernel import Doubles, Ints, Longs, Mask, direct, inlined
from curtainfire.sim.core.pool import View, follow

from . import bytecode as b
from . import interpreter as i
from . import memory as m
from .interpreter import execute
from .memory import Memory, enlist, release
from .motion import apply_ramps, drift, postpone, ramping, steer, vector

BLOCK = 64
"""So many threads are skipped at once, if a vectorised pass finds that none of them is due."""


@inlined
def _any_due(due: Ints, now: int) -> bool:
    count = np.int32(0)
    for place in range(len(due)):
        count |= np.int32(due[place] <= np.int32(now))
    return bool(count)


@direct
def run(
    code: Ints,
    numbers: Doubles,
    operands: Doubles,
    memory: Memory,
    births: Doubles,
    drifts: Doubles,
    ended: Longs,
    pool: View,
    used: Mask,
    enemies: View,
    player_x: float,
    player_y: float,
    now: int,
) -> tuple[int, int, int, int, int]:
    """Run every thread that is due, and list the bodies of the emitters that end in `ended`.

    Gives the numbers of bullets fired and vanished, emitters ended and threads, and any fault.
    """
    threads, cells, due, roster, counters = memory
    bullets, serial, alive, top, _ = pool
    born = bullets[c.BORN].view(np.int32)
    for counter in range(m.FIRED, m.COUNTERS):
        counters[counter] = 0
    counters[m.DRIFTING] = drift(drifts, counters[m.DRIFTING], bullets, serial, alive, top, now)
    listed = counters[m.LISTED]
    for block in range(0, listed, BLOCK):
        stop = min(block + BLOCK, listed)
        for place in range(block, stop if _any_due(due[block:stop], now) else block):
            if due[place] > now:
                continue
            due[place] = m.NEVER
            thread, bullet = threads[roster[place, m.ROW]], roster[place, m.BULLET]
            body = threads[int(thread[m.BODY])]
            if bullet != m.EMITTER:
                thread[m.SLOT] = slot = follow(serial, alive, top, bullet, int(thread[m.SLOT]))
                if slot < 0:
                    continue
                if born[slot] > thread[m.BORN]:  # it was paused, which may yet be cut short
                    postpone(thread)
                    due[place] = now + 1
                    continue
                at = np.float64(bullets[c.X, slot]), np.float64(bullets[c.Y, slot])
            elif thread[m.PC] == m.STOPPED:
                continue
            elif body[m.ANCHOR] < 0:
                at = body[m.X], body[m.Y]
            else:
                slot, x, y = locate(int(body[m.ANCHOR]) + 1, enemies, enemies)
                if slot < 0:
                    continue
                at = np.float64(x), np.float64(y)

            moved = apply_ramps(thread, body, now)
            wake, finished = thread[m.CLOCK], False
            vanished = ramped = late = False
            if wake <= now:
                wake, vanished, ramped, late = execute(
                    code, numbers, operands, cells, births, counters, thread, body,
                    at, (player_x, player_y), now,
                )  # fmt: skip
                finished = wake == np.inf

            if bullet == m.EMITTER:
                _count_down(body, ended, counters, int(thread[m.BODY]), finished, vanished)
                wake = now + 1 if ramping(thread) else wake  # its other threads read the body
            elif vanished:
                alive[slot], wake = False, np.inf
                counters[m.VANISHED] += 1
            elif moved or ramped:
                wake = steer(thread, drifts, counters, bullets, used, bullet, now, wake, late)
            due[place] = min(wake, m.NEVER - 1) if wake < np.inf else m.NEVER
    return counters[m.FIRED], counters[m.VANISHED], counters[m.ENDED], listed, counters[m.FAULT]


@inlined
def _count_down(
    body: Doubles, ended: Longs, counters: Longs, row: int, finished: bool, vanished: bool
) -> None:
    """An emitter ends when it vanishes, or with its last thread."""
    if body[m.RUNNING]:
        body[m.RUNNING] = 0 if vanished else body[m.RUNNING] - finished
        if not body[m.RUNNING]:
            ended[counters[m.ENDED]] = row
            counters[m.ENDED] += 1


@direct
def start_threads(
    code: Ints, memory: Memory, births: Doubles, count: int, top: int, issued: int, now: int
) -> None:
    """For the first `count` births, which have been spawned below `top`."""
    threads, cells, _, _, counters = memory
    for k in range(count):
        birth, slot = births[k], top - count + k
        pc = int(birth[i.FIRED_BY])
        if code[pc, b.ARG]:
            bullet, start = issued - count + k, pc + code[pc, b.ARG]
            thread = threads[enlist(memory, bullet, start, now + 1, birth[i.RANK], birth[i.RAND])]
            thread[m.DIR], thread[m.SPEED], thread[m.SLOT] = birth[i.DIR], birth[spawn.SPEED], slot
            thread[m.BORN] = now + 1
            thread[m.STACK], thread[m.DEPTH] = birth[i.STACK], code[pc, b.PARAMS]
    for dropped in range(count, min(counters[m.FIRED], len(births))):
        release(cells, counters, int(births[dropped, i.STACK]))


@direct
def move_bosses(threads: Doubles, bodies: Longs, enemies: View) -> None:
    """An emitter that gives itself a speed takes its enemy along."""
    for row in bodies:
        body = threads[row]
        slot, _, _ = locate(int(body[m.ANCHOR]) + 1, enemies, enemies)
        if slot >= 0:
            dx, dy = vector(body[m.DIR])
            speed = body[m.SPEED]
            push(enemies[0], slot, dx * speed + body[m.AX], dy * speed - body[m.AY])
