"""The machine that runs all of one world's BulletML, in one kernel call a frame."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from curtainfire.sim.actors.enemies import Enemy
from curtainfire.sim.bullets.volley import Volley
from curtainfire.sim.core.kernel import Doubles, Ints, Longs
from curtainfire.sim.core.pool import untouched
from curtainfire.sim.tasks.events import Event
from curtainfire.sim.tasks.scheduler import Script
from curtainfire.sim.world import World

from . import bytecode as b
from . import threads as t
from .bytecode import Program
from .errors import BulletMLError
from .frame import hatch, run
from .interpreter import BIRTH_WIDTH, FAULTS, FIRED_BY
from .motion import DRIFT_WIDTH

MAX_TOPS = 32_768
"""Top actions that may be running at once."""
CELLS_EACH, SPARE_CELLS = 32, 1 << 20
SWEEP_SLACK = 1024
DOWN = 180


@dataclass(frozen=True)
class Barrage:
    """A program, and the rows of the look and the colour that replace its own, if any."""

    program: Program
    look: int | None = None
    color: int | None = None


class Shots(Volley):
    """What one `<bullet>` fired, for `w.on_fire`."""

    __slots__ = ("source",)
    source: tuple[str, int]
    """The file and the line."""


@dataclass
class _Emitter:
    rows: list[int]
    ended: Event = field(default_factory=Event)


class Machine:
    def __init__(self, world: World) -> None:
        self._world, self._pool = world, world.bullet_pool
        rows = world.capacity + MAX_TOPS
        self._code: Ints = np.empty((0, b.FIELDS), np.int32)
        self._numbers: Doubles = np.empty(0)
        self._origins: dict[Barrage, int] = {}
        self._operands: Doubles = np.empty(b.MAX_OPERANDS)
        self._threads: Doubles = untouched((rows, t.WIDTH), np.float64)
        self._cells: Doubles = untouched((CELLS_EACH * rows + SPARE_CELLS, 2), np.float64)
        self._due: Ints = untouched((rows,), np.int32)
        self._roster: Longs = untouched((rows, 2), np.int64)
        self._counters: Longs = np.zeros(t.COUNTERS, np.int64)
        self._memory = self._threads, self._cells, self._due, self._roster, self._counters
        self._births: Doubles = untouched((world.capacity, BIRTH_WIDTH), np.float64)
        self._drifts: Doubles = untouched((world.capacity, DRIFT_WIDTH), np.float64)
        self._ended: Longs = untouched((MAX_TOPS,), np.int64)
        self._emitters: dict[int, _Emitter] = {}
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
                at.gone.then(emitter.ended.set)
            yield emitter.ended
        finally:
            self._stop(emitter)

    def step(self) -> None:
        world, pool, enemies = self._world, self._pool, self._world.enemy_pool
        if not (pool.live or self._tops):
            return
        pool.flush()
        if pool.whole:
            pool.pin()
        fired, vanished, ended, listed, fault = run(
            self._code, self._numbers, self._operands, *self._memory,
            self._births, self._drifts, self._ended,
            pool.cells, pool.used, pool.serial, pool.alive, pool.top,
            enemies.cells, enemies.serial, enemies.alive, enemies.top,
            float(world.player.x), float(world.player.y), world.frame,
        )  # fmt: skip
        if vanished:
            pool.buried(vanished)
        for row in self._ended[:ended].tolist() if ended else ():
            self._stop(self._emitters[row])
        if listed > self._sweep_at or listed + fired > len(self._due):
            self._sweep()
        if fired:
            self._hatch(fired)
        if fault:
            raise BulletMLError(*self._source(self._counters[t.FAULT_PC]), FAULTS[fault])

    def busy(self) -> bool:
        """Whether any script has commands left to run."""
        rows = self._roster[: self._sweep(), t.ROW]
        return bool(np.isfinite(self._threads[rows, t.CLOCK]).any())

    def digest(self) -> int:
        self._sweep()
        return int(t.digest(*self._memory))

    def _start(
        self, barrage: Barrage, at: Enemy | tuple[float, float], rank: float, rand: float | None
    ) -> _Emitter:
        world, tops = self._world, barrage.program.tops
        if self._tops + len(tops) > MAX_TOPS:
            cause = f"more than {MAX_TOPS:,} top actions are running at once"
            raise BulletMLError(barrage.program.file, None, cause)
        if self._counters[t.LISTED] + len(tops) > len(self._due):
            self._sweep()
        if rand is None:
            rand = np.nan
            self._counters[t.RANDOM] ^= world.rng.bit_generator.random_raw() >> 1
        origin, memory = self._link(barrage), (self._threads, self._due, self._roster)
        rows = [
            t.enlist(*memory, self._counters, t.EMITTER, origin + pc, world.frame, rank, rand)
            for pc in tops
        ]
        for row in rows:
            self._threads[row, t.BODY] = rows[0]
        body = self._threads[rows[0]]
        body[t.X : t.ANCHOR + 1] = (0, 0, at.serial) if isinstance(at, Enemy) else (*at, -1)
        body[t.DIR], body[t.RUNNING] = DOWN, len(rows)
        self._tops += len(rows)
        self._emitters[rows[0]] = emitter = _Emitter(rows)
        return emitter

    def _stop(self, emitter: _Emitter) -> None:
        rows, emitter.rows = emitter.rows, []
        if rows:
            del self._emitters[rows[0]]
            self._tops -= len(rows)
            for row in rows:
                self._threads[row, t.PC] = t.STOPPED
            emitter.ended.set()

    def _link(self, barrage: Barrage) -> int:
        """Where a barrage's code starts. Its first use adds it to the machine's."""
        if barrage not in self._origins:
            code, looks = barrage.program.code.copy(), self._world.looks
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
        pool.flush()
        t.sweep(*self._memory, pool.serial, pool.alive, pool.top)
        listed = int(self._counters[t.LISTED])
        self._sweep_at = listed + listed // 4 + SWEEP_SLACK
        return listed

    def _hatch(self, fired: int) -> None:
        world, pool = self._world, self._pool
        count = pool.reserve(fired)
        hatch(
            self._code, *self._memory, self._births, pool.cells, pool.used, pool.serial,
            pool.alive, pool.arena, count, pool.top, pool.issued, world.frame,
        )  # fmt: skip
        if world.on_fire is not None and count:
            pcs, first = self._births[:count, FIRED_BY], pool.issued - count
            cuts = [0, *(np.flatnonzero(np.diff(pcs)) + 1).tolist(), count]
            for start, stop in pairwise(cuts):
                shots = Shots(pool, first + start, first + stop)
                shots.source = self._source(int(pcs[start]))
                world.on_fire(shots)
