"""The machine that runs all of one world's BulletML, in one kernel call a frame."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from curtainfire.sim.actors.enemies import Enemy
from curtainfire.sim.bullets.spawn import spawn
from curtainfire.sim.core.kernel import Doubles, Ints, Longs
from curtainfire.sim.core.pool import untouched
from curtainfire.sim.tasks.events import Event, any_of
from curtainfire.sim.tasks.scripts import Script
from curtainfire.sim.world import World

from . import bytecode as b
from . import memory as m
from .bytecode import Program
from .errors import BulletMLError
from .frame import move_bosses, run, start_threads
from .interpreter import BIRTH_WIDTH, FAULTS, FIRED_BY
from .motion import DRIFT_WIDTH

MAX_TOPS = 32_768
"""Top actions that may be running at once."""
CELLS_EACH, SPARE_CELLS = 32, 1 << 20
SWEEP_SLACK = 1024
DOWN = 180


class Barrage(NamedTuple):
    """A program, and the rows of the look and the colour that replace its own, if any."""

    program: Program
    look: int | None = None
    color: int | None = None


@dataclass
class _Emitter:
    rows: list[int]
    ended: Event = field(default_factory=Event)


class Machine:
    def __init__(self, world: World) -> None:
        self._world, self._pool = world, world.engine.bullets
        rows = world.capacity + MAX_TOPS
        self._code: Ints = np.empty((0, b.FIELDS), np.int32)
        self._numbers: Doubles = np.empty(0)
        self._origins: dict[Barrage, int] = {}
        self._operands: Doubles = np.empty(b.MAX_OPERANDS)
        self._threads: Doubles = untouched((rows, m.WIDTH), np.float64)
        cells: Doubles = untouched((CELLS_EACH * rows + SPARE_CELLS, 2), np.float64)
        self._due: Ints = untouched((rows,), np.int32)
        self._roster: Longs = untouched((rows, 2), np.int64)
        self._counters: Longs = np.zeros(m.COUNTERS, np.int64)
        self._memory = self._threads, cells, self._due, self._roster, self._counters
        self._births: Doubles = untouched((world.capacity, BIRTH_WIDTH), np.float64)
        self._drifts: Doubles = untouched((world.capacity, DRIFT_WIDTH), np.float64)
        self._ended: Longs = untouched((MAX_TOPS,), np.int64)
        self._emitters: dict[int, _Emitter] = {}
        self._bosses: Longs = np.empty(0, np.int64)
        """The rows of the emitters that are on enemies."""
        self._tops = 0
        self._sweep_at = SWEEP_SLACK

    def play(
        self, barrage: Barrage, at: Enemy | tuple[float, float], rank: float, rand: float | None
    ) -> Script:
        """Run an emitter until its top actions are over, its enemy is gone or this is closed."""
        if isinstance(at, Enemy) and not at.alive:
            return
        emitter = self._start(barrage, at, rank, rand)
        try:
            if isinstance(at, Enemy):
                yield any_of(emitter.ended, at.gone)
            else:
                yield emitter.ended
        finally:
            self._stop(emitter)

    def step(self) -> None:
        engine, pool = self._world.engine, self._pool
        if not (pool.live or self._tops):
            return
        if pool.before_a_death:
            pool.expect_deaths()
        fired, vanished, ended, listed, fault = run(
            self._code, self._numbers, self._operands, self._memory, self._births, self._drifts,
            self._ended, pool.view, pool.used, engine.enemies.view, *engine.player.position,
            engine.arena.frame,
        )  # fmt: skip
        if len(self._bosses):
            move_bosses(self._threads, self._bosses, engine.enemies.view)
        if vanished:
            pool.buried(vanished)
        for row in self._ended[:ended].tolist() if ended else ():
            self._stop(self._emitters[row])
        if listed > self._sweep_at or listed + fired > len(self._due):
            self._sweep()
        if fired:
            self._spawn(fired)
        if fault:
            raise BulletMLError(*self._source(self._counters[m.FAULT_PC]), FAULTS[fault])

    def busy(self) -> bool:
        """Whether any script has commands left to run."""
        rows = self._roster[: self._sweep(), m.ROW]
        return bool(np.isfinite(self._threads[rows, m.CLOCK]).any())

    def digest(self) -> int:
        self._sweep()
        return int(m.digest(self._memory))

    def _start(
        self, barrage: Barrage, at: Enemy | tuple[float, float], rank: float, rand: float | None
    ) -> _Emitter:
        world, tops = self._world, barrage.program.tops
        if self._tops + len(tops) > MAX_TOPS:
            cause = f"more than {MAX_TOPS:,} top actions are running at once"
            raise BulletMLError(barrage.program.file, None, cause)
        if self._counters[m.LISTED] + len(tops) > len(self._due):
            self._sweep()
        if rand is None:
            rand = np.nan
            self._counters[m.RANDOM] ^= world.rng.bit_generator.random_raw() >> 1
        origin, now = self._link(barrage), world.frame
        rows = [m.enlist(self._memory, m.EMITTER, origin + pc, now, rank, rand) for pc in tops]
        for row in rows:
            self._threads[row, m.BODY] = rows[0]
        body = self._threads[rows[0]]
        body[m.DIR], body[m.RUNNING] = DOWN, len(rows)
        if isinstance(at, Enemy):
            body[m.ANCHOR], self._bosses = at._serial, np.append(self._bosses, rows[0])
        else:
            body[m.ANCHOR], (body[m.X], body[m.Y]) = -1, at
        self._tops += len(rows)
        self._emitters[rows[0]] = emitter = _Emitter(rows)
        return emitter

    def _stop(self, emitter: _Emitter) -> None:
        rows, emitter.rows = emitter.rows, []
        if rows:
            del self._emitters[rows[0]]
            if len(self._bosses):
                self._bosses = self._bosses[self._bosses != rows[0]]
            self._tops -= len(rows)
            for row in rows:
                self._threads[row, m.PC] = m.STOPPED
            emitter.ended.set()

    def _link(self, barrage: Barrage) -> int:
        """Where a barrage's code starts. Its first use adds it to the machine's."""
        if barrage not in self._origins:
            code, looks = barrage.program.code.copy(), self._world.engine.arena.looks
            for column, row in ((b.LOOK, barrage.look), (b.COLOR, barrage.color)):
                if row is not None:
                    code[:, column] = row
            for row in set(code[code[:, b.OP] == b.FIRE, b.LOOK].tolist()):
                looks.for_bullets(looks[row])
            self._origins[barrage] = len(self._code)
            self._code = np.concatenate([self._code, code])
            self._numbers = np.concatenate([self._numbers, barrage.program.numbers])
        return self._origins[barrage]

    def _source(self, pc: int) -> tuple[str, int]:
        barrage = next(it for it, origin in reversed(self._origins.items()) if origin <= pc)
        return barrage.program.file, int(self._code[pc, b.LINE])

    def _sweep(self) -> int:
        pool = self._pool
        m.sweep(self._memory, pool.serial, pool.alive, pool.top)
        listed = int(self._counters[m.LISTED])
        self._sweep_at = listed + listed // 4 + SWEEP_SLACK
        return listed

    def _spawn(self, fired: int) -> None:
        pool, now = self._pool, self._world.frame
        arrays = pool.cells, pool.used, pool.alive, pool.serial
        count = pool.reserve(fired)
        spawn(*arrays, self._births, pool.numbers, count, pool.top, pool.issued, now)
        start_threads(self._code, self._memory, self._births, count, pool.top, pool.issued, now)
        if pool.on_fire and count:
            pcs, first = self._births[:count, FIRED_BY], pool.issued - count
            cuts = [0, *(np.flatnonzero(np.diff(pcs)) + 1).tolist(), count]
            for (start, stop), listener in product(pairwise(cuts), pool.on_fire):
                listener(first + start, first + stop, self._source(int(pcs[start])))
